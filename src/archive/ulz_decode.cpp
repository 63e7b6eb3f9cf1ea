#include "archive/ulz_sequences.hpp"

#include <algorithm>
#include <array>
#include <cstring>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define AC3_HAS_AVX2_PATH 1
#endif

// The common case for a sequence is one fixed-size copy for its literals and one for its match. A copy may
// write past the end of the sequence; later copies overwrite the excess, and `output_padding` absorbs the
// last.
namespace ac3::archive {
namespace {

constexpr std::size_t block_size = 16;

constexpr std::size_t max_match_block_count =
    divide_round_up(get_ulz_max_match_length(min_ulz_distance_bits), block_size);
constexpr std::size_t output_padding = max_match_block_count * block_size;

using Block = std::array<std::uint8_t, block_size>;

/// Indexed by a block of a match and by the match distance (1 to block_size): for each byte of that block,
/// its index in the first block of the source.
alignas(block_size) constexpr auto repeat_patterns = [] {
    std::array<std::array<Block, block_size + 1>, max_match_block_count> patterns{};
    for (std::size_t distance = 1; distance <= block_size; ++distance) {
        for (std::size_t i = 0; i < max_match_block_count * block_size; ++i) {
            patterns[i / block_size][distance][i % block_size] = static_cast<std::uint8_t>(i % distance);
        }
    }
    return patterns;
}();

class PortableShuffle {
public:
    explicit PortableShuffle(const std::uint8_t* source) { std::memcpy(block_.data(), source, block_size); }

    void store_block(std::uint8_t* out, const Block& pattern) const {
        std::ranges::transform(pattern, out, [this](std::uint8_t index) { return block_[index]; });
    }

private:
    Block block_;
};

#ifdef AC3_HAS_AVX2_PATH
class VectorShuffle {
public:
    explicit VectorShuffle(const std::uint8_t* source)
        : block_(_mm_loadu_si128(reinterpret_cast<const __m128i*>(source))) {}

    [[gnu::target("avx2")]] void store_block(std::uint8_t* out, const Block& pattern) const {
        _mm_storeu_si128(reinterpret_cast<__m128i*>(out),
                         _mm_shuffle_epi8(block_, std::bit_cast<__m128i>(pattern)));
    }

private:
    __m128i block_;
};
#endif

template <class Shuffle>
void copy_match(std::uint8_t* out, std::size_t distance, std::size_t length) {
    const std::uint8_t* source = out - distance;
    const Shuffle first_block(source);
    first_block.store_block(out, repeat_patterns[0][std::min(distance, block_size)]);
    if (length <= block_size) [[likely]] {
        return;
    }
    if (distance <= block_size) {
        // Loading the blocks that were just stored would stall on each one.
        for (std::size_t i = 1; i < max_match_block_count; ++i) {
            first_block.store_block(out + i * block_size, repeat_patterns[i][distance]);
        }
        return;
    }
    std::memcpy(out + block_size, source + block_size, block_size);
    if (length > 2 * block_size) [[unlikely]] {
        for (std::size_t i = 2; i < max_match_block_count; ++i) {
            std::memcpy(out + i * block_size, source + i * block_size, block_size);
        }
    }
}

void copy_literals(std::uint8_t* out, const std::uint8_t* literals, std::size_t length) {
    std::memcpy(out, literals, block_size);
    if (length > block_size) [[unlikely]] {
        std::size_t offset = block_size;
        do {
            std::memcpy(out + offset, literals + offset, UlzSequences::literal_overread);
            offset += UlzSequences::literal_overread;
        } while (offset < length);
    }
}

template <class Shuffle>
void decode_streams(const UlzStreams& streams, std::uint8_t* out) {
    for (UlzSequenceReader reader(streams); !reader.is_done();) {
        const UlzSequences& sequences = reader.read_sequences();
        const std::uint8_t* literals = sequences.literals;
        for (std::size_t i = 0, count = sequences.count; i < count; ++i) {
            const std::size_t literal_length = sequences.literal_lengths[i];
            const std::size_t distance = sequences.distances[i];
            const std::size_t match_length = sequences.match_lengths[i];
            copy_literals(out, literals, literal_length);
            out += literal_length;
            literals += literal_length;
            copy_match<Shuffle>(out, distance, match_length);
            out += match_length;
        }
        out = std::ranges::copy(reader.read_trailing_literals(), out).out;
    }
}

#ifdef AC3_HAS_AVX2_PATH
/// `flatten` compiles the sequence reader for this target too, if it is in the same unity unit.
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] void decode_streams_avx2(const UlzStreams& streams,
                                                                        std::uint8_t* out) {
    decode_streams<VectorShuffle>(streams, out);
}
#endif

SharedBytes decompress_with(const UlzStreams& streams, decltype(decode_streams<PortableShuffle>)& decode) {

    const std::size_t size = streams.compression.decompressed_size;
    return SharedBytes::make_for_overwrite(size + output_padding,
                                           [&](MutableByteSpan buffer) { decode(streams, buffer.data()); })
        .get_slice(0, size);
}

} // namespace

SharedBytes decompress_ulz_portable(ByteSpan ulz) {
    return decompress_with(get_or_throw(split_ulz_streams(ulz)), decode_streams<PortableShuffle>);
}

SharedBytes decompress_ulz_streams(const UlzStreams& streams) {
#ifdef AC3_HAS_AVX2_PATH
    if (__builtin_cpu_supports("x86-64-v3")) {
        return decompress_with(streams, decode_streams_avx2);
    }
#endif
    return decompress_with(streams, decode_streams<PortableShuffle>);
}

SharedBytes decompress_ulz(ByteSpan ulz) {
    return decompress_ulz_streams(get_or_throw(split_ulz_streams(ulz)));
}

} // namespace ac3::archive
