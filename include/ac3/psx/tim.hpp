#pragma once

#include <ac3/core/error.hpp>
#include <ac3/io/node.hpp>
#include <ac3/layout/field.hpp>
#include <ac3/psx/colour.hpp>

namespace ac3::psx {

/// Bits per pixel. The values match the encoding in TIM flags and texture page attributes.
enum class Depth { bits4, bits8, bits16, bits24 };

[[nodiscard]] int get_bits_per_pixel(Depth depth);
/// 16, 256, or 0 for direct colour.
[[nodiscard]] std::size_t get_palette_size(Depth depth);

struct TimBlock {
    io::Rect rect;
    /// `rect.width × rect.height` little-endian halfwords.
    ByteSpan data;

    [[nodiscard]] Colour15 get_word(std::size_t index) const {
        return {load_le<std::uint16_t>(&data[2 * index])};
    }
};

/// A view into the bytes of a TIM file, which must outlive it.
struct Tim {
    Depth depth = Depth::bits4;
    std::optional<TimBlock> palettes;
    TimBlock pixels;

    /// In pixels.
    [[nodiscard]] int get_width() const;
    [[nodiscard]] int get_height() const { return pixels.rect.height; }
    [[nodiscard]] bool has_pixels() const { return get_width() > 0 && get_height() > 0; }

    /// A block shorter than one palette counts as one palette, padded with transparent entries.
    [[nodiscard]] std::size_t get_palette_count() const;
    [[nodiscard]] std::vector<Colour15> get_palette(std::size_t index) const;
    /// Requires a depth of 4 or 8 bpp.
    [[nodiscard]] io::Raster<std::uint8_t> decode_indices() const;
};

[[nodiscard]] bool has_tim_magic(ByteSpan bytes);
/// Fails unless `bytes` has a valid TIM header and both blocks are in bounds.
[[nodiscard]] ParseResult<Tim> parse_tim(ByteSpan bytes);
[[nodiscard]] Bytes write_tim(const Tim& tim);
[[nodiscard]] std::vector<layout::Field> get_tim_fields(ByteSpan bytes);

/// The palette count; 1 if the TIM has no palette or no pixels; 0 if it has neither.
[[nodiscard]] std::size_t get_tim_image_count(const Tim& tim);
/// An indexed TIM decodes to an IndexedImage, with a grey ramp if it has no palette.
/// A TIM without pixels decodes to an image of its palette block.
[[nodiscard]] io::AnyImage decode_tim_image(const Tim& tim, std::size_t palette = 0);
/// Decodes an indexed TIM with an external `palette`.
[[nodiscard]] io::IndexedImage decode_tim_image(const Tim& tim, std::span<const Colour15> palette);

} // namespace ac3::psx
