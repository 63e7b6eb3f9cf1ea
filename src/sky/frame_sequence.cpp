#include "sky/frame_sequence.hpp"

#include "render/feedback.hpp"

namespace ac3::sky {

bool is_continuation(const View& previous, View next) {
    const bool is_later = next.time > previous.time;
    next.time = previous.time;
    next.camera = previous.camera;
    next.motion = previous.motion;
    return is_later && next == previous;
}

double get_frame_time(const View& view) {
    return view.style == Style::console ? static_cast<double>(get_frame_number(view))
                                        : view.time * get_frame_rate(view);
}

std::vector<View> list_feedback_views(const Sky& sky, const View& view) {
    constexpr int max_frame_count = 32;
    // Truncation can preserve a difference of one level in Style::console, however small its weight is.
    const double min_weight = view.style == Style::console ? 0 : 0.5 / 255;
    std::vector<View> views;
    double weight = sky.get_feedback_level(view) / asset::neutral_tint.x;
    for (int age = 1; age <= max_frame_count && weight > min_weight; ++age) {
        const View earlier = advance_view(view, -1.0 * age / get_frame_rate(view));
        const render::Camera& camera = earlier.camera;
        if (std::max({-earlier.time, std::abs(camera.heading), std::abs(camera.east), std::abs(camera.north),
                      std::abs(camera.altitude)}) > max_coordinate) {
            break;
        }
        views.push_back(earlier);
        weight *= sky.get_feedback_level(earlier) / asset::neutral_tint.x;
    }
    return views;
}

io::Image& FrameRenderer::render(const Sky& sky, const View& view) {
    check_view(view);
    return history_.draw(sky, view, [&](const View& frame_view, const io::Image* previous_frame) {
        const bool is_console = frame_view.style == Style::console;
        if (std::optional<io::Image> native = is_console ? sky.render_native(frame_view) : std::nullopt) {
            return std::move(*native);
        }
        io::Image frame = (is_console ? render::rasterise_with_psx_gpu
                                      : render::draw_smooth)(build_draw_list(sky, frame_view));
        (is_console ? render::apply_console_feedback : render::apply_smooth_feedback)(
            frame, previous_frame, sky.get_feedback_level(frame_view));
        return frame;
    });
}

} // namespace ac3::sky
