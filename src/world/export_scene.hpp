#pragma once

#include "world/map.hpp"

namespace ac3::world {

/// Returns the tiles of `cells`, the units, the lights and a camera at the player's start, with the uploaded
/// palettes and without fog. If `layers` has a sky layer, `sky` surrounds the camera. `progress` is only
/// polled for cancellation.
[[nodiscard]] asset::Scene build_export_scene(const World& world, const sky::Sky& sky, CellRange cells,
                                              const sky::Layers& layers, const io::Progress& progress);

} // namespace ac3::world
