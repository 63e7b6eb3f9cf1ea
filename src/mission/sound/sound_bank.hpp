#pragma once

#include "mission/records/record_io.hpp"

#include <ac3/asset/asset.hpp>

namespace ac3::mission {

/// Entries may share samples, so a bank can decode to far more than its size. No retail bank has a tenth of
/// this.
inline constexpr std::size_t max_sound_bank_sample_count = std::size_t{32} << 20;

/// In a parsed bank, every entry's address is a block boundary within `data`.
struct SoundBank {
    /// The id of entry 0.
    std::uint8_t first_id = 0;
    std::uint32_t spu_address = 0;
    std::vector<record::SoundEntry> entries;
    /// ADPCM blocks.
    Bytes data;
};

[[nodiscard]] ParseResult<SoundBank> parse_sound_bank(ByteSpan bytes, ParseLog* log = nullptr);
[[nodiscard]] Bytes write_sound_bank(const SoundBank& bank);
/// Tests the header and the entries without copying the samples.
[[nodiscard]] bool is_sound_bank(ByteSpan bytes);

/// In Hz.
[[nodiscard]] double get_sample_rate(const record::SoundEntry& entry);
/// Returns one clip for each entry, named by its sound id. Throws LimitError if they would exceed
/// max_sound_bank_sample_count.
[[nodiscard]] std::vector<asset::AudioClip> decode_sounds(const SoundBank& bank);
/// Encodes `clip` and appends its entry. The sample rate is rounded to 1/128 semitone.
void add_sound(SoundBank& bank, const asset::AudioClip& clip);

} // namespace ac3::mission
