#pragma once

#include "demo/procedural.hpp"

/// The opaque textures of the underground, space and Electrosphere skies.
namespace ac3::demo {

/// Both are 64 × 64, tile seamlessly, and have no transparent texel.
[[nodiscard]] IntensityMap generate_ceiling_texture(RandomGenerator random);
[[nodiscard]] IntensityMap generate_tunnel_texture();

/// An 8 bpp TIM with the four pages of the planet's map, at the game's position in VRAM.
[[nodiscard]] Bytes make_planet_tim(RandomGenerator random);

} // namespace ac3::demo
