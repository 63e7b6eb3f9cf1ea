#pragma once

#include <ac3/asset/scene.hpp>

namespace ac3::asset {

/// A thin surface is often two single-sided faces in one plane, which occlude each other in a renderer that
/// does not cull back faces, such as a ray tracer. Returns `mesh` with each vertex of such a face moved by
/// `distance` along its normal.
[[nodiscard]] Mesh separate_back_to_back_faces(Mesh mesh, std::span<const Material> materials,
                                               double distance);

} // namespace ac3::asset
