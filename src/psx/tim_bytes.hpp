#pragma once

#include <ac3/psx/tim.hpp>

/// Byte-level helpers for the functions of tim_edit.hpp.
namespace ac3::psx {

/// Writes `replacement` to `copy`, at the offset that the subspan `range` has in `file`.
void overwrite_range(Bytes& copy, ByteSpan file, ByteSpan range, ByteSpan replacement);
/// Serialises `changed`, preserving the trailing bytes and unused flag bits of `file`.
[[nodiscard]] Bytes rebuild_tim(ByteSpan file, const Tim& changed);
/// Returns the palette block of `tim` from the start of palette index `palette`.
[[nodiscard]] ByteSpan get_palette_bytes(const Tim& tim, std::size_t palette);

} // namespace ac3::psx
