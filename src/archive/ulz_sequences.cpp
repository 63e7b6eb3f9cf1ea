#include "archive/ulz_sequences.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>
#include <cstring>

namespace ac3::archive {
namespace {

using EightPositions [[gnu::vector_size(16)]] = std::uint16_t;

/// Indexed by one byte of FlagWord::pair_mask: the 1-based position of each set bit, counted from the most
/// significant bit, and the population count.
constexpr auto byte_tables = [] {
    struct {
        alignas(EightPositions) std::array<std::array<std::uint16_t, 8>, 256> ends;
        std::array<std::uint8_t, 256> counts;
    } tables{};
    for (unsigned byte = 0; byte < 256; ++byte) {
        for (std::uint16_t bit = 0; bit < 8; ++bit) {
            if ((byte << bit & 0x80) != 0) {
                tables.ends[byte][tables.counts[byte]++] = bit + 1;
            }
        }
    }
    return tables;
}();

void prefetch_stream(ByteSpan stream, std::size_t offset) {
    __builtin_prefetch(stream.data() + std::min(offset, stream.size()));
}

} // namespace

UlzSequenceReader::UlzSequenceReader(const UlzStreams& streams)
    : streams_(streams), flag_word_count_(streams.count_flag_words()) {}

void UlzSequenceReader::find_pairs() {
    const UlzStreams streams = streams_;
    pair_ends_[0] = 0;
    std::uint16_t* const first = &pair_ends_[1];
    std::uint16_t* next = first;
    const std::size_t first_index = next_word_index_;
    const std::size_t end_index = std::min(first_index + UlzSequences::max_flags / 32, flag_word_count_);
    if (first_index == end_index) {
        throw_stream_exhausted("flags");
    }
    next_word_index_ = end_index;
    // Each element is the number of flags before the current byte.
    EightPositions offsets{};
    for (std::size_t index = first_index; index < end_index; ++index) {
        const FlagWord word = streams.get_flag_word(index);

#pragma GCC unroll 4
        for (int shift = 24; shift >= 0; shift -= 8) {
            const std::size_t byte = word.pair_mask >> shift & 0xFF;
            const EightPositions ends = std::bit_cast<EightPositions>(byte_tables.ends[byte]) + offsets;
            std::memcpy(next, &ends, sizeof ends);
            next += byte_tables.counts[byte];
            offsets += 8;
        }

        offsets += static_cast<std::uint16_t>(word.flag_count - 32);
        const std::size_t pair_count = next - first;
        prefetch_stream(streams.literals, 32 * (index - first_index) - pair_count);
        prefetch_stream(streams.pairs, 2 * pair_count);
    }
    *next = static_cast<std::uint16_t>(offsets[0] + 1);
    pair_count_ = next - first;
}

/// Returns the sum of the match lengths.
std::size_t UlzSequenceReader::decode_pairs() {
    const std::uint8_t* const pairs = streams_.pairs.data();
    const int distance_bits = streams_.compression.distance_bits;
    const auto distance_mask = static_cast<std::uint16_t>((1 << distance_bits) - 1);
    // Computes code >> distance_bits as a high multiplication, which GCC vectorises in 16-bit lanes.
    static constexpr std::array<std::uint16_t, max_ulz_distance_bits - min_ulz_distance_bits + 1> scales{
        64, 32, 16, 8};
    const std::uint16_t scale = scales[distance_bits - min_ulz_distance_bits];
    std::uint32_t sum = 0;
    for (std::size_t i = 0, count = sequences_.count; i < count; ++i) {
        const auto code = load_le<std::uint16_t>(pairs + 2 * i);
        const auto length = static_cast<std::uint16_t>(
            static_cast<std::uint16_t>(code * std::uint32_t{scale} >> 16) + ulz_min_match_length);
        sequences_.literal_lengths[i] = static_cast<std::uint16_t>(pair_ends_[i + 1] - pair_ends_[i] - 1);
        sequences_.distances[i] = static_cast<std::uint16_t>((code & distance_mask) + 1);
        sequences_.match_lengths[i] = length;
        sum += length;
    }
    return sum;
}

/// `output_size` is the number of bytes before the first sequence. Once it reaches the window size, every
/// distance is valid.
void UlzSequenceReader::check_distances(std::size_t output_size) const {
    const std::size_t window = std::size_t{1} << streams_.compression.distance_bits;
    for (std::size_t i = 0; i < sequences_.count && output_size < window; ++i) {
        output_size += sequences_.literal_lengths[i];
        if (sequences_.distances[i] > output_size) {
            throw FormatError(
                "the ULZ data is corrupt: the match at output offset {} has the out-of-range distance {}",
                output_size, sequences_.distances[i]);
        }
        output_size += sequences_.match_lengths[i];
    }
}

ByteSpan UlzSequenceReader::consume_literals(std::size_t count) {
    const ByteSpan literals = streams_.literals.first(std::min(count, streams_.literals.size()));
    streams_.literals = streams_.literals.subspan(literals.size());
    return literals;
}

const UlzSequences& UlzSequenceReader::read_sequences() {
    const std::size_t previous_output_size = output_size_;
    find_pairs();
    std::size_t& count = sequences_.count;
    count = std::min(pair_count_, streams_.pairs.size() / 2);
    output_size_ += decode_pairs() + count_literals(count);
    // Drop sequences that come from padding flags after the declared size, or that need more literals than a
    // corrupt file contains.
    while (count > 0 &&
           (output_size_ - sequences_.match_lengths[count - 1] >= streams_.compression.decompressed_size ||
            count_literals(count) > streams_.literals.size())) {
        --count;
        output_size_ -= sequences_.literal_lengths[count] + sequences_.match_lengths[count];
    }
    check_distances(previous_output_size);
    const ByteSpan literals = consume_literals(count_literals(count));
    streams_.pairs = streams_.pairs.subspan(2 * count);
    sequences_.literals = literals.data();
    if (streams_.literals.size() < UlzSequences::literal_overread) {
        std::ranges::copy(literals, final_literals_.begin());
        sequences_.literals = final_literals_.data();
    }
    return sequences_;
}

ByteSpan UlzSequenceReader::read_trailing_literals() {
    if (is_done()) {
        return {};
    }
    const std::size_t literal_length =
        std::min<std::size_t>(count_literals(sequences_.count + 1) - count_literals(sequences_.count),
                              streams_.compression.decompressed_size - output_size_);
    const ByteSpan literals = consume_literals(literal_length);
    output_size_ += literals.size();
    if (literals.size() < literal_length) {
        throw_stream_exhausted("literals");
    }
    if (sequences_.count < pair_count_ && !is_done()) {
        throw_stream_exhausted("pairs");
    }
    return literals;
}

void UlzSequenceReader::throw_stream_exhausted(std::string_view stream) const {
    throw FormatError("the ULZ data is truncated or corrupt: its {} end after {} of {} output bytes", stream,
                      output_size_, streams_.compression.decompressed_size);
}

} // namespace ac3::archive
