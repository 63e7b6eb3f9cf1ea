#pragma once

#include <filesystem>
#include <memory>
#include <optional>

namespace ac3::io {

/// An exclusive advisory lock on a directory. The operating system releases it if the process dies.
class DirectoryLock {
public:
    /// Returns nullopt if another lock is held on `directory`, or if `directory` does not exist.
    [[nodiscard]] static std::optional<DirectoryLock> try_acquire(const std::filesystem::path& directory);

private:
    explicit DirectoryLock(std::shared_ptr<void> handle) : handle_(std::move(handle)) {}

    std::shared_ptr<void> handle_;
};

} // namespace ac3::io
