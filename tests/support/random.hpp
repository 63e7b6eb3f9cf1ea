#pragma once

#include <ac3/core/bytes.hpp>

#include <random>

namespace ac3::test {

/// Seeded generator for property tests. The sequence is identical across standard libraries.
class Random {
public:
    explicit Random(std::uint32_t seed) : engine_(seed) {}

    /// Returns a value in [0, `bound`).
    [[nodiscard]] std::size_t generate_below(std::size_t bound) { return engine_() % bound; }
    [[nodiscard]] Bytes generate_bytes(std::size_t size);
    /// Returns a mix of random literals, runs and back-references.
    [[nodiscard]] Bytes generate_compressible_bytes(std::size_t size);
    /// Returns `bytes` with 1 to 4 bytes overwritten, biased to the first 64 (headers). Truncates 1 result
    /// in 5.
    [[nodiscard]] Bytes mutate_bytes(ByteSpan bytes);

private:
    std::mt19937 engine_;
};

} // namespace ac3::test
