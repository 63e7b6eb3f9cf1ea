#pragma once

#include "demo/random_generator.hpp"

#include <ac3/core/rgb.hpp>
#include <ac3/psx/tim.hpp>

#include <algorithm>
#include <array>
#include <cmath>

/// Procedural texture functions. They use only arithmetic and sqrt, whose rounding is platform-independent,
/// unlike that of sin, exp and pow.
namespace ac3::demo {

/// Intensities from 0 (transparent) to 1. A ColourRamp maps them to colours.
using IntensityMap = io::Raster<double>;

/// Evaluates `shader(x, y)` at each texel centre.
template <class Shader>
[[nodiscard]] IntensityMap generate_intensity_map(int width, int height, const Shader& shader) {
    IntensityMap intensities(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            intensities.at(x, y) = shader(x + 0.5, y + 0.5);
        }
    }
    return intensities;
}

template <class Pixel>
void blit_raster(io::Raster<Pixel>& destination, const io::Raster<Pixel>& source, int left, int top) {
    for (int y = 0; y < source.height; ++y) {
        for (int x = 0; x < source.width; ++x) {
            destination.at(left + x, top + y) = source.at(x, y);
        }
    }
}

[[nodiscard]] constexpr double interpolate_linear(double from, double to, double fraction) {
    return from + (to - from) * fraction;
}

[[nodiscard]] constexpr double compute_smoothstep(double fraction) {
    return fraction * fraction * (3 - 2 * fraction);
}

/// Returns 0 at `value == from` and 1 at `value == to`, clamped. `to` may be less than `from`.
[[nodiscard]] constexpr double compute_smoothstep_between(double from, double to, double value) {
    return compute_smoothstep(std::clamp((value - from) * (1 / (to - from)), 0.0, 1.0));
}

[[nodiscard]] inline double compute_length(double x, double y) {
    return std::sqrt(x * x + y * y);
}

/// Wraps `x` and clamps `y`. The width of `intensities` must be a power of two.
[[nodiscard]] double sample_bilinear(const IntensityMap& intensities, double x, double y);

/// Horizontally periodic gradient noise with values in about [-1, 1].
class GradientNoise {
public:
    /// The period is `width`, divided into `cell_count` lattice cells of height `cell_height`.
    GradientNoise(RandomGenerator& random, double width, int cell_count, double cell_height,
                  int octave_count);

    [[nodiscard]] double operator()(double x, double y) const;

private:
    std::uint64_t seed_;
    double cell_width_;
    double cell_height_;
    int cell_count_;
    int octave_count_;
};

/// The colours at intensities 1/3, 2/3 and 1. Intensity 0 is black.
using ColourRamp = std::array<Rgb, 3>;

inline constexpr ColourRamp grey_ramp{{{85, 85, 85}, {170, 170, 170}, {255, 255, 255}}};

/// Returns 16 entries: entry 0 is transparent, and the others have STP set.
[[nodiscard]] std::vector<psx::Colour15> to_palette(const ColourRamp& ramp);

struct VramPoint {
    int x = 0;
    int y = 0;
};

/// Encodes a 4 bpp TIM with one palette row per element of `ramps`, starting at `palette_position`.
[[nodiscard]] Bytes to_tim(const IntensityMap& intensities, VramPoint pixel_position,
                           std::span<const ColourRamp> ramps, VramPoint palette_position);

} // namespace ac3::demo
