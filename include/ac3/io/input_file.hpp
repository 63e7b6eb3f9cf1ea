#pragma once

#include <ac3/core/bytes.hpp>

#include <filesystem>

namespace ac3::io {

/// Thread-safe random-access reader for a host file or a file inside a disc image.
class RandomAccess {
public:
    virtual ~RandomAccess() = default;

    [[nodiscard]] virtual std::uint64_t size() const = 0;
    /// Throws FormatError if the range exceeds size(), and Error on an I/O failure.
    virtual void read_into(std::uint64_t offset, MutableByteSpan out) const = 0;

    [[nodiscard]] SharedBytes read(std::uint64_t offset, std::size_t size) const;
    /// Reads the first `size` bytes, or the whole file if it is shorter.
    [[nodiscard]] SharedBytes read_prefix(std::size_t size) const;
    /// Passes `size` bytes from `offset` to `sink` in chunks that fit the CPU cache.
    void stream_range(std::uint64_t offset, std::uint64_t size, const ByteSink& sink) const;

protected:
    /// Throws FormatError if `offset + count` exceeds size().
    void require_range(std::uint64_t offset, std::uint64_t count) const;
};

using RandomAccessPtr = std::shared_ptr<const RandomAccess>;

/// Uses reads instead of a memory mapping, so that a truncated or removed file raises Error instead of
/// SIGBUS.
[[nodiscard]] RandomAccessPtr open_file(const std::filesystem::path& path);
[[nodiscard]] RandomAccessPtr open_memory(SharedBytes bytes);

/// Default size limit of read_file().
inline constexpr std::uint64_t max_whole_file_size = std::uint64_t{512} << 20;
/// Throws LimitError if the file size exceeds `limit`.
[[nodiscard]] SharedBytes read_file(const std::filesystem::path& path,
                                    std::uint64_t limit = max_whole_file_size);

/// Returns the sorted entries of `directory`. Throws Error if it cannot be read.
[[nodiscard]] std::vector<std::filesystem::path> list_directory(const std::filesystem::path& directory);

} // namespace ac3::io
