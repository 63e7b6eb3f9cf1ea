#pragma once

#include <ac3/archive/container.hpp>
#include <ac3/core/error.hpp>

namespace ac3::mission {

/// Returns a copy of the item in `slot`, decompressed if it is ULZ.
[[nodiscard]] ParseResult<SharedBytes> decompress_slot(const archive::Container& container, std::size_t slot);
/// Reads only the ULZ header, if `item` has one. Returns 0 if that header is corrupt.
[[nodiscard]] std::size_t get_decompressed_size(ByteSpan item);

} // namespace ac3::mission
