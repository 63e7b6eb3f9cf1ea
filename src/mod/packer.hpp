#pragma once

#include <ac3/mod/pack.hpp>

namespace ac3::mod {

/// Builds an archive if `output_path` has an archive's extension, otherwise a container.
PackReport pack_files(const std::filesystem::path& directory, const std::filesystem::path& output_path,
                      const PackOptions& options, io::Progress& progress);

} // namespace ac3::mod
