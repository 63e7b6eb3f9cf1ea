#include "psx/tim_edit.hpp"

#include "psx/tim_bytes.hpp"
#include "psx/tim_colours.hpp"

#include <ac3/core/error.hpp>
#include <ac3/io/size.hpp>
#include <ac3/psx/vram.hpp>

#include <algorithm>
#include <bit>
#include <unordered_set>

namespace ac3::psx {
namespace {

Size get_image_size(const io::AnyImage& image) {
    const auto* indexed = std::get_if<io::IndexedImage>(&image);
    return indexed != nullptr ? Size{indexed->indices.width, indexed->indices.height}
                              : Size{std::get<io::Image>(image).width, std::get<io::Image>(image).height};
}

bool is_halfword_aligned(int width, Depth depth) {
    return depth == Depth::bits24 || width * get_bits_per_pixel(depth) % 16 == 0;
}

/// Returns `rect` resized to store `size` pixels at `depth`.
io::Rect resize_rect(io::Rect rect, Size size, Depth depth) {
    const int bits = get_bits_per_pixel(depth);
    if (!is_halfword_aligned(size.width, depth)) {
        throw FormatError("invalid image width {}: at {} bpp the width must be a multiple of {}", size.width,
                          bits, 16 / bits);
    }
    rect.width = divide_round_up(size.width * bits, 16);
    rect.height = size.height;
    if (rect.width > Vram::width || rect.height > Vram::height) {
        throw FormatError("image size {} x {} does not fit in VRAM: the maximum is {} x {} at {} bpp",
                          size.width, size.height, Vram::width * 16 / bits, Vram::height, bits);
    }
    return rect;
}

std::size_t get_size_in_bytes(io::Rect rect) {
    return std::size_t{2} * rect.width * rect.height;
}

Bytes encode_16bpp_pixels(const TimBlock& original_block, const io::Image& edited) {
    StpCounter stp_counter;
    for (std::size_t i = 0; i < original_block.data.size() / 2; ++i) {
        stp_counter.add_texel(original_block.get_word(i));
    }
    std::vector<Colour15> words;
    for (int y = 0; y < edited.height; ++y) {
        for (int x = 0; x < edited.width; ++x) {
            const bool is_in_original = x < original_block.rect.width && y < original_block.rect.height;
            const Colour15 original_texel =
                is_in_original
                    ? original_block.get_word(static_cast<std::size_t>(y) * original_block.rect.width + x)
                    : Colour15{};
            words.push_back(to_texel(edited.at(x, y),
                                     get_inherited_stp(original_texel, stp_counter.get_majority(false))));
        }
    }
    return pack_words(words);
}

/// `data` supplies the byte that pads a row of odd width.
Bytes encode_24bpp_pixels(Bytes data, const io::Image& edited) {
    for (int y = 0; y < edited.height; ++y) {
        std::uint8_t* output = &data[data.size() / edited.height * y];
        for (int x = 0; x < edited.width; ++x) {
            const io::Rgba pixel = edited.at(x, y);
            if (pixel.a < 128) {
                throw FormatError("the pixel at {}, {} is transparent, which a 24 bpp TIM cannot store; "
                                  "flatten the image",
                                  x, y);
            }
            *output++ = pixel.r;
            *output++ = pixel.g;
            *output++ = pixel.b;
        }
    }
    return data;
}

/// Throws FormatError for partial alpha, which a texel cannot store, and for the loss of all transparency.
void check_alpha(const io::Image& original, const io::Image& edited, const TimEditOptions& options) {
    const auto find_pixel = [](const io::Image& image, auto has_alpha) {
        const auto index = static_cast<int>(std::ranges::find_if(image.pixels, has_alpha, &io::Rgba::a) -
                                            image.pixels.begin());
        return std::cmp_less(index, image.pixels.size())
                   ? std::optional(std::pair(index % image.width, index / image.width))
                   : std::nullopt;
    };
    if (const auto pixel = find_pixel(edited, [](int alpha) { return alpha != 0 && alpha != 255; });
        pixel && !options.quantise) {
        throw FormatError("the pixel at {}, {} has alpha {}, but a TIM's pixels are either transparent or "
                          "opaque; use alpha 0 or 255, or round it with option 'quantise'",
                          pixel->first, pixel->second, edited.at(pixel->first, pixel->second).a);
    }
    const auto is_transparent = [](int alpha) { return alpha < 128; };
    if (const auto pixel = find_pixel(original, is_transparent);
        pixel && !options.opaque && !find_pixel(edited, is_transparent)) {
        throw FormatError("the pixel at {}, {} was transparent, but the image has no transparent pixel; save "
                          "it with its alpha channel, or accept that with option 'opaque'",
                          pixel->first, pixel->second);
    }
}

Depth choose_minimum_depth(const io::AnyImage& image) {
    std::unordered_set<std::uint32_t> colours;
    for (const io::Rgba pixel : io::to_rgba(image).pixels) {
        colours.insert(std::bit_cast<std::uint32_t>(round_to_texel_colour(pixel)));
    }
    const auto* indexed = std::get_if<io::IndexedImage>(&image);
    const std::size_t count = indexed != nullptr ? indexed->palette.size() : colours.size();
    for (const Depth depth : {Depth::bits4, Depth::bits8}) {
        if (count <= get_palette_size(depth) && is_halfword_aligned(get_image_size(image).width, depth)) {
            return depth;
        }
    }
    return Depth::bits16;
}

void set_stp(Bytes& file, ByteSpan words) {
    for (std::size_t offset = words.data() - file.data(), end = offset + words.size(); offset < end;
         offset += 2) {
        const Colour15 texel{load_le<std::uint16_t>(&file[offset])};
        store_le(&file[offset], to_texel(to_rgba(texel), true).word);
    }
}

} // namespace

Bytes apply_image(ByteSpan file, const io::AnyImage& edited, const TimEditOptions& options) {
    const Tim tim = get_or_throw(parse_tim(file));
    const io::AnyImage original = decode_tim_image(tim, options.palette);
    const Size old_size = get_image_size(original);
    const Size size = get_image_size(edited);
    if (size != old_size && !options.resize) {
        throw FormatError(
            "image size {} x {} differs from TIM size {} x {}; keep the size, or use option 'resize'",
            size.width, size.height, old_size.width, old_size.height);
    }
    // The image of a TIM without pixels is its palette block, so the edit applies to that block.
    const bool is_palette_only = !tim.has_pixels() && tim.palettes;
    const TimBlock& block = is_palette_only ? *tim.palettes : tim.pixels;
    const Depth depth = is_palette_only ? Depth::bits16 : tim.depth;
    const io::Rect rect = size == old_size ? block.rect : resize_rect(block.rect, size, depth);
    check_alpha(io::to_rgba(original), io::to_rgba(edited), options);

    Bytes copy = to_bytes(file);
    Bytes data;
    if (depth == Depth::bits16) {
        data = encode_16bpp_pixels(block, io::to_rgba(edited));
    } else if (depth == Depth::bits24) {
        data = encode_24bpp_pixels(size == old_size ? to_bytes(block.data) : Bytes(get_size_in_bytes(rect)),
                                   io::to_rgba(edited));
    } else {
        const PalettedTexels texels = match_colours(tim, edited, options);
        data = pack_indices(texels.indices, depth);
        if (!texels.palette.empty()) {
            overwrite_range(copy, file, get_palette_bytes(tim, options.palette), pack_words(texels.palette));
        }
    }
    if (size == old_size) {
        overwrite_range(copy, file, block.data, data);
        return copy;
    }
    Tim changed = get_or_throw(parse_tim(copy));
    if (is_palette_only) {
        changed.palettes = {rect, data};
    } else {
        changed.pixels = {rect, data};
    }
    return rebuild_tim(file, changed);
}

Bytes make_tim(const io::AnyImage& image, const NewTimOptions& options) {
    const Depth depth = options.depth ? *options.depth : choose_minimum_depth(image);
    const io::Rect rect = resize_rect({}, get_image_size(image), depth);
    const Bytes blank(get_size_in_bytes(rect));
    const Bytes blank_palette(2 * get_palette_size(depth));
    Tim tim{.depth = depth, .pixels = {rect, blank}};
    if (!blank_palette.empty()) {
        tim.palettes = {{0, 0, static_cast<int>(get_palette_size(depth)), 1}, blank_palette};
    }
    Bytes file = write_tim(tim);
    io::AnyImage source = image;
    if (auto* indexed = std::get_if<io::IndexedImage>(&source);
        indexed != nullptr && indexed->palette.size() <= get_palette_size(depth)) {
        indexed->palette.resize(get_palette_size(depth), to_rgba(Colour15{}));
        file = set_palette(file, 0, indexed->palette);
    }
    file = apply_image(file, source, {.quantise = options.quantise, .opaque = true});
    if (options.blended && depth != Depth::bits24) {
        tim = get_or_throw(parse_tim(file));
        set_stp(file, tim.palettes.value_or(tim.pixels).data);
    }
    return move_tim(file, options.pixels, options.palette);
}

} // namespace ac3::psx
