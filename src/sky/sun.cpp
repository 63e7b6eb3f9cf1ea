#include "sky/sun.hpp"

namespace ac3::sky {
namespace {

constexpr double sun_distance = 16384;
constexpr double disc_half_size = 442;
/// The distance from the screen centre at which the rays vanish.
constexpr double ray_range = 208;
constexpr std::uint8_t screen_glare_mode = 1;

/// Draws a square sprite. `get_point` maps the square from (-1, -1) to (1, 1) to the screen. If
/// `is_quadrant`, the texture holds the sprite's top left quadrant, which is mirrored into the other three.
template <class PointFunction>
void draw_sprite(Painter& painter, const QuadState& state, Arithmetic arithmetic, Colour tint,
                 bool is_quadrant, const PointFunction& get_point) {
    const auto draw_part = [&](const QuadPoints& points) {
        painter.draw_quad(state, map_texels(make_quad(points, tint), state.texture->get_rect(), arithmetic));
    };
    if (!is_quadrant) {
        draw_part(make_square_points(get_point));
        return;
    }
    for (const Vec2 outer_corner : square_corners) {
        draw_part(
            make_square_points([&](Vec2 corner) { return get_point(outer_corner * (1.0 - corner) / 2.0); }));
    }
}

} // namespace

SunRenderer::SunRenderer(const FrameContext& context)
    : context_(&context), centre_(context.projector.project(context.rotate_to_sun({0, 0, sun_distance}))),
      is_on_screen_(centre_.is_valid && context.projector.is_on_screen(centre_, {16, 16})),
      centre_distance_(std::abs(centre_.screen.x) + std::abs(centre_.screen.y)) {}

bool SunRenderer::is_flare_visible() const {
    return is_on_screen_ && context_->has_flare();
}

double SunRenderer::get_glare() const {
    return is_flare_visible()
               ? std::max(context_->arithmetic.divide(fixed_one * (312 - centre_distance_), 312), 0.0)
               : 0;
}

double SunRenderer::get_glare_level(int maximum) const {
    return context_->arithmetic.shift_right(maximum * std::max(get_glare() - 2048, 0.0), 11);
}

GradientGlare SunRenderer::get_gradient_glare() const {
    if (context_->sky.flare_mode == screen_glare_mode) {
        return {.forces_ground_fill = get_glare() > 2048};
    }
    return {.brightness_offset = get_glare_level(91)};
}

void SunRenderer::draw_disc(Painter& painter, const SkyTexture& texture, Colour tint) const {
    draw_sprite(painter, {"sun", &texture}, context_->arithmetic, tint, false, [&](Vec2 corner) {
        return context_->projector.project(context_->rotate_to_sun({corner * disc_half_size, sun_distance}));
    });
}

void SunRenderer::draw_disc_and_rays(Painter& painter) const {
    if (!is_on_screen_ || !context_->has_sun()) {
        return;
    }
    draw_disc(painter, context_->textures.disc, asset::neutral_tint);
    if (centre_distance_ >= ray_range) {
        return;
    }
    const Arithmetic arithmetic = context_->arithmetic;
    const double strength = arithmetic.shift_right(ray_range - centre_distance_, 2);
    const double angle = 4 * centre_.screen.x + 8 * centre_.screen.y;
    const Vec2 right =
        Vec2(arithmetic.compute_cos12(angle), arithmetic.compute_sin12(angle)) * (strength + 14);
    draw_sprite(painter, {"rays", &context_->textures.rays}, arithmetic, Colour(strength + 23), true,
                [&](Vec2 corner) {
                    return context_->projector.offset_point(
                        centre_,
                        arithmetic.shift_right(right * corner.x + Vec2(-right.y, right.x) * corner.y, 12));
                });
}

double SunRenderer::compute_ghost_intensity() const {
    // It peaks with the sun slightly off the screen centre, and falls near the ground.
    const double glare = get_glare();
    const double strength = glare > 3072 ? 12288 - 3 * glare : glare;
    return context_->arithmetic.shift_right(strength - 512, 5) + 24 -
           context_->arithmetic.shift_right(
               std::max(context_->ground_altitude + 896 - context_->altitude, 0.0), 2);
}

void SunRenderer::draw_flare(Painter& painter) const {
    if (!is_flare_visible()) {
        return;
    }
    const Arithmetic arithmetic = context_->arithmetic;
    const double intensity = compute_ghost_intensity();
    for (std::size_t i = 0; i < flare_ghosts.size(); ++i) {
        const FlareGhost& ghost = flare_ghosts[i];
        const SkyTexture& texture = context_->textures.ghost_textures[i];
        if (intensity <= ghost.threshold) {
            continue;
        }
        const Vec2 centre(arithmetic.divide(centre_.screen.x * ghost.axis_position, fixed_one),
                          arithmetic.divide(centre_.screen.y * ghost.axis_position, fixed_one));
        draw_sprite(painter, {"flare", &texture.get_self_or_soft_disc()}, arithmetic,
                    Colour(intensity - ghost.threshold), ghost.is_quadrant() && !texture.is_blank(),
                    [&](Vec2 corner) {
                        return make_screen_point(centre + corner * static_cast<double>(ghost.half_size));
                    });
    }
    if (const double level = get_glare_level(80);
        level > 0 && context_->sky.flare_mode == screen_glare_mode) {
        painter.draw_quad({.name = "flare", .is_flat = true},
                          make_screen_quad(context_->projector, Colour(level)));
    }
}

} // namespace ac3::sky
