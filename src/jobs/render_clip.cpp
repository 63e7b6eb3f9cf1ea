#include <ac3/jobs/render_clip.hpp>

#include "core/ordered_parallel.hpp"
#include "core/text.hpp"
#include "io/images/video.hpp"
#include "sky/frame_sequence.hpp"
#include <ac3/io/png.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ac3::jobs {
namespace {

std::string format_frame_name(std::size_t index) {
    return fmt::format("{:05}.png", index);
}

double get_validated_frame_rate(const ClipRequest& request, double maximum) {
    const double frame_rate = request.frame_rate.value_or(sky::get_frame_rate(request.view));
    const bool is_in_range = frame_rate >= min_clip_frame_rate && frame_rate <= maximum;
    if (!is_in_range) {
        throw UsageError("the frame rate of {} must be from {} to {}, not {}",
                         convert_path_to_utf8(request.output_path), min_clip_frame_rate, maximum, frame_rate);
    }
    return frame_rate;
}

std::size_t get_validated_frame_count(double duration, double frame_rate) {
    const double frame_count = std::max(std::round(duration * frame_rate), 1.0);
    const bool is_in_range = duration > 0 && frame_count <= max_clip_frame_count;
    if (!is_in_range) {
        throw UsageError("option 'duration' must be above 0 and at most {:g} seconds ({} frames), not {}",
                         max_clip_frame_count / frame_rate, max_clip_frame_count, duration);
    }
    return static_cast<std::size_t>(frame_count);
}

class ClipWriter {
public:
    ClipWriter(const sky::Sky& sky, const ClipRequest& request, double max_frame_rate, io::Progress& progress)
        : sky_(sky), first_view_(request.view),
          frame_rate_(get_validated_frame_rate(request, max_frame_rate)),
          frame_count_(get_validated_frame_count(request.duration, frame_rate_)), progress_(progress) {
        sky::check_view(first_view_);
        sky::check_view(get_view(frame_count_ - 1));
    }

    void write_images(const std::filesystem::path& path, const io::OutputPolicy& policy) const {
        io::OutputDirectory directory(path, policy);
        for (std::size_t index = 0; index < frame_count_; ++index) {
            directory.check_file(format_frame_name(index));
        }
        // A video editor would append the remaining frames to the new ones.
        if (std::error_code error; std::filesystem::exists(path / format_frame_name(frame_count_), error)) {
            throw Error(
                "{} contains {}, a frame of a longer clip; delete those frames, or choose another output",
                convert_path_to_utf8(path), format_frame_name(frame_count_));
        }
        render_frames([](const io::Image& frame) { return io::encode_png(frame); },
                      [&](std::size_t index, const Bytes& png) {
                          directory.write_file(format_frame_name(index), png);
                      });
        directory.commit();
    }

    void write_video(const std::filesystem::path& path, const io::VideoFormat& format,
                     const io::OutputPolicy& policy) {
        for (int* side : {&first_view_.width, &first_view_.height}) {
            *side = divide_round_up(*side, format.size_alignment) * format.size_alignment;
        }
        const auto write_frames = [&](const ByteSink& sink) {
            render_frames([](io::Image frame) { return frame; },
                          [&](std::size_t, const io::Image& frame) {
                              sink({reinterpret_cast<const std::uint8_t*>(frame.pixels.data()),
                                    frame.pixels.size() * sizeof(io::Rgba)});
                          });
        };
        io::OutputFiles files(policy);
        io::FileWriter file = files.create_file(path);
        io::encode_video(
            {format, measure_frame_size(sky_, first_view_), frame_rate_}, write_frames,
            [&](ByteSpan chunk) { file.write(chunk); }, progress_);
        file.close();
        files.commit();
    }

private:
    [[nodiscard]] sky::View get_view(std::size_t frame_index) const {
        return sky::advance_view(first_view_, static_cast<double>(frame_index) / frame_rate_);
    }

    /// Calls `convert(frame)` on any thread, and `consume(index, result)` in frame order.
    template <class Convert, class Consume>
    void render_frames(const Convert& convert, const Consume& consume) const {
        // Bounds the memory of the frames in flight. A larger frame uses all cores by itself.
        constexpr std::uint64_t window_pixel_count = 8 << 20;
        constexpr std::uint64_t max_window_size = 32;
        const bool has_feedback = sky_.get_feedback_level(first_view_) > 0;
        const std::size_t window_size =
            has_feedback ? 1
                         : std::clamp<std::uint64_t>(
                               window_pixel_count / Size{first_view_.width, first_view_.height}.get_area(), 1,
                               max_window_size);
        sky::FrameRenderer sequential_renderer;
        progress_.begin_stage("Rendering", frame_count_);
        produce_in_order(
            frame_count_, window_size,
            [&](std::size_t index) {
                progress_.throw_if_cancelled();
                return has_feedback ? convert(sequential_renderer.render(sky_, get_view(index)))
                                    : convert(sky::render(sky_, get_view(index)));
            },
            [&](std::size_t index, const auto& result) {
                consume(index, result);
                progress_.advance();
            });
    }

    const sky::Sky& sky_;
    sky::View first_view_;
    double frame_rate_;
    std::size_t frame_count_;
    io::Progress& progress_;
};

} // namespace

bool has_video_extension(const std::filesystem::path& path) {
    return io::find_video_format(path).has_value();
}

Size measure_frame_size(const sky::Sky& sky, const sky::View& view) {
    const std::optional<io::Image> image =
        view.style == sky::Style::console ? sky.render_native(view) : std::nullopt;
    return image ? Size{image->width, image->height} : sky::get_frame_size(view);
}

void render_clip(const sky::Sky& sky, const ClipRequest& request, const io::OutputPolicy& policy,
                 io::Progress& progress) {
    const std::filesystem::path& path = request.output_path;
    if (const std::optional<io::VideoFormat> format = io::find_video_format(path)) {
        ClipWriter(sky, request, std::min(format->max_frame_rate, max_clip_frame_rate), progress)
            .write_video(path, *format, policy);
    } else if (std::error_code error; !path.has_extension() || std::filesystem::is_directory(path, error)) {
        ClipWriter(sky, request, max_clip_frame_rate, progress).write_images(path, policy);
    } else {
        throw UsageError(
            "cannot write a clip to {0}: use one of the extensions {1}, or for numbered PNG files the "
            "name of a directory, without an extension or with a final /",
            convert_path_to_utf8(path),
            fmt::join(io::get_video_formats() | std::views::transform(&io::VideoFormat::extension), ", "));
    }
}

} // namespace ac3::jobs
