#pragma once

#include "sky/frame_context.hpp"

namespace ac3::sky {

/// Lists the missing files and textures, and the game features that are omitted or replaced by a fallback.
[[nodiscard]] std::vector<std::string> collect_mission_warnings(const MissionSkyData& data, const View& view);

} // namespace ac3::sky
