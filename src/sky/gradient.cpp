#include "sky/gradient.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace ac3::sky {
namespace {

constexpr int max_terrain_distance = 26624;

GradientBand make_flat_band(Colour colour, bool is_water = false) {
    return {colour, colour, true, is_water};
}

/// Fades towards black above altitude 33000.
Colour compute_zenith_colour(const FrameContext& context) {
    const PSXRGB stored = context.sky.zenith;
    const Colour low_altitude_colour(stored.r | 3, stored.g | 3, stored.b | 3);
    const Colour high_altitude_colour = glm::max(low_altitude_colour - Colour(96, 96, 32), 0.0);
    if (context.altitude >= 41192) {
        return lerp_colour_fixed(black, high_altitude_colour,
                                 fixed_one - context.arithmetic.shift_right(context.altitude - 41192, 3));
    }
    return lerp_colour_fixed(low_altitude_colour, high_altitude_colour,
                             context.arithmetic.shift_right(std::max(context.altitude - 33000, 0.0), 1));
}

/// 0 when `heading` is the sun's, and 4096 when it is the opposite.
double compute_sun_mix(const FrameContext& context, double heading) {
    const Arithmetic arithmetic = context.arithmetic;
    const double difference = compute_modulo(
        2 * context.sky.sun_heading - arithmetic.shift_right(arithmetic.to_camera_angle(heading), 1), 8192);
    return std::min(difference, 8192 - difference);
}

/// The game scales the distances down to fit the GTE's 16-bit registers.
GradientLine make_standard_line(const FrameContext& context, double height, double distance,
                                double half_width) {
    const int shift = context.altitude > 36862 ? 3 : 2;
    return {context.arithmetic.shift_right(context.altitude + height, shift),
            context.arithmetic.shift_right(distance, shift), half_width};
}

void add_ground(Gradient& gradient, const FrameContext& context) {
    const mission::SkyboxFile& sky = context.sky;
    const double radius = gradient.has_ground_fill && !context.has_sunken_horizon
                              ? (sky.fog_start + sky.fog_end) >> 1
                              : max_terrain_distance;
    if (std::abs(context.altitude) >= radius) {
        return;
    }
    const double distance =
        context.arithmetic.compute_sqrt(radius * radius - context.altitude * context.altitude);
    gradient.lines.push_back(make_standard_line(context, context.has_sunken_horizon ? 12288 : 0, distance,
                                                radius < 13312 ? 3320 : 6641));
    if (context.has_sunken_horizon) {
        gradient.bands.back() = {to_colour(sky.horizon), to_colour(sky.ground)};
    }
    gradient.bands.push_back(make_flat_band(to_colour(sky.ground), !context.has_terrain));
}

void add_standard_bands(Gradient& gradient, const FrameContext& context, double heading,
                        double brightness_offset) {
    const mission::SkyboxFile& sky = context.sky;
    const double sun_mix = compute_sun_mix(context, heading);
    const auto brighten_colour = [&](Colour colour) { return glm::min(colour + brightness_offset, 255.0); };
    const Colour zenith = brighten_colour(compute_zenith_colour(context));
    const Colour upper =
        brighten_colour(lerp_colour_fixed(to_colour(sky.upper_sun), to_colour(sky.upper_away), sun_mix));
    const Colour lower =
        brighten_colour(lerp_colour_fixed(to_colour(sky.lower_sun), to_colour(sky.lower_away), sun_mix));
    gradient.lines = {make_standard_line(context, 2 * sky.zenith_y, 65534, 13283),
                      make_standard_line(context, 2 * sky.upper_y, 65534, 13283),
                      make_standard_line(context, 2 * sky.lower_y, 61440, 13283),
                      make_standard_line(context, sky.lower_y >> 1, 30720, 6641)};
    gradient.bands = {make_flat_band(zenith),
                      {zenith, upper},
                      {upper, lower},
                      {lower, to_colour(sky.horizon)},
                      make_flat_band(to_colour(sky.horizon))};
    add_ground(gradient, context);
}

void add_underground_bands(Gradient& gradient, const FrameContext& context) {
    const mission::SkyboxFile& sky = context.sky;
    const Arithmetic arithmetic = context.arithmetic;
    const auto make_line = [&](double height, double distance) {
        const double z = arithmetic.shift_right(distance, 1);
        return GradientLine{arithmetic.shift_right(std::clamp(context.altitude, 0.0, 3000.0) + height, 1), z,
                            arithmetic.divide(200 * z, render::game_focal_length)};
    };
    constexpr double roof_y = -3584;
    constexpr double floor_y = 512;
    const double near_distance = std::max<int>(sky.fog_start, 1000);
    const double far_distance = std::min<int>(sky.fog_end, max_terrain_distance);
    const Colour zenith = to_colour(sky.zenith);
    const Colour horizon = to_colour(sky.horizon);
    const Colour ground = to_colour(sky.ground);
    gradient.lines = {make_line(roof_y, near_distance), make_line(roof_y, far_distance),
                      make_line(floor_y, far_distance), make_line(floor_y, near_distance)};
    gradient.bands = {make_flat_band(zenith),
                      {zenith, horizon},
                      make_flat_band(horizon),
                      {horizon, ground},
                      make_flat_band(ground, !context.has_terrain)};
}

/// Interpolates within the first band that extends below the screen centre.
Colour compute_centre_colour(const Gradient& gradient, double pitch) {
    double top = 0;
    for (std::size_t i = 0; i < gradient.lines.size(); ++i) {
        const GradientBand& band = gradient.bands[i];
        const double bottom = compute_screen_distance(gradient.lines[i], pitch);
        if (bottom > 0) {
            return glm::mix(band.top, band.bottom, top / (top - bottom));
        }
        top = bottom;
    }
    return gradient.bands.back().bottom;
}

/// Adds a ring half a pixel to either side of each line, which antialiases hard edges.
std::vector<double> compute_ring_elevations(const Gradient& gradient, double pixel_degrees) {
    const auto get_elevation = [&](std::size_t line) {
        return -glm::degrees(gradient.lines[line].compute_dip());
    };
    std::vector<double> rings = make_uniform_elevations(36);
    for (std::size_t i = 0; i < gradient.lines.size(); ++i) {
        const double elevation = get_elevation(i);
        rings.insert(rings.end(), {elevation + pixel_degrees / 2, elevation - pixel_degrees / 2});
        // glTF viewers interpolate in linear colour space, which matches the console only over small steps.
        constexpr int step_count = 6;
        for (int step = 1; !gradient.bands[i].is_flat && step < step_count; ++step) {
            rings.push_back(std::lerp(elevation, get_elevation(i - 1), 1.0 * step / step_count));
        }
    }
    std::erase_if(rings, [](double elevation) { return std::abs(elevation) > 90; });
    std::ranges::sort(rings, std::greater());
    rings.erase(std::ranges::unique(rings).begin(), rings.end());
    return rings;
}

} // namespace

