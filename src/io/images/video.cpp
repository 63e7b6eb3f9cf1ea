#include "io/images/video.hpp"

#include "core/text.hpp"
#include "io/files/process.hpp"
#include <ac3/io/input_file.hpp>
#include <ac3/io/output.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <ranges>

namespace ac3::io {
namespace {

/// Without an explicit matrix, ffmpeg converts by BT.601 and players convert back by BT.709.
constexpr std::string_view yuv_options =
    "-vf scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd,format=yuv420p -colorspace bt709 "
    "-color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

constexpr double unlimited_frame_rate = std::numeric_limits<double>::infinity();

constexpr std::array<VideoFormat, 3> video_formats{
    {{".mp4", 2, unlimited_frame_rate, true, "-c:v libx264 -preset fast -crf 16 -movflags +faststart"},
     {".webm", 1, unlimited_frame_rate, true, "-c:v libvpx-vp9 -b:v 0 -crf 20 -cpu-used 5 -row-mt 1"},
     // Each frame has its own palette, because ffmpeg would keep all frames in memory to compute a shared
     // one. Browsers lengthen delays below 20 ms to 100 ms.
     {".gif", 1, 50, false,
      "-vf "
      "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4"}}};

std::vector<std::string> make_ffmpeg_command(const VideoSettings& settings,
                                             const std::filesystem::path& output) {
    const std::string options =
        fmt::format("ffmpeg -loglevel error -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} "
                    "-i pipe:0 {} {}",
                    settings.size.width, settings.size.height, settings.frame_rate,
                    settings.format.is_yuv ? yuv_options : "", settings.format.options);
    auto command = split_text(options, " ") | std::ranges::to<std::vector<std::string>>();
    // The prefix keeps ffmpeg from reading the path as an option or as another protocol.
    command.push_back("file:" + convert_path_to_utf8(output));
    return command;
}

std::string describe_ffmpeg_failure(const ProcessExit& result) {
    // Later lines report only the consequences of the first.
    if (const std::vector<std::string_view> lines = split_text(result.stderr_text, "\r\n"); !lines.empty()) {
        return replace_control_characters(lines.front());
    }
    return result.signal != 0 ? fmt::format("it was terminated by signal {}", result.signal)
                              : "it exited without an error message";
}

} // namespace

std::span<const VideoFormat> get_video_formats() {
    return video_formats;
}

std::optional<VideoFormat> find_video_format(const std::filesystem::path& path) {
    const auto found = std::ranges::find(video_formats, to_lower(convert_path_to_utf8(path.extension())),
                                         &VideoFormat::extension);
    return found != video_formats.end() ? std::optional(*found) : std::nullopt;
}

void encode_video(const VideoSettings& settings, const ByteProducer& write_frames, const ByteSink& sink,
                  const Progress& progress) {
    // MP4 and WebM need a seekable output.
    const TemporaryDirectory directory;
    const std::filesystem::path path =
        directory.get_path() / fmt::format("video{}", settings.format.extension);
    const std::optional<ProcessExit> result = run_process(
        make_ffmpeg_command(settings, path), [&](std::string_view) { progress.throw_if_cancelled(); },
        write_frames);
    if (!result) {
        throw Error(
            "writing a {} file needs the program ffmpeg on PATH; install the package ffmpeg, or write "
            "numbered PNG files to a directory",
            settings.format.extension);
    }
    progress.throw_if_cancelled();
    if (!result->succeeded) {
        throw Error("ffmpeg cannot encode the {} file: {}", settings.format.extension,
                    describe_ffmpeg_failure(*result));
    }
    const RandomAccessPtr file = open_file(path);
    file->stream_range(0, file->size(), sink);
}

} // namespace ac3::io
