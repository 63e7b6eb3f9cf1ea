#include "io/files/directory_lock.hpp"

#include "core/text.hpp"
#include "io/files/system_error.hpp"
#include <ac3/core/error.hpp>

#ifdef _WIN32
#include <boost/interprocess/sync/file_lock.hpp>
#include <fstream>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace ac3::io {

std::optional<DirectoryLock> DirectoryLock::try_acquire(const std::filesystem::path& directory) {
#ifdef _WIN32
    // Windows cannot lock a directory, so a hidden file stands for it.
    const std::filesystem::path path = directory / ".ac3-lock";
    if (!std::ofstream(path, std::ios::app)) {
        if (std::filesystem::exists(directory)) {
            throw Error("cannot lock {}: {}", convert_path_to_utf8(directory), get_last_system_error());
        }
        return std::nullopt;
    }
    const auto lock = std::make_shared<boost::interprocess::file_lock>(path.c_str());
    return lock->try_lock() ? std::optional(DirectoryLock(lock)) : std::nullopt;
#else
    const int descriptor = ::open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) {
        if (errno != ENOENT) {
            throw Error("cannot lock {}: {}", convert_path_to_utf8(directory), get_last_system_error());
        }
        return std::nullopt;
    }
    DirectoryLock lock(std::shared_ptr<void>(nullptr, [descriptor](void*) { ::close(descriptor); }));
    // Any other failure means that the file system has no locks, which must not prevent writing.
    const bool is_held = ::flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat status{};
    const bool was_removed = ::fstat(descriptor, &status) == 0 && status.st_nlink == 0;
    return is_held || was_removed ? std::nullopt : std::optional(std::move(lock));
#endif
}

} // namespace ac3::io
