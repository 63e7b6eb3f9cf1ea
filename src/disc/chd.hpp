#pragma once

#include "disc/chd_header.hpp"
#include <ac3/io/output.hpp>
#include <ac3/io/progress.hpp>

#include <mutex>

namespace ac3::disc {

/// The decompressed frames of a CHD. Each chunk of them is extracted on its first read with MAME's
/// `chdman extractraw`, which checks the CRC of each hunk; `chdman extractcd` ignores read errors.
class ChdFile final : public io::RandomAccess {
public:
    /// Finds the parent of a child CHD in the same directory.
    explicit ChdFile(const std::filesystem::path& path);

    /// The CHD, followed by its parent if it has one.
    [[nodiscard]] const std::vector<std::filesystem::path>& get_paths() const { return paths_; }

    [[nodiscard]] std::uint64_t size() const override { return header_.logical_size; }
    /// Throws FormatError if the range includes a corrupt hunk.
    void read_into(std::uint64_t offset, MutableByteSpan out) const override;

    /// Extracts all chunks in parallel, and returns one message for each corrupt range.
    [[nodiscard]] std::vector<std::string> find_corrupt_hunks(io::Progress& progress) const;

private:
    /// A range of whole hunks: either a temporary file, or corrupt if `error_message` is set.
    struct Extent {
        std::uint64_t offset = 0;
        std::uint64_t size = 0;
        std::string error_message;
    };

    struct Chunk {
        std::mutex mutex;
        /// Empty until the chunk is extracted, and constant afterwards.
        std::vector<Extent> extents;
    };

    const std::vector<Extent>& extract_chunk(std::uint64_t index) const;
    void extract_range(std::uint64_t offset, std::uint64_t size, std::vector<Extent>& extents) const;
    [[nodiscard]] std::filesystem::path get_extent_path(std::uint64_t offset) const;

    std::vector<std::filesystem::path> paths_;
    /// Parallel to `paths_`. Kept open to detect a change to a file.
    std::vector<io::RandomAccessPtr> files_;
    ChdHeader header_;
    std::uint64_t chunk_size_;
    io::TemporaryDirectory directory_;
    mutable std::vector<Chunk> chunks_;
    mutable std::atomic<int> bisection_count_ = 0;
};

} // namespace ac3::disc
