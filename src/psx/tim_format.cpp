#include "psx/tim_format.hpp"

#include "psx/tim_edit.hpp"
#include <ac3/asset/asset.hpp>

namespace ac3::psx {
namespace {

io::ImageInfo get_tim_image_info(ByteSpan bytes) {
    const Tim tim = get_or_throw(parse_tim(bytes));
    return {.image_count = static_cast<std::uint32_t>(get_tim_image_count(tim)),
            .palette_count = static_cast<std::uint32_t>(tim.get_palette_count()),
            .width = tim.get_width(),
            .height = tim.get_height(),
            .bits_per_pixel = get_bits_per_pixel(tim.depth),
            .upload_rect = tim.pixels.rect};
}

/// Zero bytes may pad each TIM.
std::vector<ByteSpan> find_appended_tims(ByteSpan bytes) {
    const auto get_size = [](ByteSpan file, const Tim& tim) {
        return static_cast<std::size_t>(tim.pixels.data.data() - file.data()) + tim.pixels.data.size();
    };
    std::vector<ByteSpan> parts;
    ByteSpan rest = bytes.subspan(get_size(bytes, get_or_throw(parse_tim(bytes))));
    for (;;) {
        rest = ByteSpan(std::ranges::find_if(rest, [](std::uint8_t byte) { return byte != 0; }), rest.end());
        const Tim tim = has_tim_magic(rest) ? parse_tim(rest).value_or(Tim()) : Tim();
        if (get_tim_image_count(tim) == 0) {
            return parts;
        }
        parts.push_back(rest.first(get_size(rest, tim)));
        rest = rest.subspan(parts.back().size());
    }
}

std::vector<io::Property> get_tim_properties(ByteSpan bytes) {
    const Tim tim = get_or_throw(parse_tim(bytes));
    std::vector<io::Property> properties{
        {"pixels",
         fmt::format("{} x {}, {} bpp", tim.get_width(), tim.get_height(), get_bits_per_pixel(tim.depth))},
        {"vram", tim.pixels.rect.to_string()},
        io::Property::make_count("palettes", tim.get_palette_count())};
    if (tim.palettes) {
        properties.push_back({"palette vram", tim.palettes->rect.to_string()});
    }
    return properties;
}

asset::Asset decode_tim_asset(ByteSpan bytes, const format::DecodeContext& context) {
    return {decode_tim_image(get_or_throw(parse_tim(bytes)), context.image_index)};
}

Bytes import_tim_asset(ByteSpan original, const asset::Asset& edited, const format::ImportOptions& options) {
    return apply_image(original, std::get<io::AnyImage>(edited.content),
                       {.palette = options.image_index,
                        .quantise = options.quantise,
                        .resize = options.resize,
                        .opaque = options.opaque});
}

} // namespace

const format::Format& get_tim_format() {
    static const format::Format descriptor{
        .name = "tim",
        .description = "TIM",
        .extension = ".tim",
        .asset_kind = format::AssetKind::image,
        .probe_content = [](ByteSpan bytes) { return has_tim_magic(bytes) && parse_tim(bytes).has_value(); },
        .get_image_info = get_tim_image_info,
        .find_appended_parts = find_appended_tims,
        .get_layout = [](ByteSpan bytes) { return layout::Layout(get_tim_fields(bytes)); },
        .get_properties = get_tim_properties,
        .decode_asset = decode_tim_asset,
        .import_asset = import_tim_asset};
    return descriptor;
}

} // namespace ac3::psx
