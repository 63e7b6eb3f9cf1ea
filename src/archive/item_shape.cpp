#include "archive/item_shape.hpp"

#include "archive/ulz_stream.hpp"

#include <array>

namespace ac3::archive {
namespace {

/// A container's slot count and first offset.
using ItemPrefix = std::array<std::uint8_t, 8>;

/// Returns nullopt unless the first flag word yields a whole prefix.
std::optional<ItemPrefix> decode_item_prefix(UlzStreams streams) {
    ItemPrefix prefix{};
    if (streams.compression.decompressed_size < prefix.size() ||
        streams.flags.size() < sizeof(std::uint32_t)) {
        return std::nullopt;
    }
    const FlagWord flags = streams.get_flag_word(0);
    const int distance_bits = streams.compression.distance_bits;
    std::size_t size = 0;
    for (int flag = 0; flag < flags.flag_count && size < prefix.size(); ++flag) {
        const bool is_pair = (flags.pair_mask >> (31 - flag) & 1) != 0;
        if (is_pair ? streams.pairs.size() < sizeof(std::uint16_t) : streams.literals.empty()) {
            return std::nullopt;
        }
        if (!is_pair) {
            prefix[size++] = streams.literals.front();
            streams.literals = streams.literals.subspan(1);
            continue;
        }
        const std::size_t pair = load_le<std::uint16_t>(streams.pairs.data());
        streams.pairs = streams.pairs.subspan(sizeof(std::uint16_t));
        const std::size_t distance = (pair & ((std::size_t{1} << distance_bits) - 1)) + 1;
        if (distance > size) {
            return std::nullopt;
        }
        for (const std::size_t end = size + (pair >> distance_bits) + ulz_min_match_length;
             size < end && size < prefix.size(); ++size) {
            prefix[size] = prefix[size - distance];
        }
    }
    return size == prefix.size() ? std::optional(prefix) : std::nullopt;
}

} // namespace

std::optional<ItemShape> peek_item_shape(ByteSpan stored) {
    if (!is_ulz(stored)) {
        return std::nullopt;
    }
    const ParseResult<UlzStreams> streams = split_ulz_streams(stored);
    const std::optional<ItemPrefix> prefix = streams ? decode_item_prefix(*streams) : std::nullopt;
    if (!prefix || is_ulz(*prefix)) {
        return std::nullopt;
    }
    const std::size_t size = streams->compression.decompressed_size;
    const std::uint64_t slot_count = load_le<std::uint32_t>(prefix->data());
    const std::uint64_t first_offset = load_le<std::uint32_t>(prefix->data() + sizeof(std::uint32_t));
    const bool is_container =
        first_offset == sizeof(std::uint32_t) * (1 + slot_count) && first_offset <= size;
    return ItemShape{size, is_container ? static_cast<std::size_t>(slot_count) : 0};
}

} // namespace ac3::archive
