#pragma once

#include "psx/gpu.hpp"

#include <array>
#include <span>

namespace ac3::psx {

/// Linear interpolation along a row, in fixed point with 12 fraction bits.
struct Interpolator {
    static constexpr int fraction_bits = 12;

    std::int32_t start = 0;
    std::int32_t step = 0;

    [[nodiscard]] int get_value(int offset) const { return (start + step * offset) >> fraction_bits; }
};

[[nodiscard]] inline std::array<Interpolator, 3> make_flat_interpolators(Rgb colour) {
    return {{{colour.r << Interpolator::fraction_bits},
             {colour.g << Interpolator::fraction_bits},
             {colour.b << Interpolator::fraction_bits}}};
}

/// A horizontal run of pixels of one primitive.
struct GpuSpan {
    int x = 0;
    int y = 0;
    int pixel_count = 0;
    std::array<Interpolator, 3> colour;
    /// `pixel_count` texels, or null if untextured.
    const Colour15* texels = nullptr;
    bool dithered = false;
    Transparency transparency = Transparency::none;
    MaskMode mask_mode;
};

/// Tints, dithers, blends and stores. The span must lie inside VRAM.
void draw_span(Vram& vram, const GpuSpan& span);
/// Draws each of `pixels`, which must lie inside VRAM, untextured and with the modes of `modes`.
void draw_scattered_pixels(Vram& vram, const GpuSpan& modes, std::span<const GpuVertex> pixels);

} // namespace ac3::psx
