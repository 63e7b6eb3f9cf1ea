#pragma once

#include <ac3/asset/scene.hpp>

namespace ac3::asset {

/// For a format whose vertex colours cannot brighten a texture. Gives each triangle with a tint above
/// `neutral_tint` a copy of its material whose texels are multiplied by 1.25, 1.5 or 2, and divides its tints
/// by that gain. This is exact unless a texel saturates, so each triangle takes the gain with the least
/// error.
[[nodiscard]] Scene bake_bright_tints(Scene scene);

} // namespace ac3::asset
