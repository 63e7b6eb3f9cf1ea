#pragma once

#include "disc/stored_tracks.hpp"

/// The uncompressed parts of a CHD. Corrupt input throws FormatError.
namespace ac3::disc {

struct ChdHeader {
    /// A hunk is the unit of compression. A multiple of frame_size.
    std::uint32_t hunk_size = 0;
    /// The size of all decompressed frames.
    std::uint64_t logical_size = 0;
    std::uint64_t metadata_offset = 0;
    /// In hexadecimal. `parent_sha1` is empty unless the CHD stores only its differences from a parent.
    std::string sha1;
    std::string parent_sha1;
};

[[nodiscard]] ChdHeader read_chd_header(const io::RandomAccess& file);
/// Offsets refer to the decompressed frames. At least one track is a data track.
[[nodiscard]] std::vector<StoredTrack> read_chd_tracks(const io::RandomAccess& file);

} // namespace ac3::disc
