#pragma once

#include <ac3/mod/patch.hpp>

namespace ac3::jobs {

/// Applies the mod directories and zipped mods at `mod_paths` to a copy of `source`; later mods take
/// precedence. `output_path` is `NAME.cue` for a cue sheet or a CHD, and `NAME.BPB` or a directory for an
/// archive; it may be empty in a dry run. Throws mod::EditError, without writing output, if any edit cannot
/// be applied.
mod::PatchReport patch_source(const source::Source& source, std::span<const std::filesystem::path> mod_paths,
                              const std::filesystem::path& output_path, const mod::PatchOptions& options,
                              io::Progress& progress);

} // namespace ac3::jobs
