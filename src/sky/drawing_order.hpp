#pragma once

#include "sky/frame_context.hpp"

/// Assembles the parts of a mission's sky.
namespace ac3::sky {

/// Appends one frame to `list`, in the game's drawing order.
void draw_mission_frame(const MissionSkyData& data, const View& view, const WorldContext& world,
                        render::DrawList& list);
/// The parts that do not depend on the screen, each as it appears when the camera faces it.
[[nodiscard]] render::QuadList build_mission_geometry(const MissionSkyData& data, const View& view);

} // namespace ac3::sky
