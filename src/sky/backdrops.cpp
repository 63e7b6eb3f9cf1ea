#include "sky/backdrops.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::sky {

void add_black_sphere(render::QuadList& geometry) {
    const SphereGrid sphere{.elevations = make_uniform_elevations(8), .sector_count = 16};
    add_sphere(geometry.get_or_add_quads("background", {}), sphere,
               [&](double) { return std::vector(sphere.elevations.size(), black); });
}

void add_dome(render::QuadList& geometry, const FrameContext& context) {
    constexpr std::array<double, 5> degrees_from_zenith{0, 60, 80, 100, 180};
    const mission::SkyboxFile& sky = context.sky;
    const SphereGrid sphere{.elevations = make_uniform_elevations(36),
                            .sector_count = 72,
                            .first_heading = get_stored_sun_direction(sky).heading};
    add_sphere(geometry.get_or_add_quads("dome", {}), sphere, [&](double heading) {
        const double sun_weight = std::max(0.0, std::cos(glm::radians(heading - sphere.first_heading)));
        const std::array rings{
            to_colour(sky.zenith), to_colour(sky.upper_away),
            glm::mix(to_colour(sky.upper_sun), to_colour(sky.lower_sun), sun_weight * sun_weight),
            to_colour(sky.horizon), to_colour(sky.ground)};
        std::vector<Colour> colours;
        std::size_t lower_ring = 1;
        for (const double elevation : sphere.elevations) {
            const double angle = 90 - elevation;
            lower_ring += angle > degrees_from_zenith[lower_ring] ? 1 : 0;
            const double upper_angle = degrees_from_zenith[lower_ring - 1];
            colours.push_back(
                glm::mix(rings[lower_ring - 1], rings[lower_ring],
                         (angle - upper_angle) / (degrees_from_zenith[lower_ring] - upper_angle)));
        }
        return colours;
    });
}

} // namespace ac3::sky
