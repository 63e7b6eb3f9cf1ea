#include "archive/ulz_matches.hpp"
#include "archive/ulz_stream.hpp"

#include <ac3/core/error.hpp>
#include <ac3/core/parallel.hpp>

#include <algorithm>

namespace ac3::archive {
namespace {

/// Indexed by input position: the length of the token that starts there. Length 1 is a literal.
using Parse = std::vector<std::uint8_t>;

std::uint8_t get_greedy_token_length(Match match) {
    return static_cast<std::uint8_t>(match.length >= ulz_min_match_length ? match.length : 1);
}

/// Computes the parse with the minimum bit count by dynamic programming from the end of the input.
Parse compute_optimal_parse(std::span<const Match> matches, int version) {
    // Costs are in units of 1 / flags_per_word bytes, so that one flag costs exactly 4.
    const auto flags_per_word = static_cast<std::uint32_t>(UlzBuilder::get_flags_per_word(version));
    const std::uint32_t literal_cost = flags_per_word + 4;
    const std::uint32_t pair_cost = 2 * flags_per_word + 4;

    Parse parse(matches.size());
    std::vector<std::uint32_t> suffix_cost(matches.size() + 1);
    for (std::size_t i = matches.size(); i-- > 0;) {
        std::uint32_t cost = literal_cost + suffix_cost[i + 1];
        std::size_t token_length = 1;
        // `suffix_cost` does not increase with position, except two bytes before the end of a match, where a
        // pair becomes two literals. Therefore only the two longest match lengths can be optimal.
        if (const std::size_t longest = matches[i].length; longest >= ulz_min_match_length) {
            const bool shorten =
                longest > ulz_min_match_length && suffix_cost[i + longest - 1] < suffix_cost[i + longest];
            const std::size_t length = longest - (shorten ? 1 : 0);
            const std::uint32_t match_cost = pair_cost + suffix_cost[i + length];
            token_length = match_cost <= cost ? length : token_length;
            cost = std::min(cost, match_cost);
        }
        suffix_cost[i] = cost;
        parse[i] = static_cast<std::uint8_t>(token_length);
    }
    return parse;
}

std::size_t compute_unpadded_size(const Parse& parse, int version) {
    std::size_t token_count = 0;
    std::size_t pair_count = 0;
    for (std::size_t i = 0; i < parse.size(); i += parse[i]) {
        ++token_count;
        pair_count += parse[i] > 1 ? 1 : 0;
    }
    return 4 * divide_round_up(token_count, UlzBuilder::get_flags_per_word(version)) + token_count +
           pair_count;
}

Bytes encode_with_matches(ByteSpan data, const MatchFinder& finder, int version, int distance_bits) {
    UlzBuilder builder(version, distance_bits);
    const std::vector<Match> matches = finder.find_longest_matches(distance_bits);
    const Parse optimal = compute_optimal_parse(matches, version);
    Parse greedy(matches.size());
    std::ranges::transform(matches, greedy.begin(), get_greedy_token_length);
    // Flags are stored in whole 32-bit words, so a parse with slightly more bits can occasionally have fewer
    // bytes.
    const Parse& parse =
        compute_unpadded_size(greedy, version) < compute_unpadded_size(optimal, version) ? greedy : optimal;
    for (std::size_t i = 0; i < data.size(); i += parse[i]) {
        if (parse[i] == 1) {
            builder.add_literal(data[i]);
        } else {
            builder.add_pair(matches[i].distance, parse[i]);
        }
    }
    return builder.finish();
}

Bytes encode_literals_only(ByteSpan data, int version, int distance_bits) {
    UlzBuilder builder(version, distance_bits);
    for (const std::uint8_t byte : data) {
        builder.add_literal(byte);
    }
    return builder.finish();
}

} // namespace

Bytes compress_ulz(ByteSpan data, const UlzSettings& settings) {
    if (data.size() > max_ulz_decompressed_size) {
        throw LimitError("cannot compress {} bytes: the ULZ size limit is {} bytes", data.size(),
                         max_ulz_decompressed_size);
    }
    if (settings.store_only) {
        return encode_literals_only(data, settings.version,
                                    settings.distance_bits.value_or(min_ulz_distance_bits));
    }
    const MatchFinder finder(data);
    std::vector<Bytes> candidates(settings.distance_bits ? 1
                                                         : max_ulz_distance_bits - min_ulz_distance_bits + 1);
    parallel_for(candidates.size(), [&](std::size_t i) {
        candidates[i] =
            encode_with_matches(data, finder, settings.version,
                                settings.distance_bits.value_or(min_ulz_distance_bits + static_cast<int>(i)));
    });
    return std::move(*std::ranges::min_element(candidates, {}, &Bytes::size));
}

} // namespace ac3::archive
