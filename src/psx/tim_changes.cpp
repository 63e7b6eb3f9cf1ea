#include "psx/tim_edit.hpp"

#include "core/text.hpp"
#include "core/typed_value.hpp"
#include "psx/tim_bytes.hpp"
#include "psx/tim_colours.hpp"
#include <ac3/psx/vram.hpp>

#include <algorithm>

namespace ac3::psx {
namespace {

void set_field(Bytes& file, std::string_view name, std::int64_t value) {
    const std::vector<layout::Field> fields = get_tim_fields(file);
    layout::write_numbers(*std::ranges::find(fields, name, &layout::Field::name), file, {&value, 1});
}

void move_block(Bytes& file, const std::string& block, VramPosition position) {
    const auto set_coordinate = [&](const char* axis, std::optional<int> value, int limit) {
        if (value && (*value < 0 || *value >= limit)) {
            throw UsageError("{} = {} is outside VRAM; use 0 to {}", axis, *value, limit - 1);
        }
        if (value) {
            set_field(file, block + '.' + axis, *value);
        }
    };
    set_coordinate("x", position.x, Vram::width);
    set_coordinate("y", position.y, Vram::height);
}

VramPosition fill_missing_coordinates(VramPosition position, const std::optional<TimBlock>& block) {
    return block ? VramPosition{position.x.value_or(block->rect.x), position.y.value_or(block->rect.y)}
                 : position;
}

} // namespace

Bytes move_tim(ByteSpan file, VramPosition pixels, VramPosition palette) {
    if (!get_or_throw(parse_tim(file)).palettes && (palette.x || palette.y)) {
        throw FormatError("cannot set the palette position: the TIM has no palette block");
    }
    Bytes copy = to_bytes(file);
    move_block(copy, "pixels", pixels);
    move_block(copy, "palettes", palette);
    return copy;
}

Bytes copy_palettes(ByteSpan file, const Tim& palette_source) {
    Tim tim = get_or_throw(parse_tim(file));
    if (!palette_source.palettes) {
        throw FormatError("the source TIM has no palette block");
    }
    if (get_palette_size(tim.depth) == 0) {
        throw FormatError("cannot apply a palette to a {} bpp TIM", get_bits_per_pixel(tim.depth));
    }
    TimBlock block = *palette_source.palettes;
    if (tim.palettes) {
        block.rect.x = tim.palettes->rect.x;
        block.rect.y = tim.palettes->rect.y;
        if (block.rect == tim.palettes->rect) {
            Bytes copy = to_bytes(file);
            overwrite_range(copy, file, tim.palettes->data, block.data);
            return copy;
        }
    }
    tim.palettes = block;
    return rebuild_tim(file, tim);
}

Bytes set_palette(ByteSpan file, std::size_t palette, std::span<const io::Rgba> colours) {
    const Tim tim = get_or_throw(parse_tim(file));
    if (palette >= tim.get_palette_count()) {
        throw FormatError("palette index {} is out of range: the TIM's palette count is {}", palette,
                          tim.get_palette_count());
    }
    std::vector<Colour15> words = get_stored_palette(tim, palette);
    if (colours.size() > words.size()) {
        throw FormatError("colour count {} exceeds the palette size {}", colours.size(), words.size());
    }
    StpCounter stp_counter;
    std::ranges::for_each(words, [&](Colour15 word) { stp_counter.add_texel(word); });
    for (std::size_t i = 0; i < colours.size(); ++i) {
        words[i] = to_texel(colours[i], get_inherited_stp(words[i], stp_counter.get_majority(false)));
    }
    Bytes copy = to_bytes(file);
    overwrite_range(copy, file, get_palette_bytes(tim, palette), pack_words(words));
    return copy;
}

Bytes change_tim(ByteSpan file, const TimChanges& changes) {
    const auto select_source = [&](const std::optional<Tim>& source) {
        return source ? source : changes.like;
    };
    Bytes changed = to_bytes(file);
    if (const std::optional<Tim> source = select_source(changes.palette_source); source && source->palettes) {
        changed = copy_palettes(changed, *source);
    }
    if (changes.colours) {
        changed = set_palette(changed, changes.palette_index, *changes.colours);
    }
    return move_tim(
        changed,
        fill_missing_coordinates(changes.pixel_position,
                                 select_source(changes.pixel_position_source).transform([](const Tim& tim) {
                                     return tim.pixels;
                                 })),
        fill_missing_coordinates(changes.palette_position,
                                 select_source(changes.palette_position_source).and_then([](const Tim& tim) {
                                     return tim.palettes;
                                 })));
}

std::vector<io::Rgba> parse_palette_colours(std::string_view list) {
    std::vector<io::Rgba> colours;
    for (const std::string_view token : split_text(list, ",; \t\r\n")) {
        const bool is_opaque = !is_equal_ignoring_case(token, "none");
        const TypedValue<std::vector<std::uint8_t>> rgb = parse_typed_colour(is_opaque ? token : "#000");
        if (!rgb || rgb->size() != 3) {
            throw UsageError("option 'colours': invalid colour '{}'; expected #rrggbb or none", token);
        }
        colours.push_back({(*rgb)[0], (*rgb)[1], (*rgb)[2], static_cast<std::uint8_t>(is_opaque ? 255 : 0)});
    }
    return colours;
}

} // namespace ac3::psx
