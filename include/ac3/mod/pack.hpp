#pragma once

#include <ac3/mod/edit_options.hpp>
#include <ac3/source/source.hpp>

/// Builds a container or archive from a directory of numbered files. See docs/modding.md.
namespace ac3::mod {

struct PackOptions {
    /// Supplies the index header, the slot counts and which nodes are ULZ. May be null for a container.
    const source::Source* like = nullptr;
    bool dry_run = false;
    bool force = false;
    EditOptions edit;
};

struct PackReport {
    bool is_archive = false;
    /// The container's slot count, or the archive's record count.
    std::size_t slot_count = 0;
    std::size_t empty_slot_count = 0;
    /// Size in bytes of the container or the archive body.
    std::uint64_t size = 0;
    std::vector<io::Diagnostic> warnings;
    /// The number of files that are not named like a node.
    std::size_t skipped_file_count = 0;
    /// Empty in a dry run.
    std::vector<std::filesystem::path> output_paths;
};

} // namespace ac3::mod
