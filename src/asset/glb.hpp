#pragma once

#include <ac3/asset/scene.hpp>
#include <ac3/core/bytes.hpp>

namespace ac3::asset {

/// Serialises `scene` as binary glTF 2.0, in metres, with +X east, +Y up and -Z north. Throws UsageError as
/// check_scene() does.
///
/// Each instance is a node; instances of a mesh without triangles are omitted. glTF has no ambient light, no
/// additive or subtractive blending and no tint above neutral: ambient light becomes four directional lights,
/// a blended material is alpha-blended, and tints are clamped (see bake_bright_tints()).
[[nodiscard]] Bytes write_glb(const Scene& scene);

} // namespace ac3::asset
