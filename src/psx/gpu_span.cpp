#include "psx/gpu_span.hpp"

// The pixel loop is branchless and uses 16-bit lanes, so that compilers vectorise it.
namespace ac3::psx {
namespace {

using Lane = std::int16_t;
using DitherRow = std::array<std::int8_t, Vram::width>;

/// Rows 0 to 3 tile the dither matrix; row 4 is all zeros, for undithered spans.
constexpr std::array<DitherRow, 5> dither_rows = [] {
    constexpr std::array<std::array<std::int8_t, 4>, 4> pattern{
        {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}}};
    std::array<DitherRow, 5> rows{};
    for (std::size_t y = 0; y < pattern.size(); ++y) {
        for (std::size_t x = 0; x < Vram::width; ++x) {
            rows[y][x] = pattern[y][x % 4];
        }
    }
    return rows;
}();

Lane clamp_to_five_bits(Lane value) {
    const Lane non_negative = value < 0 ? Lane{0} : value;
    return non_negative > 31 ? Lane{31} : non_negative;
}

template <Transparency Mode>
Lane blend_channel(Lane background, Lane foreground) {
    switch (Mode) {
    case Transparency::average: return static_cast<Lane>((background + foreground) >> 1);
    case Transparency::add: return clamp_to_five_bits(static_cast<Lane>(background + foreground));
    case Transparency::subtract: return clamp_to_five_bits(static_cast<Lane>(background - foreground));
    case Transparency::add_quarter:
        return clamp_to_five_bits(static_cast<Lane>(background + (foreground >> 2)));
    case Transparency::none: break;
    }
    return foreground;
}

template <Transparency Mode, bool Textured, bool Shaded>
[[gnu::always_inline]] inline void draw_pixels(Colour15* __restrict target, const GpuSpan& span) {
    const std::int8_t* __restrict dither = &dither_rows[span.dithered ? span.y % 4 : 4][span.x];
    const Colour15* __restrict texels = span.texels;
    const int pixel_count = span.pixel_count;
    const std::uint16_t set_bit = span.mask_mode.sets_mask ? Colour15::stp_bit : 0;
    const std::uint16_t checked_bit = span.mask_mode.checks_mask ? Colour15::stp_bit : 0;
    auto [red, green, blue] = span.colour;
    for (int i = 0; i < pixel_count; ++i) {
        const std::uint16_t background = target[i].word;
        const std::uint16_t texel = Textured ? texels[i].word : 0;
        std::uint16_t opaque = (texel & Colour15::stp_bit) | set_bit;
        std::uint16_t blended = opaque;
        const auto shade_channel = [&](Interpolator& interpolator, int shift) {
            auto level = static_cast<Lane>(interpolator.get_value(0));
            if constexpr (Shaded) {
                interpolator.start += interpolator.step;
            }
            if constexpr (Textured) {
                level = static_cast<Lane>(static_cast<Lane>((texel >> shift & 31) * level) >> 4);
            }
            const Lane foreground =
                clamp_to_five_bits(static_cast<Lane>(static_cast<Lane>(level + dither[i]) >> 3));
            opaque |= foreground << shift;
            blended |= blend_channel<Mode>(static_cast<Lane>(background >> shift & 31), foreground) << shift;
        };
        shade_channel(red, 0);
        shade_channel(green, 5);
        shade_channel(blue, 10);
        const std::uint16_t result = !Textured || texel >= Colour15::stp_bit ? blended : opaque;
        const std::uint16_t drawn = Textured && texel == 0 ? background : result;
        target[i].word = (background & checked_bit) != 0 ? background : drawn;
    }
}

template <Transparency Mode>
void draw_span_in_mode(Colour15* target, const GpuSpan& span) {
    const bool shaded = (span.colour[0].step | span.colour[1].step | span.colour[2].step) != 0;
    if (span.texels != nullptr) {
        shaded ? draw_pixels<Mode, true, true>(target, span) : draw_pixels<Mode, true, false>(target, span);
    } else {
        shaded ? draw_pixels<Mode, false, true>(target, span) : draw_pixels<Mode, false, false>(target, span);
    }
}

/// Calls `function` with `transparency` as a std::integral_constant.
template <class Function>
void dispatch_transparency(Transparency transparency, const Function& function) {
    using enum Transparency;
    switch (transparency) {
    case average: return function(std::integral_constant<Transparency, average>());
    case add: return function(std::integral_constant<Transparency, add>());
    case subtract: return function(std::integral_constant<Transparency, subtract>());
    case add_quarter: return function(std::integral_constant<Transparency, add_quarter>());
    case none: return function(std::integral_constant<Transparency, none>());
    }
}

} // namespace

void draw_span(Vram& vram, const GpuSpan& span) {
    dispatch_transparency(span.transparency,
                          [&](auto mode) { draw_span_in_mode<mode()>(&vram.at(span.x, span.y), span); });
}

void draw_scattered_pixels(Vram& vram, const GpuSpan& modes, std::span<const GpuVertex> pixels) {
    dispatch_transparency(modes.transparency, [&](auto mode) {
        for (const GpuVertex& pixel : pixels) {
            // Inlining with a constant count of 1 removes the set-up of the vectorised loop.
            draw_pixels<mode(), false, false>(&vram.at(pixel.x, pixel.y),
                                              {pixel.x, pixel.y, 1, make_flat_interpolators(pixel.colour),
                                               nullptr, modes.dithered, modes.transparency, modes.mask_mode});
        }
    });
}

} // namespace ac3::psx
