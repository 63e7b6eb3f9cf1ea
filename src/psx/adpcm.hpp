#pragma once

#include <ac3/asset/asset.hpp>
#include <ac3/core/bytes.hpp>

/// The sample format of the console's sound processor (SPU).
namespace ac3::psx {

inline constexpr std::size_t adpcm_block_size = 16;
inline constexpr std::size_t adpcm_block_sample_count = 28;

/// `block` is one block of adpcm_block_size bytes.
[[nodiscard]] bool has_adpcm_end_flag(ByteSpan block);
/// Returns the prefix of `blocks` through the first block with the end flag, or all whole blocks.
[[nodiscard]] ByteSpan get_adpcm_sample(ByteSpan blocks);
/// Decodes get_adpcm_sample(blocks). Sets `samples` and `loop_start`; ADPCM stores no sample rate.
[[nodiscard]] asset::AudioClip decode_adpcm(ByteSpan blocks);
/// Pads the samples with silence to at least one whole block, and rounds `loop_start` down to a block.
[[nodiscard]] Bytes encode_adpcm(const asset::AudioClip& clip);

} // namespace ac3::psx
