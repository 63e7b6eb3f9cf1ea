#include "asset/wav.hpp"

#include <algorithm>

namespace ac3::asset {
namespace {

void append_riff_chunk(Bytes& out, std::string_view id, ByteSpan content) {
    append_bytes(out, as_bytes(id));
    append_le(out, static_cast<std::uint32_t>(content.size()));
    append_bytes(out, content);
}

Bytes make_wav_format_chunk(std::uint32_t sample_rate) {
    constexpr std::uint16_t pcm_format_tag = 1;
    constexpr std::uint16_t channel_count = 1;
    constexpr std::uint16_t sample_size = sizeof(std::int16_t);
    Bytes chunk;
    append_le(chunk, pcm_format_tag);
    append_le(chunk, channel_count);
    append_le(chunk, sample_rate);
    append_le(chunk, sample_rate * sample_size);
    append_le(chunk, sample_size);
    append_le<std::uint16_t>(chunk, 8 * sample_size);
    return chunk;
}

/// One endless forward loop. `last_index` is inclusive.
Bytes make_wav_sampler_chunk(std::uint32_t sample_rate, std::size_t first_index, std::size_t last_index) {
    constexpr std::uint32_t middle_c = 60;
    Bytes chunk(60);
    store_le(&chunk[8], 1'000'000'000 / sample_rate); // sample period in nanoseconds
    store_le(&chunk[12], middle_c);
    store_le<std::uint32_t>(&chunk[28], 1); // loop count
    store_le(&chunk[44], static_cast<std::uint32_t>(first_index));
    store_le(&chunk[48], static_cast<std::uint32_t>(last_index));
    return chunk;
}

} // namespace

Bytes write_wav(const AudioClip& clip) {
    const auto sample_rate = static_cast<std::uint32_t>(std::max(clip.sample_rate, 1));
    Bytes samples(clip.samples.size() * sizeof(std::int16_t));
    for (std::size_t i = 0; i < clip.samples.size(); ++i) {
        store_le(&samples[i * sizeof(std::int16_t)], clip.samples[i]);
    }
    Bytes content = to_bytes(as_bytes("WAVE"));
    append_riff_chunk(content, "fmt ", make_wav_format_chunk(sample_rate));
    append_riff_chunk(content, "data", samples);
    if (clip.loop_start && *clip.loop_start < clip.samples.size()) {
        append_riff_chunk(content, "smpl",
                          make_wav_sampler_chunk(sample_rate, *clip.loop_start, clip.samples.size() - 1));
    }
    Bytes file;
    append_riff_chunk(file, "RIFF", content);
    return file;
}

} // namespace ac3::asset
