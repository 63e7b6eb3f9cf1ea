#pragma once

#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>

namespace ac3::jobs {

inline constexpr std::uint64_t max_match_count = 10'000'000;

struct NodeMatches {
    std::string path;
    /// Offsets into the decoded bytes, in ascending order. Matches may overlap.
    std::vector<std::uint32_t> offsets;
};

struct FindReport {
    std::vector<NodeMatches> nodes;
    std::vector<io::Diagnostic> diagnostics;
};

struct SearchPattern {
    Bytes bytes;
    /// For each of `bytes`, the bits that must match. The other bits of `bytes` are 0.
    Bytes mask;

    [[nodiscard]] static SearchPattern make_exact(ByteSpan exact_bytes) {
        return {to_bytes(exact_bytes), Bytes(exact_bytes.size(), 0xFF)};
    }
};

/// Searches the decoded bytes of every leaf among `roots` and their descendants. Throws LimitError above
/// max_match_count matches.
[[nodiscard]] FindReport find_pattern(std::span<const io::NodePtr> roots, const SearchPattern& pattern,
                                      io::Progress& progress);
[[nodiscard]] FindReport find_pattern(const io::Node& root, ByteSpan exact_bytes, io::Progress& progress);

/// Accepts `1a2B`, `1A 2B`, `0x1a, 0x2b` and `\x1a\x2b`, with `?` for any digit. Throws UsageError for
/// invalid `text`.
[[nodiscard]] SearchPattern parse_hex_pattern(std::string_view text);

/// Converts UTF-8 `text`. Throws UsageError if Shift-JIS lacks one of its characters.
[[nodiscard]] Bytes encode_shift_jis(std::string_view text);

} // namespace ac3::jobs
