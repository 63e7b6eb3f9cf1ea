#pragma once

#include "sky/export.hpp"

namespace ac3::sky {

/// The radius of an exported sky, in metres.
inline constexpr double export_radius = 500;

/// The scene that export_gltf() writes. Each mesh has one instance, at the origin.
[[nodiscard]] asset::Scene build_export_scene(const Sky& sky, const View& view, int width,
                                              const io::Progress& progress);

} // namespace ac3::sky
