#pragma once

#include "gl/renderer.hpp"
#include "sky/frame_sequence.hpp"

namespace ac3::view::gl {

/// Caches a rendered sky texture, and renders again only when the sky or the view changes.
class SkyCanvas {
public:
    SkyCanvas() = default;
    SkyCanvas(const SkyCanvas&) = delete;

    /// Style::console uses the software GPU at its native resolution, regardless of the size in `view`.
    /// While `is_dragging`, feedback comes from the frame drawn last, instead of up to 32 redrawn ones.
    const Texture& draw(Renderer& renderer, const sky::SkyPtr& sky, const sky::View& view,
                        bool is_dragging = false);

private:
    sky::SkyPtr sky_;
    sky::View view_;
    Texture texture_;
    sky::FrameRenderer console_renderer_;
    sky::FrameHistory<Texture> history_;
    /// Points to `texture_` or into `history_`.
    const Texture* displayed_texture_ = nullptr;
    /// Whether the displayed frame must be drawn again when the drag ends.
    bool has_approximate_feedback_ = false;
};

} // namespace ac3::view::gl
