#include <ac3/jobs/find.hpp>

#include <ac3/io/walk.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace ac3::jobs {
namespace {

/// Prefilters every position by two probe bytes of the pattern, in a loop that the compiler vectorises.
/// Library searches filter on the first byte only, which in this data is very often zero.
class PatternMatcher {
public:
    explicit PatternMatcher(const SearchPattern& pattern) : bytes_(pattern.bytes), mask_(pattern.mask) {
        // Prefer bytes without wildcards, then nonzero bytes, and take the first and the last of those.
        const auto get_selectivity = [&](std::size_t i) {
            return std::pair(std::popcount(mask_[i]), bytes_[i] != 0);
        };
        for (std::size_t i = 0; i < size(); ++i) {
            first_probe_offset_ =
                get_selectivity(i) > get_selectivity(first_probe_offset_) ? i : first_probe_offset_;
        }
        second_probe_offset_ = first_probe_offset_ == 0 ? size() - 1 : 0;
        for (std::size_t i = 0; i < size(); ++i) {
            if (i != first_probe_offset_ && get_selectivity(i) >= get_selectivity(second_probe_offset_)) {
                second_probe_offset_ = i;
            }
        }
        is_exact_ = std::ranges::count(mask_, 0xFF) == std::ssize(mask_);
    }

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    /// Appends `base_offset` plus the offset of each match in `data` to `matches`.
    void find_matches(ByteSpan data, std::uint64_t base_offset, std::vector<std::uint32_t>& matches) const {
        const std::size_t position_count = data.size() < size() ? 0 : data.size() - size() + 1;
        const auto test_position = [&](std::size_t position) {
            if (is_match(&data[position])) {
                matches.push_back(static_cast<std::uint32_t>(base_offset + position));
            }
        };
        std::size_t start = 0;
        for (; start + stride <= position_count; start += stride) {
            if (!has_candidate(&data[start])) {
                continue;
            }
            for (std::size_t first = start; first < start + stride; first += positions_per_mask) {
                for (std::uint64_t candidates = compute_candidate_mask(&data[first]); candidates != 0;
                     candidates &= candidates - 1) {
                    test_position(first + std::countr_zero(candidates));
                }
            }
        }
        if (start < position_count &&
            (position_count < stride || has_candidate(&data[position_count - stride]))) {
            for (; start < position_count; ++start) {
                if (compute_probe_mismatch(&data[start]) == 0) {
                    test_position(start);
                }
            }
        }
    }

private:
    static constexpr std::size_t positions_per_mask = 64;
    static constexpr std::size_t stride = 2 * positions_per_mask;

    [[nodiscard]] bool is_match(const std::uint8_t* position) const {
        if (is_exact_) {
            return std::memcmp(position, bytes_.data(), size()) == 0;
        }
        std::size_t i = 0;
        while (i < size() && (position[i] & mask_[i]) == bytes_[i]) {
            ++i;
        }
        return i == size();
    }

    /// Returns 0 if both probe bytes match at `position`.
    [[nodiscard]] std::uint8_t compute_probe_mismatch(const std::uint8_t* position) const {
        return ((position[first_probe_offset_] & mask_[first_probe_offset_]) ^ bytes_[first_probe_offset_]) |
               ((position[second_probe_offset_] & mask_[second_probe_offset_]) ^
                bytes_[second_probe_offset_]);
    }

    [[nodiscard]] bool has_candidate(const std::uint8_t* position) const {
        std::uint8_t minimum = 0xFF;
        for (std::size_t i = 0; i < stride; ++i) {
            minimum = std::min(minimum, compute_probe_mismatch(position + i));
        }
        return minimum == 0;
    }

    /// Sets bit i if both probe bytes match at `position + i`.
    [[nodiscard]] std::uint64_t compute_candidate_mask(const std::uint8_t* position) const {
        std::array<std::uint8_t, positions_per_mask> candidates;
        for (std::size_t i = 0; i < positions_per_mask; ++i) {
            candidates[i] = compute_probe_mismatch(position + i) == 0 ? 1 : 0;
        }
        std::uint64_t mask = 0;
        for (std::size_t i = 0; i < positions_per_mask; i += 8) {
            // The multiplication gathers the low bits of eight bytes into the top byte.
            mask |= load_le<std::uint64_t>(&candidates[i]) * 0x0102040810204080 >> 56 << i;
        }
        return mask;
    }

