#include "sky/reflection.hpp"

namespace ac3::sky {
namespace {

constexpr double reflection_half_height = 86;

/// The point at `fraction` of the way from vertex `index` to the next, on a closed Catmull-Rom spline.
Vec2 interpolate_rim(std::span<const Vec2> rim, std::size_t index, double fraction) {
    const auto get_vertex = [&](std::size_t offset) {
        return rim[(index + offset + rim.size() - 1) % rim.size()];
    };
    const Vec2 chord = get_vertex(2) - get_vertex(1);
    const Vec2 start_bend = (get_vertex(2) - get_vertex(0)) / 2.0 - chord;
    const Vec2 end_bend = chord - (get_vertex(3) - get_vertex(1)) / 2.0;
    return get_vertex(1) + fraction * (chord + (1 - fraction) * glm::mix(start_bend, end_bend, fraction));
}

} // namespace

std::optional<Reflection> compute_reflection(const FrameContext& context) {
    const Arithmetic arithmetic = context.arithmetic;
    Vec3 mirror_image = context.rotate_to_sun({0, 0, 16384});
    mirror_image.y = context.altitude - mirror_image.y;
    const ProjectedPoint centre = context.projector.project(mirror_image);
    if (!context.has_reflection() || !centre.is_valid ||
        !context.projector.is_on_screen(centre, Vec2(reflection_half_height))) {
        return std::nullopt;
    }
    Reflection reflection{
        .mirror_y = mirror_image.y,
        .half_width = 28 + arithmetic.divide(58 * std::min(mirror_image.y, 8192.0), 8192),
        .centre = centre.screen,
        .highlight =
            centre.screen + Vec2(arithmetic.shift_right(arithmetic.compute_cos12(64 * context.frame), 9), 0)};
    const double roll = arithmetic.to_camera_angle(context.projector.get_projection().roll);
    const double sine = arithmetic.compute_sin14(roll);
    const double cosine = arithmetic.compute_cos14(roll);
    const Vec2 right =
        arithmetic.shift_right(arithmetic.shift_right(Vec2(cosine, -sine), 2) * reflection.half_width, 12);
    const Vec2 down =
        arithmetic.shift_right(arithmetic.shift_right(Vec2(sine, cosine), 2) * reflection_half_height, 12);
    for (int k = 0; k < std::ssize(reflection.rim); ++k) {
        const double wobble =
            arithmetic.shift_right(arithmetic.compute_sin12(128 * context.frame + 1365 * k), k == 0 ? 4 : 3);
        reflection.rim[k] =
            centre.screen + arithmetic.shift_right(right * (arithmetic.compute_sin12(256 * k) + wobble) +
                                                       down * arithmetic.compute_cos12(256 * k),
                                                   12);
    }
    return reflection;
}

void draw_reflection(Painter& painter, const FrameContext& context, const Reflection& reflection) {
    const bool is_console = context.projector.get_projection().is_console;
    const SkyVertex highlight{
        make_screen_point(reflection.highlight),
        lerp_colour_fixed(to_colour(context.sky.reflection), black,
                          context.arithmetic.shift_right(std::min(reflection.mirror_y, 16384.0), 3))};
    // The console truncates the rim's level of 3 to 0. At 8 bits it would be a visible edge, as would the
    // corners.
    const Colour rim_colour(is_console ? 3 : 0);
    const int step_count = is_console ? 1 : 6;
    for (std::size_t k = 0; k < reflection.rim.size(); ++k) {
        const auto make_rim_vertex = [&](int step) {
            return SkyVertex{make_screen_point(interpolate_rim(reflection.rim, k, 1.0 * step / step_count)),
                             rim_colour};
        };
        for (int step = 0; step < step_count; ++step) {
            painter.draw_quad({"reflection"},
                              {highlight, highlight, make_rim_vertex(step), make_rim_vertex(step + 1)});
        }
    }
}

} // namespace ac3::sky
