#pragma once

#include <ac3/core/bytes.hpp>
#include <ac3/io/progress.hpp>
#include <ac3/io/size.hpp>

#include <filesystem>
#include <optional>

/// Video encoding by the program `ffmpeg`.
namespace ac3::io {

struct VideoFormat {
    /// In lower case, with the dot.
    std::string_view extension;
    /// The width and height must be multiples of this.
    int size_alignment;
    double max_frame_rate;
    bool is_yuv;
    /// ffmpeg's output options, separated by spaces.
    std::string_view options;
};

[[nodiscard]] std::span<const VideoFormat> get_video_formats();
/// Selects a format by the extension of `path`, in any case.
[[nodiscard]] std::optional<VideoFormat> find_video_format(const std::filesystem::path& path);

struct VideoSettings {
    VideoFormat format;
    Size size;
    double frame_rate;
};

/// Encodes the RGBA pixels that `write_frames` produces, and passes the complete file to `sink`. Throws Error
/// if ffmpeg is missing or fails. `progress` is only polled for cancellation.
void encode_video(const VideoSettings& settings, const ByteProducer& write_frames, const ByteSink& sink,
                  const Progress& progress);

} // namespace ac3::io