Gradient compute_gradient(const FrameContext& context, double heading, GradientGlare glare) {
    Gradient gradient{.has_ground_fill = !context.has_terrain || glare.forces_ground_fill ||
                                         (context.sky.flags & mission::SkyboxFile::ground_fill_flag) != 0};
    if (context.mode == mission::SkyMode::underground) {
        add_underground_bands(gradient, context);
    } else {
        add_standard_bands(gradient, context, heading, glare.brightness_offset);
    }
    if (!context.layers.gradient) {
        // Black bands still hide the lower stars and bound the reflection.
        for (GradientBand& band : gradient.bands) {
            band.top = band.bottom = black;
        }
    }
    return gradient;
}

double compute_screen_distance(const GradientLine& line, double pitch) {
    constexpr double max_angle = glm::radians(89.0);
    return render::game_focal_length *
           std::tan(std::clamp(pitch + line.compute_dip(), -max_angle, max_angle));
}

double compute_max_star_dip(const Gradient& gradient) {
    return std::ranges::max(gradient.lines | std::views::take(first_band_over_stars) |
                            std::views::transform(&GradientLine::compute_dip));
}

void add_gradient_sphere(render::QuadList& geometry, const FrameContext& context) {
    // The colour's derivative is discontinuous at the sun's heading and opposite it, so both get a meridian.
    const SphereGrid sphere{
        .elevations = compute_ring_elevations(
            compute_gradient(context, 0), glm::degrees(1 / context.projector.get_projection().focal_length)),
        .sector_count = 128,
        .first_heading = get_stored_sun_direction(context.sky).heading};
    add_sphere(geometry.get_or_add_quads("gradient", {}), sphere, [&](double heading) {
        const Gradient gradient = compute_gradient(context, heading);
        std::vector<Colour> colours(sphere.elevations.size());
        std::ranges::transform(sphere.elevations, colours.begin(), [&](double elevation) {
            return compute_centre_colour(gradient, glm::radians(elevation));
        });
        return colours;
    });
}

} // namespace ac3::sky
