#include "psx/tim_colours.hpp"

#include "io/images/quantise.hpp"

#include <algorithm>
#include <set>

namespace ac3::psx {
namespace {

struct PaintedPixel {
    io::Rgba* colour = nullptr;
    /// Unset outside the original image.
    std::optional<io::Rgba> original_colour;
};

/// Prefers the pixel's original colour to an equally near one.
io::Rgba find_nearest_to_painted(std::span<const io::Rgba> palette, const PaintedPixel& pixel) {
    const io::Rgba nearest = palette[io::find_nearest_colour(palette, *pixel.colour)];
    if (!pixel.original_colour || !std::ranges::contains(palette, *pixel.original_colour)) {
        return nearest;
    }
    const std::array candidates{*pixel.original_colour, nearest};
    return candidates.at(io::find_nearest_colour(candidates, *pixel.colour));
}

/// Returns the colours of `fixed_words`, and for the other entries the colours that best approximate
/// `pixels`.
std::vector<io::Rgba> choose_painted_colours(std::span<const PaintedPixel> pixels,
                                             const std::set<std::uint16_t>& fixed_words,
                                             std::size_t entry_count) {
    std::vector<io::Rgba> colours;
    colours.reserve(entry_count);
    for (const std::uint16_t word : fixed_words) {
        colours.push_back(to_rgba(Colour15{word}));
    }
    io::Image new_colours(0, 1);
    for (const PaintedPixel& pixel : pixels) {
        if (!std::ranges::contains(colours, *pixel.colour)) {
            new_colours.pixels.push_back(*pixel.colour);
            ++new_colours.width;
        }
    }
    if (colours.size() < entry_count && !new_colours.pixels.empty()) {
        for (const io::Rgba colour : io::choose_palette(new_colours, entry_count - colours.size())) {
            colours.push_back(round_to_texel_colour(colour));
        }
    }
    return colours;
}

} // namespace

io::Image approximate_painted_pixels(const Tim& tim, std::size_t palette, io::Image image) {
    const auto original = std::get<io::IndexedImage>(decode_tim_image(tim, palette));
    const bool has_palette = tim.get_palette_count() != 0;
    const std::vector<Colour15> words =
        has_palette ? tim.get_palette(palette) : std::vector<Colour15>(original.palette.size());
    std::vector<PaintedPixel> painted_pixels;
    std::set<std::uint16_t> fixed_words;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            io::Rgba& colour = image.at(x, y);
            // The grey ramp of a TIM without a palette has more than 5 bits of precision.
            colour = has_palette ? round_to_texel_colour(colour) : colour;
            if (x >= original.indices.width || y >= original.indices.height) {
                painted_pixels.push_back({&colour});
            } else if (const std::uint8_t index = original.indices.at(x, y);
                       original.palette[index] != colour) {
                painted_pixels.push_back({&colour, original.palette[index]});
            } else {
                fixed_words.insert(words[index].word);
            }
        }
    }
    std::vector<io::Rgba> colours = original.palette;
    colours.resize(has_palette ? get_stored_palette(tim, palette).size() : colours.size());
    // If the TIM is the result of approximating `image` before, doing it again must change nothing.
    const bool is_approximated = std::ranges::all_of(painted_pixels, [&](const PaintedPixel& pixel) {
        return find_nearest_to_painted(colours, pixel) == pixel.original_colour;
    });
    if (tim.get_palette_count() == 1 && !is_approximated) {
        colours = choose_painted_colours(painted_pixels, fixed_words, colours.size());
    }
    for (const PaintedPixel& pixel : painted_pixels) {
        *pixel.colour = find_nearest_to_painted(colours, pixel);
    }
    return image;
}

} // namespace ac3::psx
