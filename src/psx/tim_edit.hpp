#pragma once

#include <ac3/psx/tim.hpp>

/// TIM editing. Bytes outside the edited data are preserved, including incorrect length words.
namespace ac3::psx {

/// Serialise colours, or 4-bit or 8-bit indices, as TimBlock::data.
[[nodiscard]] Bytes pack_words(std::span<const Colour15> words);
[[nodiscard]] Bytes pack_indices(const io::Raster<std::uint8_t>& indices, Depth depth);

struct TimEditOptions {
    /// Index of the palette that the image was exported with: N for `0002.pN.png`.
    std::size_t palette = 0;
    /// Quantises colours that do not fit in the palette, instead of throwing.
    bool quantise = false;
    /// Accepts an image of a different size, instead of throwing.
    bool resize = false;
    /// Accepts an image without transparent pixels for a TIM that has some, instead of throwing.
    bool opaque = false;
};

/// Returns `file` modified so that decode_tim_image() yields `edited`. An image with unchanged colours gives
/// identical bytes. Throws FormatError if the TIM cannot represent the edit.
[[nodiscard]] Bytes apply_image(ByteSpan file, const io::AnyImage& edited,
                                const TimEditOptions& options = {});

/// A VRAM position in halfwords. An unset coordinate is left unchanged.
struct VramPosition {
    std::optional<int> x;
    std::optional<int> y;
};

struct NewTimOptions {
    /// Defaults to the minimum depth that fits the image's colour count and width alignment.
    std::optional<Depth> depth;
    VramPosition pixels;
    VramPosition palette;
    /// Sets STP in every visible colour, as clouds and other blended textures need.
    bool blended = false;
    bool quantise = false;
};

/// An indexed image keeps its indices if its palette fits the depth.
[[nodiscard]] Bytes make_tim(const io::AnyImage& image, const NewTimOptions& options = {});

/// Throws UsageError for a position outside VRAM, and FormatError if `palette` is set but the TIM has none.
[[nodiscard]] Bytes move_tim(ByteSpan file, VramPosition pixels, VramPosition palette);
/// Returns `file` with the palette block of `palette_source`. The block keeps the VRAM position of the
/// original palette block, or that of `palette_source` if `file` has none.
[[nodiscard]] Bytes copy_palettes(ByteSpan file, const Tim& palette_source);
/// Overwrites the first `colours.size()` entries of palette index `palette`. Each entry keeps its STP bit.
[[nodiscard]] Bytes set_palette(ByteSpan file, std::size_t palette, std::span<const io::Rgba> colours);

struct TimChanges {
    /// Supplies each of the three sources below that is unset.
    std::optional<Tim> like;
    std::optional<Tim> pixel_position_source;
    std::optional<Tim> palette_position_source;
    std::optional<Tim> palette_source;
    /// Explicit coordinates and colours override copied ones.
    VramPosition pixel_position;
    VramPosition palette_position;
    std::optional<std::vector<io::Rgba>> colours;
    /// The palette that `colours` sets.
    std::size_t palette_index = 0;
};

/// Returns `file` with new VRAM positions or palettes.
[[nodiscard]] Bytes change_tim(ByteSpan file, const TimChanges& changes);
/// Parses a list of `#rrggbb` and `none`. Throws UsageError.
[[nodiscard]] std::vector<io::Rgba> parse_palette_colours(std::string_view list);

} // namespace ac3::psx
