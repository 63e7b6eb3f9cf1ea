#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>

namespace ac3::demo {

/// SplitMix64's output function.
[[nodiscard]] constexpr std::uint64_t mix_bits(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/// A seeded generator with platform-independent output, which the standard distributions do not guarantee.
/// Call it at most once per expression outside braced initialisers: argument evaluation order is unspecified.
class RandomGenerator {
public:
    explicit RandomGenerator(std::uint64_t seed) : state_(mix_bits(seed)) {}

    /// Returns an independent generator for `stream_index`, so that output does not depend on generation
    /// order.
    [[nodiscard]] RandomGenerator fork_stream(std::uint64_t stream_index) const {
        return RandomGenerator(state_ ^ mix_bits(stream_index + 1));
    }

    [[nodiscard]] std::uint64_t generate_bits() { return mix_bits(state_ += 0x9E3779B97F4A7C15); }
    [[nodiscard]] std::size_t generate_index(std::size_t bound) {
        return (generate_bits() >> 32) * bound >> 32;
    }
    /// Both bounds are inclusive.
    [[nodiscard]] int generate_integer(int minimum, int maximum) {
        return minimum + static_cast<int>(generate_index(maximum - minimum + 1));
    }
    [[nodiscard]] double generate_real(double minimum, double maximum) {
        return minimum +
               (maximum - minimum) * static_cast<double>(generate_bits() >> 11) / (std::uint64_t{1} << 53);
    }
    [[nodiscard]] bool generate_bool(std::size_t probability_percent) {
        return generate_index(100) < probability_percent;
    }
    template <class Choices>
    [[nodiscard]] const auto& choose_element(const Choices& choices) {
        return choices[generate_index(std::size(choices))];
    }

private:
    std::uint64_t state_;
};

} // namespace ac3::demo
