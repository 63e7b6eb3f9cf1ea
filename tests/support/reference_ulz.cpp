#include "support/reference_ulz.hpp"

#include <algorithm>

namespace ac3::test {
namespace {

std::size_t load_u24(const std::uint8_t* bytes) {
    return load_le<std::uint32_t>(bytes) & 0xFFFFFF;
}

class HashChain {
public:
    HashChain(ByteSpan data, int distance_bits)
        : data_(data), window_(std::size_t{1} << distance_bits), max_length_((0xFFFF >> distance_bits) + 3),
          previous_(data.size()) {}

    /// Returns {length, distance}.
    [[nodiscard]] std::pair<std::size_t, std::size_t> find_longest_match(std::size_t position) const {
        const std::size_t limit = std::min(max_length_, data_.size() - position);
        std::pair<std::size_t, std::size_t> best{0, 0};
        for (int candidate = limit < 3 ? -1 : head_[compute_hash(position)];
             candidate >= 0 && position - candidate <= window_ && best.first < limit;
             candidate = previous_[candidate]) {
            std::size_t length = 0;
            while (length < limit && data_[candidate + length] == data_[position + length]) {
                ++length;
            }
            best = length > best.first ? std::pair(length, position - candidate) : best;
        }
        return best;
    }

    void insert_position(std::size_t position) {
        if (position + 3 <= data_.size()) {
            previous_[position] = std::exchange(head_[compute_hash(position)], static_cast<int>(position));
        }
    }

private:
    [[nodiscard]] std::uint32_t compute_hash(std::size_t position) const {
        return static_cast<std::uint32_t>(data_[position] << 16 | data_[position + 1] << 8 |
                                          data_[position + 2]) *
                   2654435761U >>
               17;
    }

    ByteSpan data_;
    std::size_t window_;
    std::size_t max_length_;
    std::vector<int> head_ = std::vector<int>(1 << 15, -1);
    std::vector<int> previous_;
};

Bytes encode_flag_words(const Bytes& flags, int version, UlzVariant variant) {
    const std::size_t flags_per_word = version == 0 ? 31 : 32;
    Bytes words;
    for (std::size_t first = 0; first < flags.size(); first += flags_per_word) {
        const std::size_t count = std::min(flags_per_word, flags.size() - first);
        std::uint32_t word = 0;
        for (std::size_t i = 0; i < count; ++i) {
            word |= std::uint32_t{flags[first + i]} << (31 - i);
        }
        append_le(words, word | (version != 0 ? 0 : variant == UlzVariant::fan ? 1 : 1U << (31 - count)));
    }
    return words;
}

} // namespace

void decode_ulz_reference(ByteSpan ulz, MutableByteSpan out) {
    const std::uint8_t* flags = &ulz[16];
    const std::uint8_t* literals = ulz.data() + load_u24(&ulz[8]);
    const std::uint8_t* pairs = ulz.data() + load_u24(&ulz[12]);
    const int distance_bits = ulz[11];
    const int flags_per_word = ulz[7] == 0 ? 31 : 32;
    std::uint32_t word = 0;
    int remaining_flags = 0;
    for (std::size_t position = 0; position < out.size(); word <<= 1, --remaining_flags) {
        if (remaining_flags == 0) {
            word = load_le<std::uint32_t>(flags);
            flags += 4;
            remaining_flags = flags_per_word;
        }
        if ((word >> 31) != 0) {
            out[position++] = *literals++;
            continue;
        }
        const unsigned pair = load_le<std::uint16_t>(pairs);
        pairs += 2;
        const std::size_t distance = (pair & ((1U << distance_bits) - 1)) + 1;
        for (const std::size_t end =
                 std::min<std::size_t>(position + (pair >> distance_bits) + 3, out.size());
             position < end; ++position) {
            out[position] = out[position - distance];
        }
    }
}

Bytes decode_ulz_strict(const Bytes& ulz) {
    const auto read_integer = [&](std::size_t position, std::size_t size) {
        std::uint32_t value = 0;
        for (std::size_t i = 0; i < size; ++i) {
            value |= std::uint32_t{ulz.at(position + i)} << (8 * i);
        }
        return value;
    };
    const bool is_size_terminated = ulz.at(7) != 0;
    const int distance_bits = ulz.at(11);
    std::size_t literal = read_integer(8, 3);
    std::size_t pair = read_integer(12, 3);
    Bytes out;
    for (std::size_t flags = 16;
         is_size_terminated ? out.size() < read_integer(4, 3) : read_integer(flags, 4) != 0; flags += 4) {
        std::uint32_t word = read_integer(flags, 4);
        for (int used_flags = 0;
             is_size_terminated ? used_flags < 32 && out.size() < read_integer(4, 3) : word != 0x80000000;
             ++used_flags, word <<= 1) {
            if ((word >> 31) != 0) {
                out.push_back(ulz.at(literal++));
                continue;
            }
            const std::uint32_t code = read_integer(pair, 2);
            pair += 2;
            for (std::uint32_t i = 0; i < (code >> distance_bits) + 3; ++i) {
                out.push_back(out.at(out.size() - (code & ((1U << distance_bits) - 1)) - 1));
            }
        }
    }
    return out;
}

ReferenceUlz encode_ulz_reference(ByteSpan data, int version, int distance_bits, UlzVariant variant) {
    HashChain chain(data, distance_bits);
    Bytes flags;
    Bytes literals;
    Bytes pairs;
    for (std::size_t position = 0; position < data.size();) {
        const auto [length, distance] = chain.find_longest_match(position);
        flags.push_back(length < 3 ? 1 : 0);
        if (length < 3) {
            literals.push_back(data[position]);
        } else {
            append_le(pairs, static_cast<std::uint16_t>((length - 3) << distance_bits | (distance - 1)));
        }
        for (const std::size_t end = position + (length < 3 ? 1 : length); position < end; ++position) {
            chain.insert_position(position);
        }
    }
    Bytes words = encode_flag_words(flags, version, variant);
    words.resize(words.size() + (version == 0 || variant == UlzVariant::retail ? 4 : 0));
    ReferenceUlz result{to_bytes(as_bytes("Ulz\x1A")), 16 + words.size() + literals.size() + pairs.size()};
    pad_to_multiple(literals, 4);
    pad_to_multiple(pairs, 4);
    append_le(result.file, static_cast<std::uint32_t>(data.size() | version << 24));
    append_le(result.file, static_cast<std::uint32_t>((16 + words.size()) | distance_bits << 24));
    append_le(result.file, static_cast<std::uint32_t>(16 + words.size() + literals.size()));
    for (const Bytes* stream : {&words, &literals, &pairs}) {
        append_bytes(result.file, *stream);
    }
    return result;
}

} // namespace ac3::test
