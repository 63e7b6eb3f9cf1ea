#include "archive/ulz_sequences.hpp"

#include <algorithm>

/// Operations on the individual tokens (literals and pairs) of a ULZ file.
namespace ac3::archive {
namespace {

/// Calls `on_literals(position, count)` and `on_match(position, distance, length)` in output order. The last
/// match may end past the declared size. Throws FormatError for corrupt data.
template <class OnLiterals, class OnMatch>
void for_each_token(const UlzStreams& streams, const OnLiterals& on_literals, const OnMatch& on_match) {
    std::size_t position = 0;
    const auto visit_literals = [&](std::size_t count) {
        on_literals(position, count);
        position += count;
    };
    for (UlzSequenceReader reader(streams); !reader.is_done();) {
        const UlzSequences& sequences = reader.read_sequences();
        for (std::size_t i = 0; i < sequences.count; ++i) {
            visit_literals(sequences.literal_lengths[i]);
            on_match(position, sequences.distances[i], sequences.match_lengths[i]);
            position += sequences.match_lengths[i];
        }
        visit_literals(reader.read_trailing_literals().size());
    }
}

/// Whether a version 0 flag stream has exactly `token_count` flags, followed by a zero word.
bool is_terminated_after(const UlzStreams& streams, std::size_t token_count) {
    std::size_t flag_count = 0;
    const std::size_t word_count = streams.count_flag_words();
    for (std::size_t word_index = 0; word_index < word_count; ++word_index) {
        flag_count += streams.get_flag_word(word_index).flag_count;
    }
    return flag_count == token_count && word_count < streams.flags.size() / 4;
}

} // namespace

UlzStatistics compute_ulz_statistics(ByteSpan ulz) {
    const UlzStreams streams = get_or_throw(split_ulz_streams(ulz));
    UlzStatistics statistics;
    std::size_t last_match_end = 0;
    for_each_token(
        streams, [&](std::size_t, std::size_t count) { statistics.literal_count += count; },
        [&](std::size_t position, std::size_t, std::size_t length) {
            ++statistics.pair_count;
            last_match_end = position + length;
        });
    statistics.game_overruns =
        streams.compression.version == 0 &&
        (last_match_end > streams.compression.decompressed_size ||
         !is_terminated_after(streams, statistics.literal_count + statistics.pair_count));
    return statistics;
}

Bytes convert_ulz_to_retail_form(ByteSpan ulz) {
    const SharedBytes data = decompress_ulz(ulz);
    const UlzStreams streams = get_or_throw(split_ulz_streams(ulz));
    UlzBuilder builder(streams.compression.version, streams.compression.distance_bits);
    const auto emit_literals = [&](std::size_t position, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            builder.add_literal(data.data()[position + i]);
        }
    };
    for_each_token(streams, emit_literals,
                   [&](std::size_t position, std::size_t distance, std::size_t length) {
                       // The declared size can truncate the last match below ulz_min_match_length.
                       length = std::min(length, data.size() - position);
                       if (length >= ulz_min_match_length) {
                           builder.add_pair(distance, length);
                       } else {
                           emit_literals(position, length);
                       }
                   });
    return builder.finish();
}

} // namespace ac3::archive
