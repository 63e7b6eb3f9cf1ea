#include "support/random.hpp"

#include <algorithm>
#include <array>

namespace ac3::test {

Bytes Random::generate_bytes(std::size_t size) {
    Bytes bytes(size);
    std::ranges::generate(bytes, [this] { return static_cast<std::uint8_t>(engine_()); });
    return bytes;
}

Bytes Random::generate_compressible_bytes(std::size_t size) {
    Bytes bytes = generate_bytes(1);
    while (bytes.size() < size) {
        append_bytes(bytes, generate_bytes(generate_below(12)));
        const std::size_t max_distance = generate_below(2) == 0 ? 20 : 9000;
        const std::size_t distance = 1 + generate_below(std::min(bytes.size(), max_distance));
        for (std::size_t remaining = generate_below(generate_below(8) == 0 ? 200 : 20); remaining > 0;
             --remaining) {
            bytes.push_back(bytes[bytes.size() - distance]);
        }
    }
    bytes.resize(size);
    return bytes;
}

Bytes Random::mutate_bytes(ByteSpan bytes) {
    constexpr std::array<std::uint8_t, 4> boundary_values{0x00, 0x7F, 0x80, 0xFF};
    Bytes result(bytes.begin(), bytes.end());
    for (std::size_t mutation_count = 1 + generate_below(4); mutation_count > 0 && !result.empty();
         --mutation_count) {
        const std::size_t index_limit =
            generate_below(2) == 0 ? std::min<std::size_t>(64, result.size()) : result.size();
        const std::size_t index = generate_below(index_limit);
        result[index] = generate_below(2) == 0 ? boundary_values.at(generate_below(boundary_values.size()))
                                               : generate_bytes(1)[0];
    }
    if (generate_below(5) == 0) {
        result.resize(generate_below(result.size() + 1));
    }
    return result;
}

} // namespace ac3::test
