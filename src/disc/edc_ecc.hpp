#pragma once

#include <ac3/core/bytes.hpp>

namespace ac3::disc {

/// Size of a raw sector without its sync pattern: the parity input followed by the P and Q fields.
inline constexpr std::size_t ecc_span_size = 2340;

/// The fallback of compute_edc() for CPUs without carry-less multiplication.
[[nodiscard]] std::uint32_t compute_edc_portable(ByteSpan bytes);

void write_ecc(std::span<std::uint8_t, ecc_span_size> sector);

} // namespace ac3::disc
