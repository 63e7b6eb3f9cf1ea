#pragma once

#include "disc/disc.hpp"

namespace ac3::disc {

/// Locates the data track of the disc at `path`. Sets `media`, `track` and `warnings`.
[[nodiscard]] Disc open_media(const std::filesystem::path& path);
/// Returns the track that starts at byte `offset` of `image` and extends to its end.
[[nodiscard]] Track open_track(io::RandomAccessPtr image, std::uint64_t offset);

/// Throws Error if the host file behind `file` changed since it was opened. Call it after another program or
/// the operating system has read that file.
inline void require_unchanged(const io::RandomAccess& file) {
    static_cast<void>(file.read_prefix(1));
}

} // namespace ac3::disc
