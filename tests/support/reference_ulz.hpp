#pragma once

#include <ac3/core/bytes.hpp>

/// Unoptimised ULZ codecs, independent of the library: reference implementations for tests and baselines
/// for benchmarks.
namespace ac3::test {

/// Decodes byte by byte without bounds checks. `ulz` must be valid and `out` must have the declared size.
void decode_ulz_reference(ByteSpan ulz, MutableByteSpan out);

/// Matches the game's decoder: version 0 ignores the declared size and stops at the zero flag word, and
/// matches are never truncated.
/// Throws std::out_of_range where the game would read outside the file or before the output.
[[nodiscard]] Bytes decode_ulz_strict(const Bytes& ulz);

/// Output conventions of the known ULZ encoders.
enum class UlzVariant {
    retail,
    /// Version 0 with its last stop bit left at bit 0, or version 2 without the zero word.
    fan,
};

struct ReferenceUlz {
    Bytes file;
    std::size_t size_before_padding = 0;
};

/// Greedy encoder: emits the longest match at each position, found with a hash chain.
[[nodiscard]] ReferenceUlz encode_ulz_reference(ByteSpan data, int version, int distance_bits,
                                                UlzVariant variant = UlzVariant::retail);

} // namespace ac3::test
