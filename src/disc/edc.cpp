#include "disc/edc_ecc.hpp"

#include "disc/sector.hpp"

#include <array>
#include <bit>

#if defined(__x86_64__) && defined(__GNUC__)
#include <immintrin.h>
#define AC3_HAS_CLMUL_PATH 1
#endif

namespace ac3::disc {
namespace {

/// Multiplies `remainder` by x modulo the EDC polynomial. Bits are reflected: bit 31 is the constant term.
constexpr std::uint32_t multiply_by_x(std::uint32_t remainder) {
    return (remainder >> 1) ^ ((remainder & 1) * 0xD8018001U);
}

constexpr std::size_t edc_stride = 16;

/// Slicing-by-16 CRC: table `n` is the remainder of a byte followed by `n` zero bytes, so the lookups within
/// one stride have no dependency chain.
constexpr auto edc_tables = [] {
    std::array<std::array<std::uint32_t, 256>, edc_stride> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t remainder = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit) {
                remainder = multiply_by_x(remainder);
            }
            table[byte] = remainder;
        }
    }
    return tables;
}();

std::uint32_t update_edc(std::uint32_t remainder, ByteSpan bytes) {
    for (; bytes.size() >= edc_stride; bytes = bytes.subspan(edc_stride)) {
        std::uint32_t next = 0;
        for (std::size_t i = 4; i < edc_stride; ++i) {
            next ^= edc_tables[edc_stride - 1 - i][bytes[i]];
        }
        remainder ^= load_le<std::uint32_t>(bytes.data());
        for (std::size_t i = 0; i < 4; ++i) {
            next ^= edc_tables[edc_stride - 1 - i][(remainder >> (8 * i)) & 0xFF];
        }
        remainder = next;
    }
    for (const std::uint8_t byte : bytes) {
        remainder = (remainder >> 8) ^ edc_tables[0][(remainder ^ byte) & 0xFF];
    }
    return remainder;
}

#ifdef AC3_HAS_CLMUL_PATH
/// Four independent 16-byte accumulators hide the latency of PCLMULQDQ.
constexpr std::size_t fold_stride = 4 * sizeof(__m128i);

/// Returns x to the power of `exponent` modulo the polynomial, aligned for a reflected 64-bit multiplication.
consteval std::int64_t compute_fold_factor(std::size_t exponent) {
    std::uint32_t remainder = 1U << 31;
    for (std::size_t i = 0; i < exponent; ++i) {
        remainder = multiply_by_x(remainder);
    }
    return std::int64_t{remainder} << 1;
}

/// The factors that move the low and high half of a block forward by `Distance` bytes.
template <std::size_t Distance>
__m128i get_fold_factors() {
    return _mm_set_epi64x(compute_fold_factor(8 * Distance - 32), compute_fold_factor(8 * Distance + 32));
}

/// Returns `target` plus a value that is congruent to `block` followed by `Distance` zero bytes.
template <std::size_t Distance>
[[gnu::target("pclmul")]] __m128i fold_block(__m128i block, __m128i target) {
    const __m128i factors = get_fold_factors<Distance>();
    return _mm_clmulepi64_si128(block, factors, 0x00) ^ _mm_clmulepi64_si128(block, factors, 0x11) ^ target;
}

using FoldedBytes = std::array<std::uint8_t, fold_stride>;

__m128i load_block(ByteSpan bytes, std::size_t index) {
    return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes.data()) + index);
}

/// Returns bytes with the same EDC as `bytes`, whose size is a positive multiple of fold_stride.
[[gnu::target("pclmul")]] FoldedBytes fold_strides(ByteSpan bytes) {
    __m128i sums[]{load_block(bytes, 0), load_block(bytes, 1), load_block(bytes, 2),
                   load_block(bytes, 3)}; // NOLINT(*-c-arrays)
    while (!(bytes = bytes.subspan(fold_stride)).empty()) {
#pragma GCC unroll 4
        for (std::size_t i = 0; i < std::size(sums); ++i) {
            sums[i] = fold_block<fold_stride>(sums[i], load_block(bytes, i));
        }
    }
    return std::bit_cast<FoldedBytes>(sums);
}

/// As fold_strides(), with two blocks for each instruction.
[[gnu::target("avx2,vpclmulqdq")]] FoldedBytes fold_strides_avx2(ByteSpan bytes) {
    const __m256i factors = _mm256_broadcastsi128_si256(get_fold_factors<fold_stride>());
    const auto* input = reinterpret_cast<const __m256i*>(bytes.data());
    __m256i sums[]{_mm256_loadu_si256(input), _mm256_loadu_si256(input + 1)}; // NOLINT(*-c-arrays)
    for (std::size_t stride = 1; stride < bytes.size() / fold_stride; ++stride) {
#pragma GCC unroll 2
        for (std::size_t i = 0; i < std::size(sums); ++i) {
            sums[i] = _mm256_clmulepi64_epi128(sums[i], factors, 0x00) ^
                      _mm256_loadu_si256(input + 2 * stride + i) ^
                      _mm256_clmulepi64_epi128(sums[i], factors, 0x11);
        }
    }
    return std::bit_cast<FoldedBytes>(sums);
}

/// `bytes` must hold at least fold_stride bytes.
[[gnu::target("pclmul")]] std::uint32_t compute_edc_clmul(ByteSpan bytes, bool uses_avx2) {
    const ByteSpan strides = bytes.first(bytes.size() / fold_stride * fold_stride);
    const FoldedBytes folded = uses_avx2 ? fold_strides_avx2(strides) : fold_strides(strides);
    __m128i sum = fold_block<16>(load_block(folded, 2), load_block(folded, 3));
    sum = fold_block<48>(load_block(folded, 0), fold_block<32>(load_block(folded, 1), sum));
    return update_edc(update_edc(0, std::bit_cast<std::array<std::uint8_t, sizeof sum>>(sum)),
                      bytes.subspan(strides.size()));
}
#endif

} // namespace

EdcMethod get_fastest_edc_method() {
#ifdef AC3_HAS_CLMUL_PATH
    if (__builtin_cpu_supports("pclmul")) {
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("vpclmulqdq") ? EdcMethod::clmul_avx2
                                                                                      : EdcMethod::clmul;
    }
#endif
    return EdcMethod::portable;
}

std::uint32_t compute_edc(ByteSpan bytes, [[maybe_unused]] EdcMethod method) {
#ifdef AC3_HAS_CLMUL_PATH
    if (method != EdcMethod::portable && bytes.size() >= fold_stride) {
        return compute_edc_clmul(bytes, method == EdcMethod::clmul_avx2);
    }
#endif
    return update_edc(0, bytes);
}

std::uint32_t compute_edc(ByteSpan bytes) {
    return compute_edc(bytes, get_fastest_edc_method());
}

} // namespace ac3::disc
