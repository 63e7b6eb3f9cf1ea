#pragma once

#include "disc/patched_copy.hpp"
#include <ac3/archive/archive.hpp>

#include <map>

namespace ac3::mod {

struct PatchedArchive {
    SharedBytes index;
    /// Reads unchanged ranges from the original body, so only the changed records are held in memory.
    io::RandomAccessPtr body;
    /// The ranges in which `body` may differ from the original.
    std::vector<ByteRange> changed_ranges;
};

/// Preserves the record order, and relocates a record only if its predecessor would overlap it.
[[nodiscard]] PatchedArchive replace_records(const archive::Archive& archive,
                                             const std::map<std::size_t, SharedBytes>& records);

struct ArchivePaths {
    std::filesystem::path index;
    std::filesystem::path body;
};

[[nodiscard]] bool has_archive_extension(const std::filesystem::path& path);
/// Returns `NAME.BPH` and `NAME.BPB` if `output_path` is either; otherwise `ACE.BPH` and `ACE.BPB` in the
/// directory `output_path`.
[[nodiscard]] ArchivePaths get_archive_paths(const std::filesystem::path& output_path);
/// Writes both files or neither. `write_body` passes the body to its sink, and returns the index file.
void write_archive_files(const ArchivePaths& paths, const io::OutputPolicy& policy,
                         const std::function<SharedBytes(const ByteSink&)>& write_body);

} // namespace ac3::mod
