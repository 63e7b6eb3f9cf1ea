#pragma once

#include <ac3/asset/asset.hpp>

namespace ac3::view {

/// Plays one clip at a time through SDL. The audio device is open only during playback.
class AudioPlayer {
public:
    AudioPlayer() = default;
    AudioPlayer(const AudioPlayer&) = delete;
    ~AudioPlayer() { stop_playback(); }

    /// Throws Error if no audio device can be opened.
    void start_playback(const asset::AudioClip& clip);
    void stop_playback();
    /// Call it every frame. Returns the index of the current sample, or nullopt once playback has ended. If
    /// `repeat` is set, a clip with a loop start continues there.
    [[nodiscard]] std::optional<std::size_t> update_playback(bool repeat);

private:
    void queue_samples(std::size_t first_sample);

    std::uint32_t device_ = 0;
    asset::AudioClip clip_;
    std::size_t total_queued_count_ = 0;
};

} // namespace ac3::view
