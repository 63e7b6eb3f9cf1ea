#pragma once

#include "mod/patched_source.hpp"

namespace ac3::mod {

/// Adds the disc files of `layers` that differ from the disc's to `result`, whose `archive` must be final.
void patch_disc_files(const source::Source& source, std::span<const OverlayLayer> layers,
                      const EditOptions& options, PatchedSource& result, const io::Progress& progress);

} // namespace ac3::mod
