#pragma once

#include "demo/scenes.hpp"
#include "mission/script/script.hpp"

namespace ac3::demo {

/// Positions the player at `scene.flight`, with aircraft, routes and, if the scene has terrain, ships and
/// landmarks. The radar sites are the targets, and site i applies tile patch i.
[[nodiscard]] mission::Script make_mission_script(const Scene& scene, RandomGenerator random);

inline constexpr std::size_t radar_site_count = 3;

} // namespace ac3::demo
