#include "demo/procedural.hpp"

#include "psx/tim_edit.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::demo {
namespace {

constexpr int maximum_level = 15;

/// One octave of gradient noise that repeats every `period` cells in x. Requires `x` and `y` >= 0.
double sample_octave(std::uint64_t seed, double x, double y, int period) {
    const auto left = static_cast<int>(x);
    const auto top = static_cast<int>(y);
    const double fraction_x = x - left;
    const double fraction_y = y - top;
    const int column = left % period;
    const int next_column = column + 1 == period ? 0 : column + 1;
    const auto compute_gradient_dot = [seed](int lattice_x, int lattice_y, double dx, double dy) {
        const std::uint64_t bits = mix_bits(seed + (lattice_y << 16 | lattice_x));
        return static_cast<std::int8_t>(bits) * dx + static_cast<std::int8_t>(bits >> 8) * dy;
    };
    const auto sample_row = [&](int lattice_y, double dy) {
        return interpolate_linear(compute_gradient_dot(column, lattice_y, fraction_x, dy),
                                  compute_gradient_dot(next_column, lattice_y, fraction_x - 1, dy),
                                  compute_smoothstep(fraction_x));
    };
    return interpolate_linear(sample_row(top, fraction_y), sample_row(top + 1, fraction_y - 1),
                              compute_smoothstep(fraction_y)) *
           (1.0 / 80);
}

} // namespace

double sample_bilinear(const IntensityMap& intensities, double x, double y) {
    const double left = std::floor(x - 0.5);
    const double top = std::floor(y - 0.5);
    const auto sample_row = [&](int row_offset) {
        const int v = std::clamp(static_cast<int>(top) + row_offset, 0, intensities.height - 1);
        const int u = static_cast<int>(left);
        return interpolate_linear(intensities.at(u & (intensities.width - 1), v),
                                  intensities.at((u + 1) & (intensities.width - 1), v), x - 0.5 - left);
    };
    return interpolate_linear(sample_row(0), sample_row(1), y - 0.5 - top);
}

GradientNoise::GradientNoise(RandomGenerator& random, double width, int cell_count, double cell_height,
                             int octave_count)
    : seed_(random.generate_bits()), cell_width_(width / cell_count), cell_height_(cell_height),
      cell_count_(cell_count), octave_count_(octave_count) {}

double GradientNoise::operator()(double x, double y) const {
    // Add one period so that coordinates left of or above the image stay positive.
    x = x / cell_width_ + cell_count_;
    y = y / cell_height_ + cell_count_;
    double sum = 0;
    double weight = 0.75;
    for (int i = 0; i < octave_count_; ++i) {
        sum += weight * sample_octave(seed_ * (2 * i + 1), x, y, cell_count_ << i);
        weight *= 0.55;
        // Gradient noise is zero at lattice points; the offsets keep the octaves' lattices from coinciding.
        x = 2 * x + 0.37;
        y = 2 * y + 0.61;
    }
    return sum;
}

std::vector<psx::Colour15> to_palette(const ColourRamp& ramp) {
    constexpr int levels_per_stop = maximum_level / 3;
    std::vector<psx::Colour15> palette(1);
    for (int level = 0; level < maximum_level; ++level) {
        const int stop = level / levels_per_stop;
        const Rgb from = stop == 0 ? Rgb{} : ramp[stop - 1];
        const auto interpolate_channel = [&](std::uint8_t Rgb::* channel_member) {
            const double fraction = (level % levels_per_stop + 1.0) / levels_per_stop;
            return static_cast<int>(std::lround(
                interpolate_linear(from.*channel_member, ramp[stop].*channel_member, fraction) * 31 / 255));
        };
        palette.push_back(psx::Colour15::make_from_channels(
            interpolate_channel(&Rgb::r), interpolate_channel(&Rgb::g), interpolate_channel(&Rgb::b), true));
    }
    return palette;
}

Bytes to_tim(const IntensityMap& intensities, VramPoint pixel_position, std::span<const ColourRamp> ramps,
             VramPoint palette_position) {
    io::Raster<std::uint8_t> indices(intensities.width, intensities.height);
    std::ranges::transform(intensities.pixels, indices.pixels.begin(), [](double intensity) {
        return static_cast<std::uint8_t>(std::lround(std::clamp(intensity, 0.0, 1.0) * maximum_level));
    });
    Bytes colours;
    for (const ColourRamp& ramp : ramps) {
        append_bytes(colours, psx::pack_words(to_palette(ramp)));
    }
    const Bytes texels = psx::pack_indices(indices, psx::Depth::bits4);
    return psx::write_tim(
        {.palettes = {{{palette_position.x, palette_position.y, maximum_level + 1,
                        static_cast<int>(ramps.size())},
                       colours}},
         .pixels = {{pixel_position.x, pixel_position.y, intensities.width / 4, intensities.height},
                    texels}});
}

} // namespace ac3::demo
