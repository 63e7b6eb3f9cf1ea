#pragma once

#include "sky/frame_context.hpp"

/// SkyMode::electrosphere: a tunnel that runs north and south through the camera, and four level grids.
namespace ac3::sky {

/// The projection distance of the tunnel, which pulsates.
[[nodiscard]] double compute_tunnel_distance(const FrameContext& context);
/// `ring` is from 0 to 24, and `index` from 0 to 19. Empty if the ring is too far behind the camera.
[[nodiscard]] std::optional<SkyVertex> compute_tunnel_vertex(const FrameContext& context, int ring,
                                                             int index);
/// `grid` is from 0 to 3, and `row` and `column` from 0 to 15.
[[nodiscard]] Vec3 compute_grid_position(const FrameContext& context, int grid, int row, int column);
void draw_electrosphere(Painter& painter, const FrameContext& context);
/// The result of Sky::get_feedback_level() in game frame `frame`.
[[nodiscard]] int compute_feedback_level(std::int64_t frame);

} // namespace ac3::sky
