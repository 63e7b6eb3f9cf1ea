#pragma once

#include "sky/frame_context.hpp"

namespace ac3::sky {

/// Draws the cloud ring around the horizon.
void draw_ring(Painter& painter, const FrameContext& context);

/// A level quad of a cloud layer or of the sprite field.
struct CloudQuad {
    QuadState state;
    SkyQuad quad;
};

/// The game draws the clouds from this QuadState::sort_depth on before the sun and the terrain.
inline constexpr double far_cloud_sort_depth = 8 * 4094;

/// The visible quads of both layers and of the sprite field, from far to near.
[[nodiscard]] std::vector<CloudQuad> collect_clouds(const FrameContext& context);
void draw_clouds(Painter& painter, std::span<const CloudQuad> clouds);

} // namespace ac3::sky
