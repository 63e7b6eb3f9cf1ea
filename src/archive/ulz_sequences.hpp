#pragma once

#include "archive/ulz_stream.hpp"

#include <array>

namespace ac3::archive {

/// A batch of validated LZ77 sequences, each a literal run followed by a match. All literals are in bounds,
/// and each match has its source inside the output and starts before the declared size.
struct UlzSequences {
    static constexpr std::size_t max_flags = 4096;
    /// Number of bytes that may be read past the end of the batch's literals.
    static constexpr std::size_t literal_overread = 32;

    std::size_t count = 0;
    const std::uint8_t* literals = nullptr;
    std::array<std::uint16_t, max_flags> literal_lengths;
    std::array<std::uint16_t, max_flags> distances;
    std::array<std::uint16_t, max_flags> match_lengths;
};

/// Parses the flag, literal and pair streams in batches of up to max_flags flags, which needs one bounds
/// check per batch and no branch per flag.
class UlzSequenceReader {
public:
    explicit UlzSequenceReader(const UlzStreams& streams);

    /// Whether the output has reached the declared size. The last match may exceed it.
    [[nodiscard]] bool is_done() const { return output_size_ >= streams_.compression.decompressed_size; }

    /// Call these alternately: read_sequences() returns the next batch, and read_trailing_literals() the
    /// literals after its last match. Both throw FormatError for corrupt data.
    [[nodiscard]] const UlzSequences& read_sequences();
    [[nodiscard]] ByteSpan read_trailing_literals();

private:
    void find_pairs();
    [[nodiscard]] std::size_t decode_pairs();
    [[gnu::noinline]] void check_distances(std::size_t output_size) const;
    /// Returns the total literal count of the first `sequence_count` sequences.
    [[nodiscard]] std::size_t count_literals(std::size_t sequence_count) const {
        return pair_ends_[sequence_count] - sequence_count;
    }
    /// Removes and returns `count` literals, or all remaining literals if the stream has fewer.
    [[nodiscard]] ByteSpan consume_literals(std::size_t count);
    [[noreturn, gnu::noinline]] void throw_stream_exhausted(std::string_view stream) const;

    /// `literals` and `pairs` hold only the unconsumed part of each stream.
    UlzStreams streams_;
    std::size_t flag_word_count_;
    std::size_t next_word_index_ = 0;
    std::size_t output_size_ = 0;

    /// Element 0 is 0, followed by the 1-based position of each pair flag in the batch, and a sentinel equal
    /// to the flag count plus 1.
    std::array<std::uint16_t, UlzSequences::max_flags + 8 + 2> pair_ends_;
    std::size_t pair_count_ = 0;
    std::array<std::uint8_t, UlzSequences::max_flags + UlzSequences::literal_overread> final_literals_;
    UlzSequences sequences_;
};

} // namespace ac3::archive
