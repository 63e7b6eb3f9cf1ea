#pragma once

#include <ac3/io/image.hpp>

namespace ac3::sky {

/// How to enlarge a round sprite without the steps of its texel grid.
struct TextureSmoothing {
    /// The direction in which the sprite's edges run.
    enum class Direction { circular, radial };

    Direction direction = Direction::circular;
    /// The image is the sprite's top left quadrant, so the centre is its bottom right corner.
    bool is_quadrant = false;
    /// The factor for the width and the height.
    int scale = 2;
};

/// Blurs along `smoothing.direction`, but moves no edge by more than about half a texel. `image` is square.
[[nodiscard]] io::Image enlarge_round_sprite(const io::Image& image, const TextureSmoothing& smoothing);

} // namespace ac3::sky
