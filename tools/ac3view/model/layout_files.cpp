#include "model/layout_files.hpp"

namespace ac3::view {
namespace {

/// The size and the modification time of each file.
using FileVersions = std::vector<std::pair<std::uintmax_t, std::filesystem::file_time_type>>;

FileVersions read_file_versions(std::span<const std::filesystem::path> paths) {
    FileVersions versions;
    for (const std::filesystem::path& path : paths) {
        std::error_code ignored_error;
        versions.emplace_back(std::filesystem::file_size(path, ignored_error),
                              std::filesystem::last_write_time(path, ignored_error));
    }
    return versions;
}

} // namespace

void LayoutFiles::load_files(std::vector<std::filesystem::path> paths) {
    poller_.reset();
    is_changed_ = false;
    paths_ = std::move(paths);
    // Read the versions first, so that a change during the load causes another one.
    if (!paths_.empty()) {
        poller_.emplace([this, watched_paths = paths_, versions = read_file_versions(paths_)](io::Progress&) {
            return read_file_versions(watched_paths) != versions && !is_changed_.exchange(true);
        });
    }
    try {
        registry_ = std::make_shared<source::LayoutRegistry>(source::load_layout_files(paths_));
        ++revision_;
        error_message_.clear();
    } catch (const Error& error) {
        error_message_ = error.what();
    }
}

bool LayoutFiles::reload_if_changed() {
    if (!is_changed_) {
        return false;
    }
    load_files(paths_);
    return true;
}

} // namespace ac3::view
