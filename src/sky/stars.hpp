#pragma once

#include "sky/frame_context.hpp"

namespace ac3::sky {

/// Omits the stars that are more than `max_dip` radians below the horizontal, if it is set.
void draw_stars(Painter& painter, const FrameContext& context, std::optional<double> max_dip = {});

} // namespace ac3::sky
