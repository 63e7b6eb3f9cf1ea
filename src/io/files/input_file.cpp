#include <ac3/io/input_file.hpp>

#include "core/text.hpp"
#include "io/files/uv_call.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>
#include <tuple>

namespace ac3::io {
namespace {

namespace fs = std::filesystem;

/// Positional reads let all threads share one file descriptor.
class InputFile final : public RandomAccess {
public:
    explicit InputFile(const fs::path& path) : path_(convert_path_to_utf8(path)) {
        std::error_code error;
        // Checked before opening, which would block on a pipe.
        size_ = fs::file_size(path, error);
        if (error) {
            throw_read_error(error == std::errc::not_supported
                                 ? "it is not a regular file; copy its contents to one"
                                 : error.message());
        }
        uv_fs_t request{};
        file_ = check_result(call_file_function(uv_fs_open, request, path_.c_str(), UV_FS_O_RDONLY, 0));
        version_ = get_version();
    }

    InputFile(const InputFile&) = delete;
    InputFile& operator=(const InputFile&) = delete;

    ~InputFile() override {
        uv_fs_t request{};
        call_file_function(uv_fs_close, request, file_);
    }

    [[nodiscard]] std::uint64_t size() const override { return size_; }

    void read_into(std::uint64_t offset, MutableByteSpan out) const override {
        constexpr std::size_t max_read_size = 1 << 30;
        require_range(offset, out.size());
        while (!out.empty()) {
            uv_fs_t request{};
            const uv_buf_t buffer = uv_buf_init(reinterpret_cast<char*>(out.data()),
                                                static_cast<unsigned>(std::min(out.size(), max_read_size)));
            const int count = check_result(call_file_function(uv_fs_read, request, file_, &buffer, 1U,
                                                              static_cast<std::int64_t>(offset)));
            if (count == 0) {
                throw_read_error("the file was truncated while open");
            }
            out = out.subspan(count);
            offset += count;
        }
        // Checked after each read, so that a job never combines the bytes of two versions of the file.
        if (get_version() != version_) {
            throw_read_error("the file changed while it was open; try again when no program is writing it");
        }
    }

private:
    /// The size, and the modification time in seconds and nanoseconds.
    using Version = std::tuple<std::uint64_t, std::int64_t, std::int64_t>;

    /// Uses the path, not the descriptor, to detect a file that was replaced or deleted too.
    [[nodiscard]] Version get_version() const {
        uv_fs_t request{};
        call_file_function(uv_fs_stat, request, path_.c_str());
        const uv_stat_t& status = request.statbuf;
        return {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    }

    [[nodiscard]] int check_result(int result) const {
        if (result < 0) {
            throw_read_error(uv_strerror(result));
        }
        return result;
    }

    [[noreturn]] void throw_read_error(std::string_view cause) const {
        throw Error("cannot read {}: {}", path_, cause);
    }

    std::string path_;
    std::uint64_t size_ = 0;
    uv_file file_ = -1;
    Version version_;
};

class MemoryFile final : public RandomAccess {
public:
    explicit MemoryFile(SharedBytes bytes) : bytes_(std::move(bytes)) {}

    [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }

    void read_into(std::uint64_t offset, MutableByteSpan out) const override {
        require_range(offset, out.size());
        std::copy_n(bytes_.data() + offset, out.size(), out.data());
    }

private:
    SharedBytes bytes_;
};

} // namespace

void RandomAccess::require_range(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size() || count > size() - offset) {
        throw FormatError("truncated file: cannot read {} bytes at offset {}; the file size is {}", count,
                          offset, size());
    }
}

SharedBytes RandomAccess::read(std::uint64_t offset, std::size_t size) const {
    require_range(offset, size);
    return SharedBytes::make_for_overwrite(size, [&](MutableByteSpan out) { read_into(offset, out); });
}

SharedBytes RandomAccess::read_prefix(std::size_t size) const {
    return read(0, std::min<std::uint64_t>(size, this->size()));
}

void RandomAccess::stream_range(std::uint64_t offset, std::uint64_t size, const ByteSink& sink) const {
    constexpr std::uint64_t chunk_size = 256 << 10;
    require_range(offset, size);
    Bytes buffer(std::min(size, chunk_size));
    for (std::uint64_t position = 0; position < size; position += chunk_size) {
        const MutableByteSpan chunk(buffer.data(), std::min(size - position, chunk_size));
        read_into(offset + position, chunk);
        sink(chunk);
    }
}

RandomAccessPtr open_file(const fs::path& path) {
    return std::make_shared<InputFile>(path);
}

RandomAccessPtr open_memory(SharedBytes bytes) {
    return std::make_shared<MemoryFile>(std::move(bytes));
}

SharedBytes read_file(const fs::path& path, std::uint64_t limit) {
    const InputFile file(path);
    if (file.size() > limit) {
        throw LimitError("cannot read {}: its size of {} exceeds the limit of {}", convert_path_to_utf8(path),
                         format_byte_size(file.size()), format_byte_size(limit));
    }
    return file.read(0, file.size());
}

std::vector<fs::path> list_directory(const fs::path& directory) {
    std::vector<fs::path> entries;
    std::error_code error;
    for (fs::directory_iterator entry(directory.empty() ? "." : directory, error), end;
         !error && entry != end; entry.increment(error)) {
        entries.push_back(directory / entry->path().filename());
    }
    if (error) {
        throw Error("cannot read the directory {}: {}", convert_path_to_utf8(directory), error.message());
    }
    std::ranges::sort(entries);
    return entries;
}

} // namespace ac3::io
