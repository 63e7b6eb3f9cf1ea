#pragma once

#include "demo/procedural.hpp"

namespace ac3::demo {

/// Parameters of the cloud ring texture, each in [0, 1].
struct CloudCover {
    /// Scale factor for the cumulus towers.
    double tower_height = 0;
    /// Long horizontal streaks.
    double streak_intensity = 0;
    /// A continuous cloud bank along the horizon.
    double bank_intensity = 0;
};

/// The tall ring: a horizontally seamless 512 × 64 image, stored as two strips of 256 × 64.
[[nodiscard]] IntensityMap generate_ring_texture(const CloudCover& cloud_cover, RandomGenerator random);

/// Four near clouds of 64 × 32 in a row, and below them the same four at half size.
[[nodiscard]] IntensityMap generate_layer_texture(RandomGenerator random);

/// The 64 × 64 texture of town lights for the sprite field.
[[nodiscard]] IntensityMap generate_town_texture(RandomGenerator random);

} // namespace ac3::demo
