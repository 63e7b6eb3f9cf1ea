#pragma once

#include <ac3/asset/scene.hpp>
#include <ac3/io/image.hpp>

#include <variant>

namespace ac3::asset {

/// Mono 16-bit PCM.
struct AudioClip {
    /// Distinguishes the clips of one node, such as `88`.
    std::string name;
    int sample_rate = 0;
    std::vector<std::int16_t> samples;
    /// Index of the sample at which playback resumes after the last one. Unset for a clip that plays once.
    std::optional<std::size_t> loop_start;
};

/// The decoded content of a node. Text is UTF-8.
struct Asset {
    std::variant<io::AnyImage, Scene, std::vector<AudioClip>, std::string> content;
};

} // namespace ac3::asset
