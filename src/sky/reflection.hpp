#pragma once

#include "sky/frame_context.hpp"

namespace ac3::sky {

/// The sun's reflection on water: a wobbling ellipse at the sun's mirror image.
struct Reflection {
    /// The distance of the mirror image below the camera.
    double mirror_y = 0;
    double half_width = 0;
    // These are screen points.
    Vec2 centre{};
    /// The brightest point, which sways to either side of `centre`.
    Vec2 highlight{};
    std::array<Vec2, 16> rim{};
};

/// Empty if there is no reflection or it is off screen. For a single frustum only.
[[nodiscard]] std::optional<Reflection> compute_reflection(const FrameContext& context);
void draw_reflection(Painter& painter, const FrameContext& context, const Reflection& reflection);

} // namespace ac3::sky
