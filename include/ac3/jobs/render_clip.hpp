#pragma once

#include <ac3/io/output.hpp>
#include <ac3/io/progress.hpp>
#include <ac3/sky/sky.hpp>

namespace ac3::jobs {

inline constexpr double min_clip_frame_rate = 1;
inline constexpr double max_clip_frame_rate = 240;
/// Frame numbers have five digits.
inline constexpr std::size_t max_clip_frame_count = 100000;

struct ClipRequest {
    /// The first frame. Its View::motion moves the camera for the others.
    sky::View view;
    /// In seconds.
    double duration = 0;
    /// Frames per second. Defaults to the game's.
    std::optional<double> frame_rate;
    /// A video file if has_video_extension(). Otherwise a directory, for `00000.png`, `00001.png` and so on.
    std::filesystem::path output_path;
};

/// True for `.mp4`, `.webm` and `.gif`, in any case.
[[nodiscard]] bool has_video_extension(const std::filesystem::path& path);

/// The size of sky::render()'s result. Unlike sky::get_frame_size(), it includes Sky::render_native().
[[nodiscard]] Size measure_frame_size(const sky::Sky& sky, const sky::View& view);

/// Writes the output atomically. Throws UsageError for an out-of-range request or an unknown extension.
///
/// A video is encoded by `ffmpeg` from PATH, and the caller must ignore SIGPIPE. MP4 needs an even width and
/// height, so odd ones are rounded up.
void render_clip(const sky::Sky& sky, const ClipRequest& request, const io::OutputPolicy& policy,
                 io::Progress& progress);

} // namespace ac3::jobs
