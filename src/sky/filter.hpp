#pragma once

#include <ac3/io/image.hpp>
#include <ac3/io/size.hpp>

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <span>

/// Resampling filters for premultiplied or opaque images.
namespace ac3::sky {

/// Red, green, blue and alpha from 0 to 255.
using Channels = glm::dvec4;

[[nodiscard]] inline Channels to_channels(io::Rgba pixel) {
    return {pixel.r, pixel.g, pixel.b, pixel.a};
}

/// Clamps and rounds.
[[nodiscard]] io::Rgba to_pixel(Channels channels);
/// Halves the width and height, rounding up.
[[nodiscard]] io::Image downsample_by_two(const io::Image& image);
/// `point` is in pixels from the top left corner and is clamped to the edge.
[[nodiscard]] io::Rgba sample_bilinear(const io::Image& image, glm::dvec2 point);

/// A precomputed sample_bilinear() position, valid for every image of one size.
struct BilinearTap {
    /// Index of the top left of the four pixels.
    std::uint32_t pixel_index;
    /// The weights of the right and the bottom pixels, in 256ths.
    std::uint16_t weight_x;
    std::uint16_t weight_y;
};

/// `size` must be at least 2 × 2.
[[nodiscard]] BilinearTap make_bilinear_tap(Size size, glm::dvec2 point);
/// Writes one pixel to `target` for each of `taps`.
void sample_bilinear_taps(const io::Image& image, std::span<const BilinearTap> taps, io::Rgba* target);

/// Box filter over one image row, with horizontal wrap-around.
class RowPrefixSums {
public:
    RowPrefixSums(const io::Image& image, int row);

    [[nodiscard]] Channels get_mean() const { return prefix_sums_.back() / static_cast<double>(get_width()); }
    /// Mean of columns `x - radius` to `x + radius`. `radius` must be less than the width.
    [[nodiscard]] Channels get_window_mean(int x, int radius) const;

private:
    [[nodiscard]] int get_width() const { return static_cast<int>(prefix_sums_.size()) - 1; }

    std::vector<Channels> prefix_sums_;
};

} // namespace ac3::sky
