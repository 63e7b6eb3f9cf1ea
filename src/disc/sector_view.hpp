#pragma once

#include "disc/track.hpp"

/// Byte streams that consist of one part, the payload, of each stored sector.
namespace ac3::disc {

struct PayloadFormat {
    std::size_t size = 0;
    /// Returns the `size` payload bytes of a stored sector. It may modify `sector`, or throw to reject it.
    std::function<ByteSpan(std::uint64_t sector_number, MutableByteSpan sector)> extract_payload;
};

/// Fills `out` from the concatenated payloads of `track`, starting at byte `position` of them.
void read_payloads(const Track& track, const PayloadFormat& format, std::uint64_t position,
                   MutableByteSpan out);

/// `size` bytes of a view, which `read_into` supplies at offsets relative to the start of the extent.
struct ViewExtent {
    std::uint64_t size = 0;
    std::function<void(std::uint64_t offset, MutableByteSpan out)> read_into;
};

/// Returns the concatenation of `extents`.
[[nodiscard]] io::RandomAccessPtr open_view(std::vector<ViewExtent> extents);

} // namespace ac3::disc
