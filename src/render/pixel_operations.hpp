#pragma once

#include <ac3/io/image.hpp>

#include <bit>
#include <cstring>

/// Building blocks of the span loops, written so that compilers vectorise them.
namespace ac3::render {

inline std::uint8_t* get_pixel_bytes(io::Rgba* pixels) {
    return reinterpret_cast<std::uint8_t*>(pixels);
}

/// A pixel in one register. Compilers split a copy of io::Rgba into four byte moves.
using PixelWord = std::uint32_t;

inline PixelWord load_pixel(const io::Rgba& pixel) {
    PixelWord word = 0;
    std::memcpy(&word, &pixel, sizeof word);
    return word;
}

inline void store_pixel(io::Rgba& pixel, PixelWord word) {
    std::memcpy(get_pixel_bytes(&pixel), &word, sizeof word);
}

/// Gives 0 for a NaN.
inline float clamp_non_negative(float value, float maximum) {
    const float non_negative = value > 0 ? value : 0;
    return non_negative < maximum ? non_negative : maximum;
}

inline void add_saturating(std::uint8_t* __restrict target, const std::uint8_t* __restrict source,
                           int count) {
    for (int i = 0; i < 4 * count; ++i) {
        const std::uint8_t headroom = 255 - target[i];
        target[i] += source[i] < headroom ? source[i] : headroom;
    }
}

} // namespace ac3::render
