#include "demo/filler.hpp"

#include <ac3/archive/ulz.hpp>

#include <algorithm>

namespace ac3::demo {

Bytes generate_filler_data(std::string_view tag, std::size_t size, RandomGenerator& random) {
    constexpr std::size_t maximum_step = 32;
    Bytes data(size + tag.size() + maximum_step);
    std::ranges::copy(tag, data.begin());
    // Alternate 1 to 8 random literals with a match of 3 to 18 bytes.
    for (std::size_t offset = tag.size(); offset < size;) {
        const std::uint64_t bits = random.generate_bits();
        store_le(&data[offset], bits);
        offset += 1 + (bits >> 48 & 7);
        const std::size_t distance = std::min<std::size_t>(offset, 4 + (bits >> 51 & 0xFF) * 2);
        for (const std::size_t end = offset + 3 + (bits >> 60); offset < end; ++offset) {
            data[offset] = data[offset - distance];
        }
    }
    data.resize(size / 4 * 4);
    return data;
}

Bytes generate_filler_sound(std::size_t size, RandomGenerator& random) {
    constexpr std::size_t block_size = 16;
    constexpr std::uint16_t filter_and_shift = 0x0028;
    Bytes data(size / block_size * block_size);
    for (std::size_t offset = 0; offset < data.size(); offset += block_size) {
        store_le(&data[offset], random.generate_bits() << 16 | filter_and_shift);
        store_le(&data[offset + 8], random.generate_bits());
    }
    data.at(data.size() - block_size + 1) = 1;
    return data;
}

Bytes compress_with_random_options(ByteSpan data, RandomGenerator& random) {
    constexpr std::array distance_bit_counts{10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10,
                                             10, 11, 11, 11, 11, 11, 12, 12, 12, 12, 12, 12, 13, 13, 13};
    return archive::compress_ulz(data, {.version = random.generate_bool(52) ? 0 : 2,
                                        .distance_bits = random.choose_element(distance_bit_counts)});
}

} // namespace ac3::demo
