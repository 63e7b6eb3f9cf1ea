#pragma once

#include "io/files/uv_call.hpp"

#include <string>

namespace ac3::io {

/// Owns a file that libuv opened.
class FileHandle {
public:
    /// `path` is UTF-8, and `flags` a combination of UV_FS_O_ values.
    FileHandle(const std::string& path, int flags) {
        constexpr int creation_mode = 0666;
        uv_fs_t request{};
        file_ = call_file_function(uv_fs_open, request, path.c_str(), flags, creation_mode);
    }
    FileHandle(const FileHandle&) = delete;
    ~FileHandle() {
        if (uv_fs_t request{}; file_ >= 0) {
            call_file_function(uv_fs_close, request, file_);
        }
    }

    /// A negative libuv error code if the file could not be opened.
    [[nodiscard]] uv_file get_descriptor() const { return file_; }

private:
    uv_file file_;
};

} // namespace ac3::io
