#pragma once

#include "disc/writer.hpp"

namespace ac3::disc {

/// The file system of a new disc.
struct NewVolume {
    /// The user data of every sector before the first file: descriptors, path tables and directories.
    Bytes metadata;
    /// The sector after the last file.
    std::uint32_t files_end = 0;
    std::uint32_t sector_count = 0;
};

[[nodiscard]] std::size_t get_bytes_per_sector(Form form);
[[nodiscard]] NewVolume lay_out_volume(const NewDisc& disc);

} // namespace ac3::disc
