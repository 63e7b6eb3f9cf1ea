#include "sky/texture_smoothing.hpp"

#include "sky/filter.hpp"

#include <ac3/asset/vertex.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace ac3::sky {
namespace {

constexpr int taps_per_side = 6;
/// The half length of the blur, as a fraction of the distance from the centre.
constexpr double relative_blur_length = 0.4;
/// About one step of a 16-colour palette. Smaller details are blurred freely, which removes banding.
constexpr double detail_threshold = 12;

/// Samples a sprite at offsets from its centre, in texels.
struct SpriteSampler {
    const io::Image* image;
    bool is_quadrant;

    [[nodiscard]] double get_radius() const { return is_quadrant ? image->width : image->width / 2.0; }
    [[nodiscard]] glm::ivec4 sample_offset(Vec2 offset) const {
        const io::Rgba pixel =
            sample_bilinear(*image, get_radius() + (is_quadrant ? -glm::abs(offset) : offset));
        return {pixel.r, pixel.g, pixel.b, pixel.a};
    }
};

/// For each tap of a circular blur, the cosine and sine of its angle from the centre tap.
using TapRotations = std::array<Vec2, 2 * taps_per_side + 1>;

TapRotations compute_tap_rotations() {
    TapRotations rotations{};
    for (int tap = -taps_per_side; tap <= taps_per_side; ++tap) {
        rotations[tap + taps_per_side] = glm::normalize(Vec2(1, relative_blur_length * tap / taps_per_side));
    }
    return rotations;
}

/// `flatten` inlines sample_bilinear(), which runs a million times for a sky with a flare.
[[gnu::flatten]] Channels blur_along_edge(const SpriteSampler& sprite, const TapRotations& rotations,
                                          Vec2 offset, bool is_radial) {
    const Vec2 tangent(-offset.y, offset.x);
    const Vec2 across = 0.6 * glm::normalize(is_radial ? tangent : offset);
    const glm::ivec4 before = sprite.sample_offset(offset - across);
    const glm::ivec4 here = sprite.sample_offset(offset);
    const glm::ivec4 after = sprite.sample_offset(offset + across);
    if (before + here + after == glm::ivec4(0)) {
        return {};
    }
    // A radial blur shortens towards the border, so that the border stays transparent.
    const double border_ratio = sprite.get_radius() / std::max(std::abs(offset.x), std::abs(offset.y));
    const Vec2 radial_step = offset * (std::min(relative_blur_length, border_ratio - 1) / taps_per_side);
    glm::ivec4 sum(0);
    for (int tap = -taps_per_side; tap <= taps_per_side; ++tap) {
        const Vec2 rotation = rotations[tap + taps_per_side];
        const Vec2 position = is_radial ? offset + radial_step * static_cast<double>(tap)
                                        : offset * rotation.x + tangent * rotation.y;
        sum += sprite.sample_offset(position) * (taps_per_side + 1 - std::abs(tap));
    }
    constexpr double total_weight = (taps_per_side + 1) * (taps_per_side + 1);
    return glm::clamp(Channels(sum) / total_weight,
                      Channels(glm::min(glm::min(before, after), here)) - detail_threshold,
                      Channels(glm::max(glm::max(before, after), here)) + detail_threshold);
}

} // namespace

io::Image enlarge_round_sprite(const io::Image& image, const TextureSmoothing& smoothing) {
    const SpriteSampler sprite{&image, smoothing.is_quadrant};
    const TapRotations rotations = compute_tap_rotations();
    io::Image enlarged(image.width * smoothing.scale, image.height * smoothing.scale);
    for (int y = 0; y < enlarged.height; ++y) {
        for (int x = 0; x < enlarged.width; ++x) {
            const Vec2 offset =
                (Vec2(x, y) + 0.5) / static_cast<double>(smoothing.scale) - sprite.get_radius();
            enlarged.at(x, y) = to_pixel(blur_along_edge(
                sprite, rotations, offset, smoothing.direction == TextureSmoothing::Direction::radial));
        }
    }
    return enlarged;
}

} // namespace ac3::sky
