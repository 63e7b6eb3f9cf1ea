#pragma once

#include <ac3/io/image.hpp>

#include <span>

namespace ac3::io {

/// Returns the index of the first entry of `palette` (1 to 256 entries) with the minimum distance to
/// `colour`. Alpha has the largest weight.
[[nodiscard]] std::size_t find_nearest_colour(std::span<const Rgba> palette, Rgba colour);

/// Maps each pixel of `image` to the nearest entry of `palette`, without dithering.
[[nodiscard]] IndexedImage map_to_palette(const Image& image, std::vector<Rgba> palette);

/// Maps an opaque `image` to `palette` with attenuated Floyd-Steinberg error diffusion. Lossless if `palette`
/// contains every colour of `image`.
[[nodiscard]] IndexedImage dither_to_palette(const Image& image, std::vector<Rgba> palette);

/// Returns a palette of at most `max_colour_count` colours that approximates `image`. Every alpha in `image`
/// must be 0 or 255.
[[nodiscard]] std::vector<Rgba> choose_palette(const Image& image, std::size_t max_colour_count);

} // namespace ac3::io
