#pragma once

#include "disc/disc.hpp"
#include <ac3/io/output.hpp>

namespace ac3::disc {

/// New content for a Form 1 file on the disc.
struct Replacement {
    std::string path;
    io::RandomAccessPtr content;
    /// If set, `content` equals the original file outside these ranges, so other sectors are not read.
    std::optional<std::vector<ByteRange>> changed_ranges;
};

struct PatchSummary {
    /// The disc's growth.
    std::uint64_t added_sector_count = 0;
    /// User-facing messages, such as which sectors received a new EDC after failing the check.
    std::vector<std::string> warnings;
};

/// Returns the output files for `output_path`, cue sheet last. Throws UsageError if the name is invalid.
[[nodiscard]] std::vector<std::filesystem::path>
get_patched_copy_paths(const Disc& disc, const std::filesystem::path& output_path);

/// A dry run of write_patched_copy().
[[nodiscard]] PatchSummary check_patched_copy(const Disc& disc, std::span<const Replacement> replacements,
                                              io::Progress& progress);

/// Writes a copy of `disc` with `replacements` applied. Only changed sectors are rewritten, and sectors are
/// relocated only if a file cannot grow in place. The files in `disc.media.paths` are never overwritten.
/// Throws FormatError instead of rewriting a sector that Track::check_edc() rejects.
PatchSummary write_patched_copy(const Disc& disc, std::span<const Replacement> replacements,
                                const std::filesystem::path& output_path, io::OutputPolicy policy,
                                io::Progress& progress);

} // namespace ac3::disc
