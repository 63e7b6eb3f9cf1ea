#include "io/files/staging.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/output.hpp>

#include <random>

namespace ac3::io {

namespace fs = std::filesystem;

std::string make_random_name() {
    std::random_device random;
    return fmt::format("ac3-{:08x}{:08x}", random(), random());
}

fs::path make_staging_path(const fs::path& directory) {
    return directory / fmt::format(".{}.part", make_random_name());
}

void throw_if_write_failed(const std::error_code& error, const fs::path& target) {
    if (error) {
        throw Error("cannot write {}: {}", convert_path_to_utf8(target), error.message());
    }
}

/// Unlike a rename, creating a hard link fails if `target` exists. A directory, or a file on a file system
/// without hard links, is renamed after a check.
void rename_to_target(const fs::path& staged, const fs::path& target, bool can_replace) {
    std::error_code error;
    if (!can_replace) {
        fs::create_hard_link(staged, target, error);
        if (!error) {
            fs::remove(staged, error);
            return;
        }
        OutputPolicy().check_target(target);
    }
    fs::rename(staged, target, error);
    throw_if_write_failed(error, target);
}

void remove_ignoring_errors(const fs::path& path) {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

} // namespace ac3::io
