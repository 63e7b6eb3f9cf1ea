#include "demo/world/sounds.hpp"

#include "demo/world/faces.hpp"
#include "psx/adpcm.hpp"

namespace ac3::demo {
namespace {

constexpr int sound_sample_rate = 11025;

/// `phase` is in cycles.
double compute_sine(double phase) {
    return get_heading_direction(360 * phase).x;
}

/// Low-pass filtered white noise, whose level is roughly independent of the cutoff.
class FilteredNoise {
public:
    /// `cutoff` is from 0 to 1.
    double generate_sample(double cutoff) {
        level_ += cutoff * (random_.generate_real(-1, 1) - level_);
        return level_ * 0.5 / std::sqrt(cutoff);
    }

private:
    RandomGenerator random_{1};
    double level_ = 0;
};

/// Samples `waveform(progress)` for `progress` from 0 to 1. A whole number of cycles loops without a click.
asset::AudioClip synthesise_clip(std::size_t block_count, bool is_looping,
                                 const std::function<double(double)>& waveform) {
    asset::AudioClip clip{.sample_rate = sound_sample_rate};
    const std::size_t sample_count = block_count * psx::adpcm_block_sample_count;
    for (std::size_t i = 0; i < sample_count; ++i) {
        const double level = waveform(static_cast<double>(i) / static_cast<double>(sample_count));
        clip.samples.push_back(static_cast<std::int16_t>(24'000 * std::clamp(level, -1.0, 1.0)));
    }
    if (is_looping) {
        clip.loop_start = 0;
    }
    return clip;
}

double compute_decay(double progress) {
    return (1 - progress) * (1 - progress) * (1 - progress);
}

} // namespace

const mission::SoundBank& get_aircraft_sound_bank() {
    static const mission::SoundBank bank = [] {
        mission::SoundBank sounds{.first_id = 84, .spu_address = 0x3C000};
        FilteredNoise noise;
        add_sound(sounds, synthesise_clip(200, true, [&](double progress) {
                      return 0.6 * noise.generate_sample(0.15) + 0.1 * compute_sine(900 * progress) +
                             0.16 * compute_sine(56 * progress);
                  }));
        add_sound(sounds, synthesise_clip(200, true, [&](double progress) {
                      return noise.generate_sample(0.05) * (1.1 + 0.25 * compute_sine(9 * progress));
                  }));
        return sounds;
    }();
    return bank;
}

const mission::SoundBank& get_mission_sound_bank() {
    static const mission::SoundBank bank = [] {
        mission::SoundBank sounds{.first_id = 88, .spu_address = 0x43C90};
        FilteredNoise noise;
        add_sound(sounds, synthesise_clip(280, false, [](double progress) {
                      const double second_note = progress > 0.2 ? compute_decay((progress - 0.2) / 0.8) *
                                                                      compute_sine(705 * progress)
                                                                : 0;
                      return 0.5 * (compute_decay(progress) * compute_sine(470 * progress) + second_note);
                  }));
        add_sound(sounds, synthesise_clip(60, true, [](double progress) {
                      return progress < 0.6 ? 0.5 * compute_sine(180 * progress) : 0;
                  }));
        add_sound(sounds, synthesise_clip(300, false, [&](double progress) {
                      return noise.generate_sample(0.7 - 0.6 * progress) * std::min(12 * progress, 1.0) *
                             (1 - progress) * 1.6;
                  }));
        add_sound(sounds, synthesise_clip(400, false, [&](double progress) {
                      return compute_decay(progress) *
                             (2 * noise.generate_sample(0.02 + 0.3 * compute_decay(progress)) +
                              0.5 * compute_sine(60 * progress * (1 - progress / 3)));
                  }));
        return sounds;
    }();
    return bank;
}

} // namespace ac3::demo
