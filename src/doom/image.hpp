#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/io/image.hpp>
#include <ac3/io/size.hpp>

/// Flats and patches. Corrupt input throws FormatError.
namespace ac3::doom {

/// 256 colours.
using Palette = std::vector<io::Rgba>;

/// Palette indices, or `transparent_texel` where no post covers the texel.
using Texels = io::Raster<std::uint16_t>;
inline constexpr std::uint16_t transparent_texel = 256;

inline constexpr int max_dimension = 16384;
inline constexpr std::uint64_t max_area = std::uint64_t{4096} * 4096;
/// Throws FormatError if a dimension is outside 1..max_dimension or the area exceeds max_area.
void check_size(Size size);

/// The first palette of a PLAYPAL lump.
[[nodiscard]] Palette parse_palette(ByteSpan playpal);

/// A flat has no header, so its dimensions are derived from `lump_size`.
[[nodiscard]] Size get_flat_size(std::size_t lump_size);
[[nodiscard]] Texels parse_flat(ByteSpan lump);

/// The number of leading lump bytes that parse_patch_size() reads.
inline constexpr std::size_t patch_prefix_size = 24;
/// Also accepts a PNG, which source ports allow as a patch.
[[nodiscard]] Size parse_patch_size(ByteSpan prefix);
/// `palette` is used only for a PNG, whose colours are mapped to the nearest entries.
[[nodiscard]] Texels parse_patch(ByteSpan lump, const Palette& palette);
/// Writes one opaque post per column. `indices.height` must be at most 254.
[[nodiscard]] Bytes write_patch(const io::Raster<std::uint8_t>& indices);

/// Returns an indexed image, or RGBA if there are transparent texels and all 256 indices are in use.
[[nodiscard]] io::AnyImage convert_texels_to_image(const Texels& texels, const Palette& palette);

} // namespace ac3::doom
