#include <ac3/jobs/pack.hpp>

#include "mod/packer.hpp"

namespace ac3::jobs {

mod::PackReport pack_directory(const std::filesystem::path& directory,
                               const std::filesystem::path& output_path, const mod::PackOptions& options,
                               io::Progress& progress) {
    return mod::pack_files(directory, output_path, options, progress);
}

} // namespace ac3::jobs
