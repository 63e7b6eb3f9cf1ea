#include <ac3/jobs/images.hpp>

#include "psx/tim_format.hpp"
#include <ac3/psx/tim.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

void store_image(const io::AnyImage& image, InspectedImage& result) {
    result.image = io::to_rgba(image);
    if (const auto* indexed = std::get_if<io::IndexedImage>(&image)) {
        result.palette = indexed->palette;
        result.indices = indexed->indices;
    }
}

void decode_paletted_tim(const psx::Tim& tim, const psx::Tim& palette_source, std::size_t palette_index,
                         InspectedImage& result) {
    result.palette_count = palette_source.get_palette_count();
    std::vector<psx::Colour15> palette =
        palette_source.get_palette(std::min(palette_index, result.palette_count - 1));
    palette.resize(psx::get_palette_size(tim.depth));
    store_image(psx::decode_tim_image(tim, palette), result);
    result.words = psx::Texels(tim.get_width(), tim.get_height());
    std::ranges::transform(result.indices.pixels, result.words.pixels.begin(),
                           [&](std::uint8_t index) { return palette[index]; });
}

void decode_tim(const psx::Tim& tim, const ImageInspectionOptions& options, InspectedImage& result) {
    const bool is_paletted = tim.has_pixels() && psx::get_palette_size(tim.depth) > 0;
    if (is_paletted && options.palette_source) {
        const SharedBytes bytes = options.palette_source->get_bytes();
        ParseResult<psx::Tim> palette_source = psx::parse_tim(bytes);
        if (palette_source) {
            // Split the CLUT block into palettes of the size that the depth of `tim` requires.
            palette_source->depth = tim.depth;
        }
        if (!palette_source || palette_source->get_palette_count() == 0) {
            throw FormatError("palette source {} has no CLUT block", options.palette_source->get_path());
        }
        decode_paletted_tim(tim, *palette_source, options.palette_index, result);
    } else if (is_paletted && tim.get_palette_count() > 0) {
        decode_paletted_tim(tim, tim, options.palette_index, result);
    } else {
        store_image(psx::decode_tim_image(tim), result);
        if (!tim.has_pixels() || tim.depth == psx::Depth::bits16) {
            const psx::TimBlock block = tim.has_pixels() ? tim.pixels : tim.palettes.value_or(tim.pixels);
            result.words = psx::Texels(block.rect.width, block.rect.height);
            for (std::size_t i = 0; i < result.words.pixels.size(); ++i) {
                result.words.pixels[i] = block.get_word(i);
            }
        }
    }
    result.format = tim.has_pixels() ? fmt::format(", {} bits a pixel", psx::get_bits_per_pixel(tim.depth))
                                     : ", palettes only";
}

void highlight_stp_texels(InspectedImage& inspected) {
    for (std::size_t i = 0; i < inspected.words.pixels.size(); ++i) {
        io::Rgba& pixel = inspected.image.pixels[i];
        const auto grey = static_cast<std::uint8_t>((pixel.r + pixel.g + pixel.b) / 3);
        const auto brightened = static_cast<std::uint8_t>(128 + grey / 2);
        pixel = inspected.words.pixels[i].has_stp() ? io::Rgba{brightened, 0, brightened}
                                                    : io::Rgba{grey, grey, grey, pixel.a};
    }
}

} // namespace

std::vector<io::Property> InspectedImage::get_texel_properties(int x, int y) const {
    std::vector<io::Property> properties{{"Texel", fmt::format("{}, {}", x, y)}};
    io::Rgba colour = image.at(x, y);
    if (!indices.pixels.empty()) {
        properties.push_back({"Index", std::to_string(indices.at(x, y))});
    }
    if (!words.pixels.empty()) {
        const psx::Colour15 word = words.at(x, y);
        colour = psx::to_rgba(word);
        properties.push_back({"Word", fmt::format("0x{:04X}{}", word.word, word.has_stp() ? " STP" : "")});
    }
    properties.push_back({"Colour", io::format_colour(colour)});
    return properties;
}

InspectedImage inspect_image(const io::Node& node, const ImageInspectionOptions& options) {
    if (node.get_info().image.image_count == 0) {
        throw FormatError("node {} has no image", node.get_path());
    }
    InspectedImage result;
    if (node.get_info().format == &psx::get_tim_format()) {
        const SharedBytes bytes = node.get_bytes();
        decode_tim(get_or_throw(psx::parse_tim(bytes)), options, result);
    } else {
        result.palette_count = node.get_info().image.image_count;
        store_image(format::decode_image(node, std::min(options.palette_index, result.palette_count - 1)),
                    result);
    }
    result.format = fmt::format("{} × {}{}", result.image.width, result.image.height, result.format);
    if (options.mark_stp) {
        highlight_stp_texels(result);
    }
    return result;
}

} // namespace ac3::jobs