    ByteSpan bytes_;
    ByteSpan mask_;
    bool is_exact_ = true;
    std::size_t first_probe_offset_ = 0;
    std::size_t second_probe_offset_ = 0;
};

/// Searches a node chunk by chunk, including matches that span chunk boundaries.
class NodeSearcher {
public:
    NodeSearcher(const SearchPattern& pattern, io::Progress& progress)
        : pattern_(pattern), progress_(progress) {}

    std::vector<std::uint32_t> search_node(const io::Node& node) {
        ScanState scan{.total_size = node.get_info().size};
        node.stream_bytes([&](ByteSpan chunk) { scan_chunk(scan, chunk); });
        return std::move(scan.matches);
    }

private:
    struct ScanState {
        std::uint64_t total_size = 0;
        std::uint64_t scanned_size = 0;
        /// The last bytes already scanned, at most the pattern size minus 1.
        Bytes tail;
        std::vector<std::uint32_t> matches;
    };

    void scan_chunk(ScanState& scan, ByteSpan chunk) {
        progress_.throw_if_cancelled();
        const std::size_t overlap = pattern_.size() - 1;
        const std::size_t previous_match_count = scan.matches.size();
        if (!scan.tail.empty()) {
            Bytes boundary_bytes = scan.tail;
            append_bytes(boundary_bytes, chunk.first(std::min(overlap, chunk.size())));
            pattern_.find_matches(boundary_bytes, scan.scanned_size - scan.tail.size(), scan.matches);
        }
        pattern_.find_matches(chunk, scan.scanned_size, scan.matches);
        scan.scanned_size += chunk.size();
        if (scan.scanned_size < scan.total_size) {
            append_bytes(scan.tail, chunk.last(std::min(overlap, chunk.size())));
            scan.tail.erase(scan.tail.begin(),
                            scan.tail.end() - std::min<std::ptrdiff_t>(overlap, std::ssize(scan.tail)));
        }
        const std::size_t added_count = scan.matches.size() - previous_match_count;
        if (added_count > 0 && match_count_.fetch_add(added_count) + added_count > max_match_count) {
            throw LimitError("the match count exceeds the limit of {}; use a longer pattern",
                             max_match_count);
        }
    }

    PatternMatcher pattern_;
    io::Progress& progress_;
    std::atomic<std::uint64_t> match_count_ = 0;
};

struct NodeSearchResult {
    NodeMatches matches;
    std::string error_message;
};

void search_tree(const io::Node& root, NodeSearcher& searcher, io::Progress& progress, FindReport& report) {
    std::vector<NodeSearchResult> results =
        io::walk<NodeSearchResult>(root, "Searching", progress, [&](const io::Node& node, auto& found) {
            try {
                if (node.get_kind() == io::Kind::corrupt) {
                    found.push_back({{node.get_path()}, node.get_info().error_message});
                } else if (node.get_kind() == io::Kind::leaf && node.get_info().size > 0) {
                    if (std::vector<std::uint32_t> matches = searcher.search_node(node); !matches.empty()) {
                        found.push_back({{node.get_path(), std::move(matches)}});
                    }
                }
            } catch (const FormatError& error) {
                found.push_back({{node.get_path()}, error.what()});
            }
            return io::WalkAction::visit_children;
        });
    for (NodeSearchResult& node : results) {
        if (node.error_message.empty()) {
            report.nodes.push_back(std::move(node.matches));
        } else {
            report.diagnostics.push_back({node.matches.path, node.error_message});
        }
    }
}

} // namespace

FindReport find_pattern(std::span<const io::NodePtr> roots, const SearchPattern& pattern,
                        io::Progress& progress) {
    if (!std::ranges::any_of(pattern.mask, std::identity())) {
        throw UsageError("the search pattern {}", pattern.mask.empty() ? "is empty" : "has only wildcards");
    }
    NodeSearcher searcher(pattern, progress);
    FindReport report;
    for (const io::NodePtr& root : roots) {
        search_tree(*root, searcher, progress, report);
    }
    return report;
}

FindReport find_pattern(const io::Node& root, ByteSpan exact_bytes, io::Progress& progress) {
    const io::NodePtr unowned_root(io::NodePtr(), &root);
    return find_pattern({&unowned_root, 1}, SearchPattern::make_exact(exact_bytes), progress);
}

} // namespace ac3::jobs
