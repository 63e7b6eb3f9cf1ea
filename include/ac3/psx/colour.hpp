#pragma once

#include <ac3/io/image.hpp>

namespace ac3::psx {

/// A VRAM word: red in bits 0-4, green in 5-9, blue in 10-14 and STP (semi-transparency) in bit 15.
struct Colour15 {
    std::uint16_t word = 0;

    static constexpr std::uint16_t stp_bit = 0x8000;

    /// Each channel is in [0, 31].
    [[nodiscard]] static constexpr Colour15 make_from_channels(int red, int green, int blue,
                                                               bool stp = false) {
        return {static_cast<std::uint16_t>(red | green << 5 | blue << 10 | (stp ? stp_bit : 0))};
    }

    [[nodiscard]] constexpr int get_red() const { return word & 31; }
    [[nodiscard]] constexpr int get_green() const { return word >> 5 & 31; }
    [[nodiscard]] constexpr int get_blue() const { return word >> 10 & 31; }
    /// An STP texel is blended if its polygon is semi-transparent.
    [[nodiscard]] constexpr bool has_stp() const { return (word & stp_bit) != 0; }
    /// The GPU skips texel 0x0000. Visible black has STP set.
    [[nodiscard]] constexpr bool is_transparent() const { return word == 0; }

    bool operator==(const Colour15&) const = default;
};

[[nodiscard]] constexpr std::uint8_t expand_channel(int five_bits) {
    return static_cast<std::uint8_t>(five_bits << 3 | five_bits >> 2);
}

/// A texel's colour, with alpha 0 if it is transparent and 255 otherwise.
[[nodiscard]] constexpr io::Rgba to_rgba(Colour15 texel) {
    return {expand_channel(texel.get_red()), expand_channel(texel.get_green()),
            expand_channel(texel.get_blue()), static_cast<std::uint8_t>(texel.is_transparent() ? 0 : 255)};
}

} // namespace ac3::psx
