#pragma once

#include "demo/procedural.hpp"

namespace ac3::demo {

/// Both are 32 × 32.
[[nodiscard]] IntensityMap generate_sun_texture();
[[nodiscard]] IntensityMap generate_moon_texture(RandomGenerator random);

/// The top left 32 × 32 quadrant of the sun's glow. `ray_strength` is in [0, 1].
[[nodiscard]] IntensityMap generate_ray_texture(double ray_strength, RandomGenerator random);

/// A 256 × 256 texture page with the four lens flare sprites and the snowflake at the game's texture
/// coordinates.
[[nodiscard]] IntensityMap generate_ghost_page();

/// 64 × 64.
[[nodiscard]] IntensityMap generate_speed_streak_texture();

} // namespace ac3::demo
