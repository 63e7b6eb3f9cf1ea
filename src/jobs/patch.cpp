#include <ac3/jobs/patch.hpp>

#include "mod/patched_source.hpp"

namespace ac3::jobs {

mod::PatchReport patch_source(const source::Source& source, std::span<const std::filesystem::path> mod_paths,
                              const std::filesystem::path& output_path, const mod::PatchOptions& options,
                              io::Progress& progress) {
    return mod::write_patched_source(source, mod_paths, output_path, options, progress);
}

} // namespace ac3::jobs
