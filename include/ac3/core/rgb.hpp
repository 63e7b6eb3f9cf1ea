#pragma once

#include <cstdint>

namespace ac3 {

/// A colour in the game's file layout. `x` is unused but preserved.
struct PSXRGB {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t x = 0;

    bool operator==(const PSXRGB&) const = default;
};

/// A colour stored in three bytes.
struct Rgb {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;

    bool operator==(const Rgb&) const = default;
};

} // namespace ac3
