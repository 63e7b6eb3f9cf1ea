#include "sky/drawing_order.hpp"

#include "sky/backdrops.hpp"
#include "sky/ceiling.hpp"
#include "sky/clouds.hpp"
#include "sky/console_painter.hpp"
#include "sky/effects.hpp"
#include "sky/electrosphere.hpp"
#include "sky/gradient_renderer.hpp"
#include "sky/planet.hpp"
#include "sky/reflection.hpp"
#include "sky/smooth_painter.hpp"
#include "sky/stars.hpp"
#include "sky/sun.hpp"

namespace ac3::sky {
namespace {

using mission::SkyMode;

/// Draws what follows the gradient and the stars in each mode.
void draw_mode_geometry(Painter& painter, const FrameContext& context) {
    if (context.has_background(SkyMode::underground)) {
        draw_ceiling(painter, context);
    } else if (context.has_background(SkyMode::space)) {
        draw_planet(painter, context);
    } else if (context.has_background(SkyMode::electrosphere)) {
        draw_electrosphere(painter, context);
    }
    draw_ring(painter, context);
}

/// With `has_distant_terrain`, every cloud is sorted among the terrain, which can then be behind the far
/// ones.
void paint_frame(Painter& painter, const FrameContext& context, const std::optional<Reflection>& reflection,
                 bool has_distant_terrain) {
    const SunRenderer sun(context);
    const GradientRenderer gradient(context, sun.get_gradient_glare());
    gradient.draw_under_stars(painter);
    draw_stars(painter, context);
    gradient.draw_over_stars(painter);
    draw_mode_geometry(painter, context);
    draw_background_effect(painter, context);

    const std::vector<CloudQuad> clouds = collect_clouds(context);
    const auto first_near_cloud = std::ranges::partition_point(clouds, [&](const CloudQuad& cloud) {
        return !has_distant_terrain && cloud.state.sort_depth >= far_cloud_sort_depth;
    });
    draw_clouds(painter, {clouds.begin(), first_near_cloud});
    sun.draw_disc_and_rays(painter);
    painter.begin_stage(render::Stage::scene);
    draw_clouds(painter, {first_near_cloud, clouds.end()});

    if (reflection) {
        painter.begin_stage(render::Stage::reflection);
        draw_reflection(painter, context, *reflection);
    }
    painter.begin_stage(render::Stage::overlay);
    draw_foreground_effect(painter, context);
    sun.draw_flare(painter);
}

void paint_dome(SmoothPainter& painter, const FrameContext& context) {
    if (context.layers.gradient) {
        add_dome(painter.get_geometry(), context);
    }
    draw_ring(painter, context);
    if (const SkyTexture& disc = context.textures.disc; context.layers.sun) {
        SunRenderer(context).draw_disc(painter, disc.get_self_or_soft_disc(),
                                       disc.is_blank() ? Colour(255) : asset::neutral_tint);
    }
}

void paint_sphere(SmoothPainter& painter, const FrameContext& context) {
    if (context.has_background(SkyMode::sky) || context.has_background(SkyMode::underground)) {
        add_gradient_sphere(painter.get_geometry(), context);
    } else {
        add_black_sphere(painter.get_geometry());
    }
    draw_stars(painter, context,
               context.mode == SkyMode::space ? planet_dip
                                              : compute_max_star_dip(compute_gradient(context, 0)));
    draw_mode_geometry(painter, context);
    SunRenderer(context).draw_disc_and_rays(painter);
}

} // namespace

void draw_mission_frame(const MissionSkyData& data, const View& view, const WorldContext& world,
                        render::DrawList& list) {
    const FrameContext context(data, view, ProjectionMode::single_frustum, world);
    const std::optional<Reflection> reflection = compute_reflection(context);
    if (view.style == Style::console) {
        ConsolePainter painter(context.projector, data.textures, list);
        paint_frame(painter, context, reflection, false);
        return;
    }
    // Terrain covers the whole background, which therefore cannot hide its water.
    const render::Stage first_masking_stage =
        world.has_terrain ? render::Stage::scene : render::Stage::background;
    const SpriteSize sprite_size =
        get_focal_length(view) > render::game_focal_length ? SpriteSize::enlarged : SpriteSize::original;
    SmoothPainter painter(context.projector, sprite_size,
                          reflection ? std::optional(first_masking_stage) : std::nullopt);
    paint_frame(painter, context, reflection, world.has_terrain && view.draw_distance > far_cloud_sort_depth);
    painter.append_to_list(list);
}

render::QuadList build_mission_geometry(const MissionSkyData& data, const View& view) {
    const FrameContext context(data, view, ProjectionMode::omnidirectional);
    SmoothPainter painter(context.projector, SpriteSize::enlarged);
    (view.style == Style::dome ? paint_dome : paint_sphere)(painter, context);
    draw_clouds(painter, collect_clouds(context));
    return std::move(painter.get_geometry());
}

} // namespace ac3::sky
