#pragma once

#include <ac3/mod/edit_options.hpp>
#include <ac3/mod/edits.hpp>

/// Writes a copy of a source with overlays applied. See docs/modding.md.
namespace ac3::mod {

struct PatchOptions {
    /// Computes and validates every change without writing output.
    bool dry_run = false;
    bool force = false;
    /// Also applies each edit of a leaf to the leaves that have the same bytes in the source.
    bool all_copies = false;
    EditOptions edit;
    /// Applied after the mods. Each replaces the mods' edits of its node.
    std::vector<EditedFile> unsaved_files;
};

struct NodeSize {
    /// Size in the parent container, after any compression.
    std::uint64_t stored = 0;
    std::uint64_t decoded = 0;
};

struct NodeChange {
    /// A node's path, or `disc/NAME`.
    std::string path;
    NodeSize before;
    NodeSize after;
    /// The overlay file that caused the change. Empty for a container rebuilt because a child changed.
    std::string file_name;
    /// Files of earlier mods whose edits of other fields were merged in.
    std::vector<std::string> merged_file_names;
};

struct PatchReport {
    /// In pre-order. Empty if the copy is identical to the source.
    std::vector<NodeChange> changes;
    std::vector<io::Diagnostic> warnings;
    /// The number of files that are not named like a node.
    std::size_t skipped_file_count = 0;
    /// Growth of the disc image.
    std::uint64_t added_sector_count = 0;
    /// The files written; the last is the one to open. Empty in a dry run.
    std::vector<std::filesystem::path> output_paths;
};

/// Returns a path in the source's directory with the extension for its kind, such as `game (patched).cue`.
[[nodiscard]] std::filesystem::path suggest_patch_output_path(const source::Source& source);

} // namespace ac3::mod
