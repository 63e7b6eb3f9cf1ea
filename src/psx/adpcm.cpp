#include "psx/adpcm.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace ac3::psx {
namespace {

constexpr std::uint8_t adpcm_end_flag = 1;
constexpr std::uint8_t adpcm_repeat_flag = 2;
constexpr std::uint8_t adpcm_loop_start_flag = 4;
constexpr int max_adpcm_shift = 12;
/// Weights of the previous two outputs, in 64ths.
constexpr std::array<std::array<int, 2>, 5> adpcm_filters{
    {{0, 0}, {60, 0}, {115, -52}, {98, -55}, {122, -60}}};

class AdpcmPredictor {
public:
    /// Each product is shifted separately; rounding their sum instead drifts from the console's output.
    [[nodiscard]] int predict_sample(std::size_t filter) const {
        return (previous_ * adpcm_filters[filter][0] >> 6) +
               (second_previous_ * adpcm_filters[filter][1] >> 6);
    }

    /// `nibble` is in [-8, 7].
    std::int16_t decode_nibble(int nibble, std::size_t filter, int shift) {
        const int sample = std::clamp((nibble * 4096 >> shift) + predict_sample(filter), -32768, 32767);
        second_previous_ = std::exchange(previous_, sample);
        return static_cast<std::int16_t>(sample);
    }

private:
    int previous_ = 0;
    int second_previous_ = 0;
};

struct AdpcmCandidate {
    std::array<std::uint8_t, adpcm_block_size> block{};
    AdpcmPredictor predictor;
    std::int64_t squared_error = 0;
};

/// Stops early once the error reaches `error_limit`.
AdpcmCandidate quantise_adpcm_block(std::span<const std::int16_t> samples, AdpcmPredictor predictor,
                                    std::size_t filter, int shift, std::int64_t error_limit) {
    AdpcmCandidate candidate{{static_cast<std::uint8_t>(filter << 4 | shift)}, predictor};
    const int step_bits = max_adpcm_shift - shift;
    for (std::size_t i = 0; i < samples.size() && candidate.squared_error < error_limit; ++i) {
        const int residual = samples[i] - candidate.predictor.predict_sample(filter);
        const int nibble = std::clamp((residual + (1 << step_bits >> 1)) >> step_bits, -8, 7);
        const std::int64_t error = samples[i] - candidate.predictor.decode_nibble(nibble, filter, shift);
        candidate.squared_error += error * error;
        candidate.block[2 + i / 2] |= (nibble & 15) << (i % 2 * 4);
    }
    return candidate;
}

AdpcmCandidate find_best_adpcm_block(std::span<const std::int16_t> samples, AdpcmPredictor predictor) {
    AdpcmCandidate best{.squared_error = std::numeric_limits<std::int64_t>::max()};
    for (std::size_t filter = 0; filter < adpcm_filters.size(); ++filter) {
        for (int shift = 0; shift <= max_adpcm_shift; ++shift) {
            const AdpcmCandidate candidate =
                quantise_adpcm_block(samples, predictor, filter, shift, best.squared_error);
            if (candidate.squared_error < best.squared_error) {
                best = candidate;
            }
        }
    }
    return best;
}

} // namespace

bool has_adpcm_end_flag(ByteSpan block) {
    return (block[1] & adpcm_end_flag) != 0;
}

ByteSpan get_adpcm_sample(ByteSpan blocks) {
    std::size_t size = 0;
    for (bool has_ended = false; !has_ended && size + adpcm_block_size <= blocks.size();
         size += adpcm_block_size) {
        has_ended = has_adpcm_end_flag(blocks.subspan(size));
    }
    return blocks.first(size);
}

asset::AudioClip decode_adpcm(ByteSpan blocks) {
    const ByteSpan sample = get_adpcm_sample(blocks);
    asset::AudioClip clip;
    clip.samples.reserve(sample.size() / adpcm_block_size * adpcm_block_sample_count);
    AdpcmPredictor predictor;
    std::size_t loop_start = 0;
    for (std::size_t offset = 0; offset < sample.size(); offset += adpcm_block_size) {
        const ByteSpan block = sample.subspan(offset, adpcm_block_size);
        // No retail sample has a filter above 4 or a shift above 12. The SPU reads such a shift as 9.
        const std::size_t filter = std::min<std::size_t>(block[0] >> 4, adpcm_filters.size() - 1);
        const int shift = (block[0] & 15) > max_adpcm_shift ? 9 : block[0] & 15;
        if ((block[1] & adpcm_loop_start_flag) != 0) {
            loop_start = clip.samples.size();
        }
        for (std::size_t i = 0; i < adpcm_block_sample_count; ++i) {
            const int unsigned_nibble = block[2 + i / 2] >> (i % 2 * 4) & 15;
            clip.samples.push_back(predictor.decode_nibble((unsigned_nibble ^ 8) - 8, filter, shift));
        }
        if (has_adpcm_end_flag(block) && (block[1] & adpcm_repeat_flag) != 0) {
            clip.loop_start = loop_start;
        }
    }
    return clip;
}

Bytes encode_adpcm(const asset::AudioClip& clip) {
    const std::size_t block_count =
        std::max<std::size_t>(1, divide_round_up(clip.samples.size(), adpcm_block_sample_count));
    std::vector<std::int16_t> samples = clip.samples;
    samples.resize(block_count * adpcm_block_sample_count);
    Bytes blocks;
    AdpcmPredictor predictor;
    for (std::size_t i = 0; i < block_count; ++i) {
        AdpcmCandidate best = find_best_adpcm_block(
            std::span(samples).subspan(i * adpcm_block_sample_count, adpcm_block_sample_count), predictor);
        predictor = best.predictor;
        if (clip.loop_start) {
            const bool starts_loop = i == *clip.loop_start / adpcm_block_sample_count;
            best.block[1] = adpcm_repeat_flag | (starts_loop ? adpcm_loop_start_flag : 0);
        }
        if (i + 1 == block_count) {
            best.block[1] |= adpcm_end_flag;
        }
        append_bytes(blocks, best.block);
    }
    return blocks;
}

} // namespace ac3::psx
