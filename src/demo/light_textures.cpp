#include "demo/light_textures.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::demo {
namespace {

/// Evaluates `shader(x, y)` with both coordinates in [-1, 1].
template <class Shader>
IntensityMap generate_centred_map(int side, const Shader& shader) {
    const double half_side = side / 2.0;
    return generate_intensity_map(
        side, side, [&](double x, double y) { return shader(x / half_side - 1, y / half_side - 1); });
}

/// Evaluates `shader(x, y)` with both coordinates decreasing from 1 at the top left texel to 0 at the last.
template <class Shader>
IntensityMap generate_quadrant_map(const Shader& shader) {
    return generate_intensity_map(
        32, 32, [&](double x, double y) { return shader((31.5 - x) / 31, (31.5 - y) / 31); });
}

/// Radial falloff from 1 at `distance` 0 to 0 at `distance` 1 and beyond.
double compute_glow(double distance) {
    const double falloff = std::max(0.0, 1 - distance);
    return falloff * interpolate_linear(0.7, 1, falloff);
}

struct DarkSpot {
    double x;
    double y;
    double radius;
};

} // namespace

IntensityMap generate_sun_texture() {
    return generate_centred_map(32, [](double x, double y) {
        const double distance = compute_length(x, y);
        return 0.7 * compute_smoothstep_between(0.8, 0.66, distance) +
               0.3 * compute_smoothstep_between(1, 0.6, distance);
    });
}

IntensityMap generate_moon_texture(RandomGenerator random) {
    constexpr std::array<DarkSpot, 6> spots{{{-0.28, -0.42, 0.34},
                                             {-0.58, 0.0, 0.36},
                                             {0.18, -0.38, 0.24},
                                             {0.38, -0.08, 0.27},
                                             {0.68, -0.28, 0.15},
                                             {-0.2, 0.34, 0.24}}};
    const GradientNoise surface_noise(random, 2, 7, 0.3, 2);
    return generate_centred_map(32, [&](double x, double y) {
        const double noise_value = surface_noise(x, y);
        double darkness = 0;
        for (const DarkSpot& spot : spots) {
            darkness = std::max(
                darkness,
                compute_smoothstep_between(
                    1.2, 0.5, compute_length(x - spot.x, y - spot.y) / spot.radius + 0.4 * noise_value));
        }
        const double crater = compute_smoothstep_between(0.18, 0.03, compute_length(x + 0.05, y - 0.66));
        const double distance = compute_length(x, y);
        return (0.92 - 0.33 * darkness + 0.09 * noise_value + 0.15 * crater - 0.1 * distance) *
               compute_smoothstep_between(0.98, 0.88, distance);
    });
}

IntensityMap generate_ray_texture(double ray_strength, RandomGenerator random) {
    struct Ray {
        double angle;
        double radius;
    };
    const std::array<Ray, 5> rays{{{0, 1.05},
                                   {0.28, random.generate_real(0.6, 0.8)},
                                   {0.5, random.generate_real(0.85, 1)},
                                   {0.72, random.generate_real(0.6, 0.8)},
                                   {1, 1.05}}};
    return generate_quadrant_map([&](double x, double y) {
        const double distance = compute_length(x, y);
        // Pseudo-angle: increases from 0 to 1 across the quadrant.
        const double angle = y / (x + y + 1e-9);
        double ray_intensity = 0;
        for (const Ray& ray : rays) {
            ray_intensity +=
                compute_smoothstep_between(2.4 / 31, 0, std::abs(angle - ray.angle) * distance * 1.4) *
                compute_smoothstep_between(ray.radius, 0.1, distance);
        }
        return compute_glow(distance) + 0.26 * ray_strength * std::min(ray_intensity, 1.0) *
                                            compute_smoothstep_between(0.05, 0.25, distance);
    });
}

IntensityMap generate_ghost_page() {
    const auto shade_halo = [](double x, double y) {
        const double distance = compute_length(x, y);
        return compute_smoothstep_between(1, 0.9, distance) *
               (0.15 + 0.85 * compute_smoothstep_between(0.55, 0.92, distance));
    };
    const auto shade_hexagon = [](double x, double y) {
        const double distance = std::max(y, 0.866 * x + 0.5 * y) / 0.866;
        return compute_smoothstep_between(1, 0.8, distance) *
               interpolate_linear(0.6, 1, compute_smoothstep_between(0.2, 0.9, distance));
    };
    IntensityMap page(256, 256);
    blit_raster(page, generate_quadrant_map(shade_halo), 192, 32);
    blit_raster(page, generate_quadrant_map(shade_hexagon), 224, 32);
    blit_raster(page,
                generate_centred_map(16,
                                     [](double x, double y) {
                                         return compute_smoothstep_between(0.95, 0.6, compute_length(x, y));
                                     }),
                224, 0);
    blit_raster(
        page,
        generate_centred_map(
            16, [](double x, double y) { return compute_smoothstep_between(0.95, 0, compute_length(x, y)); }),
        240, 0);
    blit_raster(
        page,
        generate_centred_map(
            16, [](double x, double y) { return compute_smoothstep_between(1, 0.45, compute_length(x, y)); }),
        240, 16);
    return page;
}

IntensityMap generate_speed_streak_texture() {
    return generate_centred_map(64, [](double x, double y) {
        return compute_smoothstep_between(1, 0, std::abs(x)) *
               compute_smoothstep_between(1, 0.3, std::abs(y));
    });
}

} // namespace ac3::demo
