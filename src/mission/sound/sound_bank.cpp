#include "mission/sound/sound_bank.hpp"

#include "psx/adpcm.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>
#include <cmath>

namespace ac3::mission {
namespace {

constexpr std::uint64_t sound_ram_size = std::uint64_t{512} << 10;
constexpr double spu_sample_rate = 44100;
constexpr int steps_per_semitone = 128;

constexpr std::size_t get_sound_data_offset(std::size_t sound_count) {
    return sizeof(record::SoundBankHeader) + sound_count * sizeof(record::SoundEntry);
}

/// Reads and checks everything but the samples, and returns their size.
std::size_t read_sound_directory(RecordReader& reader, SoundBank& bank) {
    const auto header = reader.read_record<record::SoundBankHeader>(0, "header");
    const std::size_t data_offset = get_sound_data_offset(header.sound_count);
    reader.require_condition(header.sound_count > 0, "soundCount is 0");
    reader.require_condition(header.data_offset * sizeof(std::uint32_t) == data_offset,
                             "dataOffset is not 3 + 5 x soundCount");
    reader.require_condition(reader.has_records<std::uint8_t>(data_offset, header.data_size),
                             "the samples extend past the end of the file");
    reader.require_condition(std::uint64_t{header.spu_address} + header.data_size <= sound_ram_size,
                             "the samples extend past the 512 KiB of sound RAM");
    if (reader.has_failed()) {
        return 0;
    }
    bank = {header.first_id, header.spu_address,
            reader.read_array<record::SoundEntry>(sizeof(header), header.sound_count, "sounds")};
    for (const record::SoundEntry& entry : bank.entries) {
        const std::uint32_t offset = entry.address - header.spu_address;
        reader.require_condition(offset < header.data_size && offset % psx::adpcm_block_size == 0,
                                 "a sound's address is not a block boundary within the samples");
    }
    return header.data_size;
}

bool follows_end_block(ByteSpan data, std::size_t offset) {
    return offset >= psx::adpcm_block_size &&
           psx::has_adpcm_end_flag(data.subspan(offset - psx::adpcm_block_size));
}

} // namespace

ParseResult<SoundBank> parse_sound_bank(ByteSpan bytes, ParseLog* log) {
    RecordReader reader(bytes, log);
    SoundBank bank;
    const std::size_t data_size = read_sound_directory(reader, bank);
    if (!reader.has_failed()) {
        bank.data = to_bytes(reader.read_payload(reader.get_position(), data_size, "samples",
                                                 "ADPCM in 16-byte blocks of 28 samples"));
        reader.read_payload(reader.get_position(), bytes.size() - reader.get_position(), "filler", "zeros");
        for (const record::SoundEntry& entry : bank.entries) {
            const std::size_t offset = entry.address - bank.spu_address;
            reader.expect_condition(offset == 0 || follows_end_block(bank.data, offset),
                                    "a sample does not follow a block with the end flag");
        }
        reader.expect_condition(follows_end_block(bank.data, data_size), "the last block has no end flag");
    }
    return reader.finish(std::move(bank));
}

Bytes write_sound_bank(const SoundBank& bank) {
    Bytes bytes;
    append_record(bytes, record::SoundBankHeader{
                             bank.first_id, static_cast<std::uint8_t>(bank.entries.size()),
                             static_cast<std::uint16_t>(get_sound_data_offset(bank.entries.size()) / 4),
                             bank.spu_address, static_cast<std::uint32_t>(bank.data.size())});
    append_records(bytes, bank.entries);
    append_bytes(bytes, bank.data);
    return bytes;
}

bool is_sound_bank(ByteSpan bytes) {
    if (bytes.size() < sizeof(record::SoundBankHeader) ||
        load_le<std::uint16_t>(&bytes[2]) * sizeof(std::uint32_t) != get_sound_data_offset(bytes[1])) {
        return false;
    }
    RecordReader reader(bytes, nullptr);
    SoundBank bank;
    read_sound_directory(reader, bank);
    return !reader.has_failed();
}

double get_sample_rate(const record::SoundEntry& entry) {
    // The base note's fraction raises the pitch, although its whole semitones lower it.
    const double semitones = (entry.note >> 8) - (entry.base_note >> 8) +
                             ((entry.note & 255) + (entry.base_note & 255)) / double{steps_per_semitone};
    return spu_sample_rate * std::exp2(semitones / 12);
}

std::vector<asset::AudioClip> decode_sounds(const SoundBank& bank) {
    std::vector<ByteSpan> samples;
    std::size_t sample_count = 0;
    for (const record::SoundEntry& entry : bank.entries) {
        samples.push_back(
            psx::get_adpcm_sample(ByteSpan(bank.data).subspan(entry.address - bank.spu_address)));
        sample_count += samples.back().size() / psx::adpcm_block_size * psx::adpcm_block_sample_count;
    }
    if (sample_count > max_sound_bank_sample_count) {
        throw LimitError("the sound bank decodes to {} samples; the limit is {}", sample_count,
                         max_sound_bank_sample_count);
    }
    std::vector<asset::AudioClip> clips;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        asset::AudioClip& clip = clips.emplace_back(psx::decode_adpcm(samples[i]));
        clip.name = std::to_string(bank.first_id + i);
        clip.sample_rate =
            static_cast<int>(std::lround(std::clamp(get_sample_rate(bank.entries[i]), 1.0, 1e9)));
    }
    return clips;
}

void add_sound(SoundBank& bank, const asset::AudioClip& clip) {
    constexpr int middle_c = 60;
    const auto steps = static_cast<int>(
        std::lround(12 * steps_per_semitone * std::log2(clip.sample_rate / spu_sample_rate)));
    const int fraction = steps & (steps_per_semitone - 1);
    const int semitones = (steps - fraction) / steps_per_semitone;
    bank.entries.push_back({.voice = 0xFF,
                            .volume_left = 0x3FFF,
                            .volume_right = 0x3FFF,
                            .note = middle_c << 8,
                            .base_note = static_cast<std::uint16_t>((middle_c - semitones) << 8 | fraction),
                            .adsr1 = 0x80FF,
                            .adsr2 = 0x5FC9,
                            .address = static_cast<std::uint32_t>(bank.spu_address + bank.data.size())});
    append_bytes(bank.data, psx::encode_adpcm(clip));
}

} // namespace ac3::mission
