#include "gl/sky_canvas.hpp"

namespace ac3::view::gl {

const Texture& SkyCanvas::draw(Renderer& renderer, const sky::SkyPtr& sky, const sky::View& view,
                               bool is_dragging) {
    if (displayed_texture_ != nullptr && sky == sky_ && view == view_ &&
        (is_dragging || !has_approximate_feedback_)) {
        return *displayed_texture_;
    }
    displayed_texture_ = nullptr;
    if (sky != sky_) {
        console_renderer_ = {};
        history_.clear();
    }
    has_approximate_feedback_ = is_dragging && view.time == view_.time && sky->get_feedback_level(view) > 0;
    if (has_approximate_feedback_) {
        console_renderer_.reuse_last_frame(view);
        history_.reuse_last_frame(view);
    }
    if (view.style == sky::Style::console) {
        texture_ = Texture(console_renderer_.render(*sky, view), Filter::nearest);
        displayed_texture_ = &texture_;
    } else if (sky->get_feedback_level(view) > 0) {
        displayed_texture_ =
            &history_.draw(*sky, view, [&](const sky::View& frame_view, const Texture* previous_frame) {
                Texture frame(frame_view.width, frame_view.height);
                renderer.draw(sky::build_draw_list(*sky, frame_view), frame,
                              {previous_frame, sky->get_feedback_level(frame_view)});
                return frame;
            });
    } else {
        const render::DrawList list = sky::build_draw_list(*sky, view);
        if (view_.style == sky::Style::console || texture_.get_width() != list.width ||
            texture_.get_height() != list.height) {
            texture_ = Texture(list.width, list.height);
        }
        renderer.draw(list, texture_);
        displayed_texture_ = &texture_;
    }
    sky_ = sky;
    view_ = view;
    return *displayed_texture_;
}

} // namespace ac3::view::gl
