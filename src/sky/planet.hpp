#pragma once

#include "sky/frame_context.hpp"

/// The planet of SkyMode::space. It lies straight below the camera, whatever the camera's position is.
namespace ac3::sky {

/// The dip of the planet's edge, in radians.
inline constexpr double planet_dip = glm::radians(90 - 75.7);

struct PlanetVertex {
    Vec3 position;
    /// In texels from the centre of the map.
    Vec2 map_offset;
    /// The cosine of the sun's angle of incidence, from 0 to 4096.
    double light;
    Colour surface_tint;
    Colour atmosphere_colour;
};

/// `ring` is from 0 (the centre) to 9 (the outer edge of the atmosphere). `angle` has 4096 to a turn.
[[nodiscard]] PlanetVertex compute_planet_vertex(const FrameContext& context, int ring, double angle);
void draw_planet(Painter& painter, const FrameContext& context);

} // namespace ac3::sky
