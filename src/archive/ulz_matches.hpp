#pragma once

#include <ac3/core/bytes.hpp>

namespace ac3::archive {

struct Match {
    std::uint16_t distance = 0;
    /// Less than ulz_min_match_length if there is no match.
    std::uint16_t length = 0;
};

/// Finds the longest earlier match at every position, for any distance width.
class MatchFinder {
public:
    explicit MatchFinder(ByteSpan data);

    [[nodiscard]] std::vector<Match> find_longest_matches(int distance_bits) const;

private:
    /// Hash chain indexed by position: the distance to the end of the previous n-gram with the same hash, or
    /// 0.
    using Chain = std::vector<std::uint16_t>;

    struct Candidate {
        std::size_t distance = 0;
        std::size_t length = 0;
    };

    [[nodiscard]] Candidate find_longest_ending_at(std::size_t last_position, std::size_t length_limit,
                                                   std::size_t window_size) const;
    [[nodiscard]] Candidate search_chain(const Chain& chain, std::size_t min_length,
                                         std::size_t last_position, std::size_t length_limit,
                                         std::size_t window_size) const;

    ByteSpan data_;
    Chain short_chain_;
    Chain long_chain_;
};

} // namespace ac3::archive
