#pragma once

#include <ac3/mod/pack.hpp>

namespace ac3::jobs {

/// Builds an archive body and index if `output_path` ends in `.BPB`, otherwise a container. Missing file
/// numbers become empty slots.
mod::PackReport pack_directory(const std::filesystem::path& directory,
                               const std::filesystem::path& output_path, const mod::PackOptions& options,
                               io::Progress& progress);

} // namespace ac3::jobs
