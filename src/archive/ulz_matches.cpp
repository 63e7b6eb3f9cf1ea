#include "archive/ulz_matches.hpp"

#include "archive/ulz_stream.hpp"

#include <algorithm>

// All positions inside one match share its end, and a longer match for any of them must include the next
// byte. One backward search from that byte therefore covers all of them, so the cost is per match instead of
// per position.
namespace ac3::archive {
namespace {

constexpr std::size_t long_gram_length = 6;
constexpr std::size_t max_window_size = std::size_t{1} << max_ulz_distance_bits;

template <std::size_t GramLength>
std::vector<std::uint16_t> build_hash_chain(ByteSpan data) {
    const int hash_bits = std::clamp(static_cast<int>(std::bit_width(data.size())) + 2, 8, 16);
    std::vector<std::uint32_t> chain_heads(std::size_t{1} << hash_bits);
    std::vector<std::uint16_t> chain(data.size());
    std::uint64_t recent_bytes = 0;
    for (std::size_t last_position = 0; last_position < data.size(); ++last_position) {
        recent_bytes = recent_bytes << 8 | data[last_position];
        std::uint32_t& previous =
            chain_heads[(recent_bytes << (64 - 8 * GramLength) >> (64 - 8 * GramLength)) *
                            0x9E3779B185EBCA87 >>
                        (64 - hash_bits)];
        const std::size_t distance = last_position - previous;
        chain[last_position] =
            static_cast<std::uint16_t>(previous != 0 && distance <= max_window_size ? distance : 0);
        previous = static_cast<std::uint32_t>(last_position);
    }
    return chain;
}

/// Returns the length, at most `length_limit`, of the common suffix of the ranges whose last bytes are at `a`
/// and `b`.
std::size_t measure_common_suffix(const std::uint8_t* a, const std::uint8_t* b, std::size_t length_limit) {
    std::size_t length = 0;
    for (; length + 8 <= length_limit; length += 8) {
        const std::uint64_t difference =
            load_le<std::uint64_t>(a - length - 7) ^ load_le<std::uint64_t>(b - length - 7);
        if (difference != 0) {
            return length + std::countl_zero(difference) / 8;
        }
    }
    while (length < length_limit && *(a - length) == *(b - length)) {
        ++length;
    }
    return length;
}

} // namespace

MatchFinder::MatchFinder(ByteSpan data)
    : data_(data), short_chain_(build_hash_chain<ulz_min_match_length>(data)),
      long_chain_(build_hash_chain<long_gram_length>(data)) {}

MatchFinder::Candidate MatchFinder::search_chain(const Chain& chain, std::size_t min_length,
                                                 std::size_t last_position, std::size_t length_limit,
                                                 std::size_t window_size) const {
    Candidate best{0, min_length - 1};
    const std::uint8_t* current = data_.data() + last_position;
    for (std::size_t distance = 0; best.length < length_limit;) {
        const std::size_t step = chain[last_position - distance];
        distance += step;
        if (step == 0 || distance > window_size || distance + best.length > last_position) {
            break;
        }
        const std::uint8_t* candidate = current - distance;
        if (*(candidate - best.length) == *(current - best.length)) {
            const std::size_t length = measure_common_suffix(
                current, candidate, std::min(length_limit, last_position - distance + 1));
            best = length > best.length ? Candidate{distance, length} : best;
        }
    }
    return best;
}

MatchFinder::Candidate MatchFinder::find_longest_ending_at(std::size_t last_position,
                                                           std::size_t length_limit,
                                                           std::size_t window_size) const {
    // For data with a small alphabet, `short_chain_` links most of the window, so search the sparser
    // `long_chain_` first.
    if (length_limit >= long_gram_length) {
        if (const Candidate found =
                search_chain(long_chain_, long_gram_length, last_position, length_limit, window_size);
            found.distance != 0) {
            return found;
        }
    }
    return search_chain(short_chain_, ulz_min_match_length, last_position,
                        std::min(length_limit, long_gram_length - 1), window_size);
}

std::vector<Match> MatchFinder::find_longest_matches(int distance_bits) const {
    const std::size_t window_size = std::size_t{1} << distance_bits;
    const std::size_t max_length = get_ulz_max_match_length(distance_bits);
    std::vector<Match> matches(data_.size());
    std::size_t emitted_count = 0;
    std::size_t distance = 0;
    std::size_t end = 0;
    const auto emit_matches_before = [&](std::size_t position) {
        for (; emitted_count < std::min(position, end); ++emitted_count) {
            matches[emitted_count] = {static_cast<std::uint16_t>(distance),
                                      static_cast<std::uint16_t>(std::min(end - emitted_count, max_length))};
        }
        emitted_count = position;
    };
    for (std::size_t last_position = ulz_min_match_length - 1; last_position < data_.size();
         last_position = std::max(end, emitted_count + ulz_min_match_length - 1)) {
        const Candidate better = find_longest_ending_at(
            last_position, std::min(last_position + 1 - emitted_count, max_length), window_size);
        emit_matches_before(last_position + 1 - better.length);
        if (better.distance != 0) {
            distance = better.distance;
            const auto next = data_.begin() + static_cast<std::ptrdiff_t>(last_position + 1);
            end = std::mismatch(next, data_.end(), next - static_cast<std::ptrdiff_t>(distance)).first -
                  data_.begin();
        }
    }
    emit_matches_before(data_.size());
    return matches;
}

} // namespace ac3::archive
