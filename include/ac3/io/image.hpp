#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <variant>
#include <vector>

namespace ac3::io {

/// sRGB with straight alpha.
struct Rgba {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    bool operator==(const Rgba&) const = default;
};

/// `#rrggbb`, or `transparent` when alpha is 0.
[[nodiscard]] std::string format_colour(Rgba colour);

/// Pixels in row-major order, with the origin at the top left.
template <class Pixel>
struct Raster {
    int width = 0;
    int height = 0;
    std::vector<Pixel> pixels;

    Raster() = default;
    Raster(int column_count, int row_count, Pixel fill = {})
        : width(column_count), height(row_count),
          pixels(static_cast<std::size_t>(column_count) * row_count, fill) {}

    [[nodiscard]] Pixel& at(int x, int y) { return pixels[static_cast<std::size_t>(y) * width + x]; }
    [[nodiscard]] const Pixel& at(int x, int y) const {
        return pixels[static_cast<std::size_t>(y) * width + x];
    }
    bool operator==(const Raster&) const = default;
};

using Image = Raster<Rgba>;

/// Invariant: every index is less than `palette.size()`, which is at most 256.
struct IndexedImage {
    Raster<std::uint8_t> indices;
    std::vector<Rgba> palette;

    bool operator==(const IndexedImage&) const = default;
};

using AnyImage = std::variant<Image, IndexedImage>;

[[nodiscard]] Image to_rgba(const AnyImage& any_image);

} // namespace ac3::io
