#include "sky/effects.hpp"

#include <utility>

namespace ac3::sky {
namespace {

/// The console's dither and truncation turn this level into 0.
constexpr Colour dark_grey{3, 3, 3};

struct ParticleField {
    /// The factor from the camera's movement to the particles'.
    double parallax;
    double anchor_depth;
    double cell_size;
    int noise_shift;
    double fall_per_frame;
};

const ParticleField& get_particle_field(Effect effect) {
    static constexpr std::array<ParticleField, 4> fields{{{8, 4096, 16384, 0, 0},
                                                          {16, 8192, 8192, 8, 128},
                                                          {16, 14336, 16384, 9, 128},
                                                          {4, 8192, 8192, 8, 0}}};
    return fields.at(std::to_underlying(effect) - 1);
}

/// Calls `visit_particle(lattice, offset)` for each copy of the first `count` particles.
template <class Visitor>
void visit_particles(const FrameContext& context, Effect effect, int count, const Visitor& visit_particle) {
    const ParticleLattice lattice = make_effect_lattice(context, effect);
    for (int i = 0; i < count; ++i) {
        lattice.visit_copies(compute_particle_position(context, effect, i),
                             [&](const Vec3& offset) { visit_particle(lattice, offset); });
    }
}

struct Precipitation {
    Colour colour;
    int count;
};

/// Applies CloudFile::precip_fade and then `altitude_fade`. Each removes everything at 4096.
Precipitation fade_precipitation(const FrameContext& context, Precipitation full, Colour far_colour,
                                 double altitude_fade) {
    if (context.clouds.precip_fade >= fixed_one || altitude_fade >= fixed_one) {
        return {};
    }
    const double fade = std::max(altitude_fade, 0.0);
    return {lerp_colour_fixed(lerp_colour_fixed(full.colour, far_colour, context.clouds.precip_fade),
                              far_colour, fade),
            full.count - static_cast<int>(full.count * fade / fixed_one)};
}

/// Draws a line from each particle to where it was in the previous frame, displaced by `tail_offset`.
void draw_trails(Painter& painter, const FrameContext& context, Effect effect, int count, Colour colour,
                 const Vec3& tail_offset) {
    const Projector& projector = context.projector;
    const Projector previous_projector =
        projector.copy_with_heading(projector.get_projection().orientation.heading - context.camera_turn);
    const double anchor_depth = get_particle_field(effect).anchor_depth;
    const Vec3 tail_translation =
        projector.rotate(context.arithmetic.round_down(tail_offset)) + Vec3(0, 0, anchor_depth);
    visit_particles(context, effect, count, [&](const ParticleLattice& lattice, const Vec3& offset) {
        const ProjectedPoint head = lattice.project_offset(offset);
        painter.draw_line(
            "effect",
            {head,
             lerp_colour_fixed(colour, dark_grey, std::min(fixed_one, std::abs(head.depth - anchor_depth)))},
            {projector.project_rotated(previous_projector.rotate(offset) + tail_translation), dark_grey});
    });
}

void draw_rain(Painter& painter, const FrameContext& context) {
    const mission::CloudLayer& upper_layer = context.clouds.layers[1];
    const int layer_thickness = (upper_layer.count >> 1) * upper_layer.step;
    const double fade = context.altitude <= context.ground_altitude
                            ? 16 * (context.ground_altitude - context.altitude)
                            : context.altitude + upper_layer.y - layer_thickness - 2048;
    const Precipitation rain = fade_precipitation(
        context, {{29, 33, 37}, std::min<int>(context.clouds.precip_count, 85)}, dark_grey, fade);
    draw_trails(painter, context, Effect::rain, 3 * rain.count, rain.colour,
                context.camera_displacement * 16.0 - Vec3(0, 128, 0));
}

void draw_snow(Painter& painter, const FrameContext& context) {
    const Arithmetic arithmetic = context.arithmetic;
    const Precipitation snow = fade_precipitation(context, {Colour(131), context.clouds.precip_count}, black,
                                                  context.altitude + context.clouds.layers[0].y);
    const SkyTexture& texture = context.textures.snowflake.get_self_or_soft_disc();
    visit_particles(
        context, Effect::snow, snow.count, [&](const ParticleLattice& lattice, const Vec3& offset) {
            const ProjectedPoint centre = lattice.project_offset(offset);
            const double size = std::max(2.0, arithmetic.shift_right(23686 - centre.depth, 12));
            const QuadPoints points = make_square_points([&](Vec2 corner) {
                return context.projector.offset_point(centre, (corner + 1.0) * (size / 2) -
                                                                  arithmetic.shift_right(size, 1));
            });
            const Colour tint = lerp_colour_fixed(
                snow.colour, Colour(16),
                std::min(fixed_one, arithmetic.shift_right(std::abs(centre.depth - 7168), 2)));
            painter.draw_quad({"effect", &texture},
                              map_texels(make_quad(points, tint), texture.get_rect(), arithmetic));
        });
}

/// A quad around the screen line from `from` to `to`, which is wider at the nearer end.
QuadPoints make_streak_points(const FrameContext& context, const ProjectedPoint& from,
                              const ProjectedPoint& to) {
    const Vec2 along = from.screen == to.screen ? Vec2(1, 0) : glm::normalize(to.screen - from.screen);
    const Vec2 across(-along.y, along.x);
    return make_square_points([&](Vec2 corner) {
        const ProjectedPoint& end = corner.y < 0 ? from : to;
        return context.projector.offset_point(
            end, context.arithmetic.round_down((along * corner.y - across * corner.x) *
                                               context.arithmetic.divide(41440, end.depth)));
    });
}

void draw_speed_streaks(Painter& painter, const FrameContext& context) {
    const Arithmetic arithmetic = context.arithmetic;
    const Vec3 half_length = arithmetic.round_down(context.camera_displacement * 32.0);
    const double speed = std::abs(half_length.x) + std::abs(half_length.y) + std::abs(half_length.z);
    if (speed < 512 || speed > 12288) {
        return;
    }
    const Colour tint = lerp_colour_fixed(Colour(15), black, std::max(0.0, 8192 - 4 * speed));
    const double distance = 160 - std::clamp(arithmetic.shift_right(speed - 2048, 8), 0.0, 10.0);
    const SkyTexture& texture = context.textures.speed_streak.get_self_or_soft_disc();
    visit_particles(
        context, Effect::speed_streaks, 16, [&](const ParticleLattice& lattice, const Vec3& offset) {
            const ProjectedPoint from = lattice.project_offset(offset - half_length, distance);
            const ProjectedPoint to = lattice.project_offset(offset + half_length, distance);
            if (from.is_valid && to.is_valid && lattice.project_offset(offset, distance).is_valid &&
                context.projector.is_on_screen(from, {80, 80})) {
                painter.draw_quad({"effect", &texture},
                                  map_texels(make_quad(make_streak_points(context, from, to), tint),
                                             texture.get_rect(), arithmetic));
            }
        });
}

/// From 0 at the ground level to 4096 at 16384 below it.
double compute_heat(const FrameContext& context) {
    return std::clamp(context.arithmetic.shift_right(context.ground_altitude - context.altitude, 2), 0.0,
                      fixed_one);
}

} // namespace

ParticleLattice make_effect_lattice(const FrameContext& context, Effect effect) {
    return {context.projector, get_particle_field(effect).cell_size, get_particle_field(effect).anchor_depth};
}

Vec3 compute_particle_position(const FrameContext& context, Effect effect, int index) {
    const ParticleField& field = get_particle_field(effect);
    const Vec3 start =
        effect == Effect::speed_streaks
            ? Vec3(get_noise_word(2 * index), get_noise_word(2 * index) >> 16, get_noise_word(2 * index + 1))
            : get_particle_position(index, field.noise_shift);
    return start - context.arithmetic.round_down(context.camera_position * field.parallax) +
           Vec3(0, field.fall_per_frame * context.frame, 0);
}

void draw_background_effect(Painter& painter, const FrameContext& context) {
    if (context.has_effect(Effect::glowing_streaks)) {
        draw_trails(painter, context, Effect::glowing_streaks, 64,
                    lerp_colour_fixed({51, 67, 83}, {195, 179, 31}, compute_heat(context)),
                    context.camera_displacement * 8.0);
    }
}

void draw_foreground_effect(Painter& painter, const FrameContext& context) {
    if (context.has_effect(Effect::speed_streaks)) {
        draw_speed_streaks(painter, context);
    } else if (context.has_effect(Effect::rain)) {
        draw_rain(painter, context);
    } else if (context.has_effect(Effect::snow)) {
        draw_snow(painter, context);
    } else if (const double heat = compute_heat(context);
               heat > 0 && context.has_effect(Effect::glowing_streaks)) {
        painter.draw_quad(
            {.name = "effect", .is_flat = true},
            make_screen_quad(context.projector,
                             lerp_colour_fixed({95, 19, 3}, {3, 0, 0}, std::max(0.0, 4224 - 2 * heat))));
    }
}

} // namespace ac3::sky
