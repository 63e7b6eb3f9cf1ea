#pragma once

#include <ac3/archive/ulz.hpp>

#include <bit>

/// ULZ stream structures shared by the decoders and the encoder.
namespace ac3::archive {

inline constexpr std::size_t ulz_min_match_length = 3;

[[nodiscard]] constexpr std::size_t get_ulz_max_match_length(int distance_bits) {
    return (std::size_t{0xFFFF} >> distance_bits) + ulz_min_match_length;
}

/// The flags of one word, from bit 31 down.
struct FlagWord {
    int flag_count = 0;
    /// One set bit for each flag that selects a pair.
    std::uint32_t pair_mask = 0;
};

struct UlzStreams {
    io::CompressionLayer compression;
    ByteSpan flags;
    ByteSpan literals;
    ByteSpan pairs;

    /// In version 0, a zero word terminates the flag stream.
    [[nodiscard]] std::size_t count_flag_words() const;

    /// `index` must be less than count_flag_words().
    [[nodiscard]] FlagWord get_flag_word(std::size_t index) const {
        const auto word = load_le<std::uint32_t>(flags.data() + 4 * index);
        // In version 0, the lowest set bit is the stop bit.
        return compression.version != 0 ? FlagWord{32, ~word}
                                        : FlagWord{31 - std::countr_zero(word), ~(word | (word - 1))};
    }
};

[[nodiscard]] ParseResult<UlzStreams> split_ulz_streams(ByteSpan ulz);
/// The fallback of decompress_ulz() for CPUs without AVX2.
[[nodiscard]] SharedBytes decompress_ulz_portable(ByteSpan ulz);

/// Accumulates literals and pairs, and serialises them in the retail form.
class UlzBuilder {
public:
    UlzBuilder(int version, int distance_bits);

    void add_literal(std::uint8_t byte) {
        literals_.push_back(byte);
        add_flag(1);
        ++decompressed_size_;
    }

    void add_pair(std::size_t distance, std::size_t length) {
        pairs_.push_back(
            static_cast<std::uint16_t>((length - ulz_min_match_length) << distance_bits_ | (distance - 1)));
        add_flag(0);
        decompressed_size_ += length;
    }

    [[nodiscard]] Bytes finish();

    [[nodiscard]] static int get_flags_per_word(int version) { return version == 0 ? 31 : 32; }

private:
    void add_flag(std::uint32_t flag) {
        word_ |= flag << (31 - flag_count_);
        if (++flag_count_ == flags_per_word_) {
            flush_flag_word();
        }
    }
    void flush_flag_word();

    int version_;
    int distance_bits_;
    int flags_per_word_;
    Bytes flags_;
    Bytes literals_;
    std::vector<std::uint16_t> pairs_;
    std::uint32_t word_ = 0;
    int flag_count_ = 0;
    std::size_t decompressed_size_ = 0;
};

} // namespace ac3::archive
