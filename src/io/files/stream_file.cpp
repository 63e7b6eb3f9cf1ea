#include "io/files/stream_file.hpp"

#include "io/files/file_handle.hpp"
#include <ac3/core/error.hpp>

#include <array>
#include <optional>

namespace ac3::io {

bool try_stream_file(const std::string& path, const ByteSink& sink) {
    const auto check_result = [&](int result) {
        if (result < 0) {
            throw Error("cannot read {}: {}", path, uv_strerror(result));
        }
        return result;
    };
    uv_fs_t request{};
    // Without UV_FS_O_NONBLOCK, opening a named pipe would wait for a writer.
    constexpr int flags = UV_FS_O_RDONLY | UV_FS_O_NONBLOCK;
    // Updating the access time would write every file's inode. Only a file's owner may suppress that.
    std::optional<FileHandle> handle(std::in_place, path, flags | UV_FS_O_NOATIME);
    if (handle->get_descriptor() == UV_EPERM) {
        handle.emplace(path, flags);
    }
    const uv_file file = handle->get_descriptor();
    if (file == UV_ENOENT || file == UV_ENOTDIR) {
        return false;
    }
    check_result(file);
    check_result(call_file_function(uv_fs_fstat, request, file));
    if ((request.statbuf.st_mode & S_IFMT) != S_IFREG) {
        return false;
    }
    std::array<char, 64 << 10> storage;
    const uv_buf_t buffer = uv_buf_init(storage.data(), static_cast<unsigned>(storage.size()));
    for (std::uint64_t offset = 0, size = request.statbuf.st_size; offset < size;) {
        const auto read_size = static_cast<std::size_t>(
            check_result(call_file_function(uv_fs_read, request, file, &buffer, 1U, std::int64_t{-1})));
        if (read_size == 0) {
            break;
        }
        sink(as_bytes({storage.data(), read_size}));
        offset += read_size;
    }
    return true;
}

} // namespace ac3::io
