#pragma once

#include "io/files/directory_lock.hpp"
#include <ac3/mod/edits.hpp>

/// Keeps unsaved edits on disk, so that they survive a crash.
namespace ac3::mod {

struct RecoveryData {
    /// Absolute. Empty for a source that is not a file, such as the built-in demo.
    std::filesystem::path source_path;
    std::vector<std::filesystem::path> mod_paths;
    std::vector<EditedFile> files;
};

/// The recovery file of one process, in a subdirectory of `state_directory` that the process keeps locked.
class RecoveryFile {
public:
    explicit RecoveryFile(std::filesystem::path state_directory)
        : state_directory_(std::move(state_directory)) {}

    /// Replaces the file atomically, or removes it if `data.files` is empty. The destructor removes nothing.
    void write(const RecoveryData& data);
    void remove();

private:
    std::filesystem::path state_directory_;
    std::filesystem::path directory_;
    std::optional<io::DirectoryLock> lock_;
};

struct AbandonedEdits {
    /// The argument of discard_abandoned_edits().
    std::filesystem::path directory;
    RecoveryData data;
};

/// Returns the readable recovery files whose processes have ended, newest first.
[[nodiscard]] std::vector<AbandonedEdits> find_abandoned_edits(const std::filesystem::path& state_directory);
void discard_abandoned_edits(const std::filesystem::path& directory);

} // namespace ac3::mod
