#include "inspect/audio_player.hpp"

#include <ac3/core/error.hpp>

#include <SDL.h>

namespace ac3::view {

void AudioPlayer::start_playback(const asset::AudioClip& clip) {
    stop_playback();
    const SDL_AudioSpec specification{
        .freq = clip.sample_rate, .format = AUDIO_S16SYS, .channels = 1, .samples = 512};
    if (SDL_WasInit(SDL_INIT_AUDIO) != 0 || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        device_ = SDL_OpenAudioDevice(nullptr, 0, &specification, nullptr, 0);
    }
    if (device_ == 0) {
        throw Error("cannot open an audio device at {} Hz: {}", clip.sample_rate, SDL_GetError());
    }
    clip_ = clip;
    total_queued_count_ = 0;
    queue_samples(0);
    SDL_PauseAudioDevice(device_, 0);
}

void AudioPlayer::stop_playback() {
    if (device_ != 0) {
        SDL_CloseAudioDevice(std::exchange(device_, 0));
    }
}

std::optional<std::size_t> AudioPlayer::update_playback(bool repeat) {
    if (device_ == 0) {
        return std::nullopt;
    }
    const auto get_pending_count = [&] { return SDL_GetQueuedAudioSize(device_) / sizeof(std::int16_t); };
    const std::size_t sample_count = clip_.samples.size();
    const std::size_t loop_start = clip_.loop_start.value_or(sample_count);
    if (repeat && loop_start < sample_count) {
        // A quarter of a second outlasts a slow frame.
        for (std::size_t count = get_pending_count(); std::cmp_less(count, clip_.sample_rate / 4);
             count += sample_count - loop_start) {
            queue_samples(loop_start);
        }
    }
    const std::size_t pending_count = get_pending_count();
    if (pending_count == 0) {
        stop_playback();
        return std::nullopt;
    }
    const std::size_t played_count = total_queued_count_ - pending_count;
    return played_count < sample_count
               ? played_count
               : loop_start + (played_count - sample_count) % (sample_count - loop_start);
}

void AudioPlayer::queue_samples(std::size_t first_sample) {
    const auto samples = std::span(clip_.samples).subspan(first_sample);
    if (SDL_QueueAudio(device_, samples.data(), static_cast<std::uint32_t>(samples.size_bytes())) == 0) {
        total_queued_count_ += samples.size();
    }
}

} // namespace ac3::view
