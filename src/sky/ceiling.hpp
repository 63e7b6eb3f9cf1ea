#pragma once

#include "sky/frame_context.hpp"

/// The ceiling of SkyMode::underground: a grid of textured cells at a fixed position in the world.
namespace ac3::sky {

/// From 0 to 15, for the grid vertex at `column` and `row`.
[[nodiscard]] int get_ceiling_shade(int column, int row);
void draw_ceiling(Painter& painter, const FrameContext& context);

} // namespace ac3::sky
