#pragma once

#include "psx/tim_edit.hpp"

/// Converts the colours of an edited image to TIM texels.
namespace ac3::psx {

/// Alpha below 128 is transparent. Visible black always has STP, since 0x0000 is transparent.
[[nodiscard]] constexpr Colour15 to_texel(io::Rgba colour, bool stp) {
    if (colour.a < 128) {
        return {};
    }
    const Colour15 texel = Colour15::make_from_channels(colour.r >> 3, colour.g >> 3, colour.b >> 3, stp);
    return texel.is_transparent() ? Colour15{Colour15::stp_bit} : texel;
}

/// Returns `colour` after a round trip through Colour15.
[[nodiscard]] constexpr io::Rgba round_to_texel_colour(io::Rgba colour) {
    return to_rgba(to_texel(colour, false));
}

/// Computes the majority STP bit of a set of texels, ignoring transparent ones.
class StpCounter {
public:
    void add_texel(Colour15 texel) {
        if (!texel.is_transparent()) {
            balance_ += texel.has_stp() ? 1 : -1;
        }
    }
    [[nodiscard]] bool get_majority(bool tie_value) const { return balance_ == 0 ? tie_value : balance_ > 0; }

private:
    std::int64_t balance_ = 0;
};

/// The STP bit for a colour that replaces `original_entry`.
[[nodiscard]] constexpr bool get_inherited_stp(Colour15 original_entry, bool default_stp) {
    return original_entry.is_transparent() ? default_stp : original_entry.has_stp();
}

struct PalettedTexels {
    io::Raster<std::uint8_t> indices;
    /// Only the entries that the file stores.
    std::vector<Colour15> palette;
};

/// The entries of one palette that the file stores; a block may be shorter than a palette.
[[nodiscard]] std::vector<Colour15> get_stored_palette(const Tim& tim, std::size_t palette);

/// Returns the indices and palette that represent `edited` with minimal change to `tim`, which is 4 or 8 bpp.
[[nodiscard]] PalettedTexels match_colours(const Tim& tim, const io::AnyImage& edited,
                                           const TimEditOptions& options);

/// Returns `image` with each painted pixel replaced by a colour that palette index `palette` of `tim` can
/// hold. The colours of the other pixels keep their entries. New colours are chosen only if `tim` has exactly
/// one palette.
[[nodiscard]] io::Image approximate_painted_pixels(const Tim& tim, std::size_t palette, io::Image image);

} // namespace ac3::psx
