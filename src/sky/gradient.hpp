#pragma once

#include "sky/frame_context.hpp"

namespace ac3::sky {

/// A level line in front of the camera, which turns with its heading.
struct GradientLine {
    /// The distances below and ahead of the camera.
    double y = 0;
    double z = 0;
    double half_width = 0;

    /// Radians below the horizontal.
    [[nodiscard]] double compute_dip() const { return std::atan2(y, z); }
};

struct GradientBand {
    Colour top{};
    Colour bottom{};
    /// One colour, which the console does not dither.
    bool is_flat = false;
    bool is_water = false;

    bool operator==(const GradientBand&) const = default;
};

/// Band i lies between lines i - 1 and i, so there is one more band than lines. The lines are normally
/// ordered from top to bottom, but a file may violate that.
struct Gradient {
    std::vector<GradientLine> lines;
    std::vector<GradientBand> bands;
    /// Whether the game draws the ground, or leaves it to the terrain.
    bool has_ground_fill = true;
};

/// The effects of the sun's glare on the gradient.
struct GradientGlare {
    /// Added to each channel of lines 0 to 2.
    double brightness_offset = 0;
    bool forces_ground_fill = false;
};

/// The bands from this index on are drawn over the stars.
inline constexpr std::size_t first_band_over_stars = 3;

/// The gradient of SkyMode::underground, or otherwise of the standard sky, for a camera at `heading` degrees.
[[nodiscard]] Gradient compute_gradient(const FrameContext& context, double heading,
                                        GradientGlare glare = {});
/// The signed distance of `line` below the centre of a screen that is `pitch` radians above level, in game
/// pixels.
[[nodiscard]] double compute_screen_distance(const GradientLine& line, double pitch);
/// Stars are hidden below this dip, in radians.
[[nodiscard]] double compute_max_star_dip(const Gradient& gradient);
/// Adds a sphere whose colour in each direction is that of the screen centre for a camera facing that way.
void add_gradient_sphere(render::QuadList& geometry, const FrameContext& context);

} // namespace ac3::sky
