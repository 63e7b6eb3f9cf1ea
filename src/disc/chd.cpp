#include "disc/chd.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "disc/media.hpp"
#include "io/files/process.hpp"
#include <ac3/core/parallel.hpp>

#include <csignal>

namespace ac3::disc {
namespace {

namespace fs = std::filesystem;

/// Bytes per `chdman` call: amortises process start-up and bounds the latency of one read.
constexpr std::uint64_t min_chunk_size = 1024 * frame_size;
/// Isolating one corrupt hunk takes about 7 bisections. The limit bounds the time for a mostly corrupt file.
constexpr int max_bisection_count = 512;

/// Returns chdman's message if it failed on a corrupt hunk. Throws for any other failure.
std::optional<std::string> interpret_chdman_exit(const fs::path& chd_path, const io::ProcessExit& result) {
    if (result.succeeded) {
        return std::nullopt;
    }
    if (result.signal == SIGINT) {
        throw Cancelled();
    }
    std::string cause = "exited without an error message";
    for (const std::string_view line : split_text(result.stderr_text, "\r\n")) {
        if (line.starts_with("Error")) {
            cause = escape_for_message(line);
            break;
        }
    }
    if (cause.starts_with("Error reading")) {
        return std::string(trim_whitespace(std::string_view(cause).substr(cause.rfind(':') + 1)));
    }
    throw Error("cannot decompress {} (chdman: {}); {}", convert_path_to_utf8(chd_path), cause,
                cause.starts_with("Error writing")
                    ? "free disk space, or set TMPDIR to a larger file system"
                    : "the file may be truncated, or compressed with Zstandard, which needs a recent chdman");
}

std::optional<ChdHeader> try_read_chd_header(const fs::path& path) {
    try {
        const io::RandomAccessPtr file = io::open_file(path);
        return detect_format(*file) == Format::chd ? std::optional(read_chd_header(*file)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

fs::path find_parent_chd(const fs::path& child_path, const std::string& parent_sha1) {
    for (const fs::path& path : io::list_directory(child_path.parent_path())) {
        const std::optional<ChdHeader> header = try_read_chd_header(path);
        if (!header || header->sha1 != parent_sha1) {
            continue;
        }
        if (!header->parent_sha1.empty()) {
            throw FormatError(
                "its parent {} is also a child CHD, and chdman reads only one parent; replace the "
                "parent with the output of chdman copy --inputparent",
                convert_path_to_utf8(path.filename()));
        }
        return path;
    }
    throw FormatError(
        "this is a child CHD, which stores only its differences from a parent; put the parent CHD "
        "(SHA-1 {}) in the same directory",
        parent_sha1);
}

} // namespace

ChdFile::ChdFile(const fs::path& path)
    : paths_{path}, files_{io::open_file(path)}, header_(read_chd_header(*files_.front())),
      chunk_size_(divide_round_up(min_chunk_size, header_.hunk_size) * header_.hunk_size),
      chunks_(divide_round_up(header_.logical_size, chunk_size_)) {
    if (!header_.parent_sha1.empty()) {
        paths_.push_back(find_parent_chd(path, header_.parent_sha1));
        files_.push_back(io::open_file(paths_.back()));
    }
}

fs::path ChdFile::get_extent_path(std::uint64_t offset) const {
    return directory_.get_path() / std::to_string(offset);
}

void ChdFile::extract_range(std::uint64_t offset, std::uint64_t size, std::vector<Extent>& extents) const {
    // Absolute paths, so that chdman cannot parse a path as an option.
    const auto make_argument = [](const fs::path& path) { return convert_path_to_utf8(fs::absolute(path)); };
    std::vector<std::string> command{"chdman",
                                     "extractraw",
                                     "--force",
                                     "--input",
                                     make_argument(paths_.front()),
                                     "--output",
                                     make_argument(get_extent_path(offset)),
                                     "--inputstartbyte",
                                     std::to_string(offset),
                                     "--inputbytes",
                                     std::to_string(size)};
    if (paths_.size() > 1) {
        command.insert(command.end(), {"--inputparent", make_argument(paths_.back())});
    }
    const std::optional<io::ProcessExit> result =
        io::run_process(std::move(command), [](std::string_view) {});
    if (!result) {
        throw Error(
            "{} is a CHD image, which needs the program chdman on PATH; install the package mame-tools "
            "(on Windows it comes with MAME)",
            convert_path_to_utf8(paths_.front()));
    }
    for (const io::RandomAccessPtr& file : files_) {
        require_unchanged(*file);
    }
    const std::optional<std::string> cause = interpret_chdman_exit(paths_.front(), *result);
    if (!cause) {
        extents.push_back({offset, size});
    } else if (size > header_.hunk_size && ++bisection_count_ <= max_bisection_count) {
        const std::uint64_t half_size = divide_round_up(size, header_.hunk_size) / 2 * header_.hunk_size;
        extract_range(offset, half_size, extents);
        extract_range(offset + half_size, size - half_size, extents);
    } else {
        extents.push_back({offset, size,
                           fmt::format("corrupt CHD data in sectors {} to {} (chdman: {}); get another copy",
                                       offset / frame_size, (offset + size - 1) / frame_size, *cause)});
    }
}

const std::vector<ChdFile::Extent>& ChdFile::extract_chunk(std::uint64_t index) const {
    Chunk& chunk = chunks_[index];
    const std::scoped_lock lock(chunk.mutex);
    if (chunk.extents.empty()) {
        std::vector<Extent> extents;
        extract_range(index * chunk_size_, std::min(chunk_size_, size() - index * chunk_size_), extents);
        chunk.extents = std::move(extents);
    }
    return chunk.extents;
}

void ChdFile::read_into(std::uint64_t offset, MutableByteSpan out) const {
    require_range(offset, out.size());
    while (!out.empty()) {
        const Extent& extent = *std::prev(
            std::ranges::upper_bound(extract_chunk(offset / chunk_size_), offset, {}, &Extent::offset));
        if (!extent.error_message.empty()) {
            throw FormatError("{}", extent.error_message);
        }
        const std::size_t count = std::min<std::uint64_t>(out.size(), extent.offset + extent.size - offset);
        // Reopened for each read: the chunk count can exceed the file descriptor limit.
        io::open_file(get_extent_path(extent.offset))->read_into(offset - extent.offset, out.first(count));
        out = out.subspan(count);
        offset += count;
    }
}

std::vector<std::string> ChdFile::find_corrupt_hunks(io::Progress& progress) const {
    progress.begin_stage("Decompressing the CHD", chunks_.size());
    parallel_for(chunks_.size(), [&](std::size_t index) {
        extract_chunk(index);
        progress.advance();
    });
    std::vector<std::string> messages;
    for (const Chunk& chunk : chunks_) {
        for (const Extent& extent : chunk.extents) {
            if (!extent.error_message.empty()) {
                messages.push_back(extent.error_message);
            }
        }
    }
    return messages;
}

} // namespace ac3::disc
