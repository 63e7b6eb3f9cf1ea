#pragma once

#include "mod/item_patcher.hpp"
#include "mod/patched_archive.hpp"

namespace ac3::mod {

/// A source with mods applied, in memory. `contents` is keyed by the paths of the source's tree.
struct PatchedSource : PatchResults {
    /// Set if a record changed and the encoding is Encoding::compressed.
    std::optional<PatchedArchive> archive;
    std::vector<disc::Replacement> disc_files;
    /// The stored bytes of a standalone file.
    SharedBytes item;
};

/// For loading the edits that a mod has, whatever rules they break, so that they can be corrected or
/// replaced.
inline constexpr EditOptions lenient_options{
    .quantise = true, .resize = true, .opaque = true, .overwrite_conflicts = true, .ignore_limits = true};

/// Throws Error unless is_patchable(source).
void require_patchable(const source::Source& source);

/// Later layers take precedence. Problems with the edits are returned in `errors`, including those of the
/// layers.
[[nodiscard]] PatchedSource apply_layers(const source::Source& source, std::span<const OverlayLayer> layers,
                                         const EditOptions& options, Encoding encoding,
                                         io::Progress& progress);

/// Returns a layer that repeats each edit of a leaf in `layers` for the unedited leaves with the same bytes.
[[nodiscard]] OverlayLayer make_copies_layer(const source::Source& source,
                                             std::span<const OverlayLayer> layers, const EditOptions& options,
                                             io::Progress& progress);

/// Validates `source` and `output_path` before it reads the mods, then writes the patched copy.
PatchReport write_patched_source(const source::Source& source,
                                 std::span<const std::filesystem::path> mod_paths,
                                 const std::filesystem::path& output_path, const PatchOptions& options,
                                 io::Progress& progress);

} // namespace ac3::mod
