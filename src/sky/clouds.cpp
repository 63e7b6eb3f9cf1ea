#include "sky/clouds.hpp"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace ac3::sky {
namespace {

constexpr int max_layer_quads = 128;
constexpr double sprite_period = 16384;
constexpr double sprite_anchor_depth = 9216;

asset::BlendMode select_cloud_blend(std::uint8_t subtract_flag) {
    return subtract_flag != 0 ? asset::BlendMode::subtract : asset::BlendMode::add;
}

/// The game's ordering table has one entry for every 4 units of a cloud's depth, and every 8 of the
/// terrain's.
double to_sort_depth(double quarter_depth) {
    return 8 * floor_to_double(quarter_depth);
}

/// `countdown` runs from the layer's quad count to 1, and selects the size and the texture.
void add_cloud(std::vector<CloudQuad>& quads, const FrameContext& context, const CloudTextures& textures,
               const Vec3& origin, int countdown, Colour tint) {
    const Projector& projector = context.projector;
    if (!projector.is_on_screen(projector.project(origin), {80, 80})) {
        return;
    }
    const double width = 1365 + 16 * (countdown % 16);
    // The game adds to x and y as one word, so a carry out of x increments y.
    const bool has_carry = context.arithmetic.is_exact && origin.x < 0 && origin.x + width >= 0;
    const Vec3 edge_u(width, has_carry ? 1 : 0, 0);
    const Vec3 edge_v(0, 0, (618 + 16 * (countdown % 8)) * (countdown % 2 == 0 ? 1 : -1));
    const QuadPoints points{projector.project(origin), projector.project(origin + edge_u),
                            projector.project(origin + edge_v), projector.project(origin + edge_u + edge_v)};
    const double quarter_depth = context.arithmetic.shift_right(
        points[0].depth + points[1].depth + points[2].depth + points[3].depth, 4);
    if (quarter_depth < 300 || !std::ranges::all_of(points, &ProjectedPoint::is_valid)) {
        return;
    }
    const SkyTexture& texture =
        (quarter_depth < 1536 ? textures.near_textures : textures.far_textures)[countdown % 4];
    quads.push_back(
        {{.name = "clouds",
          .texture = &texture,
          .blend = select_cloud_blend(context.clouds.layer_subtract),
          .sort_depth = to_sort_depth(quarter_depth)},
         map_texels(
             make_quad(points, lerp_colour_fixed(tint, black, std::max(16 * (556 - quarter_depth), 0.0))),
             texture.get_rect(), context.arithmetic)});
}

void add_cloud_layer(std::vector<CloudQuad>& quads, const FrameContext& context, int index) {
    const Arithmetic arithmetic = context.arithmetic;
    const mission::CloudLayer& layer = context.clouds.layers[index];
    const double height = arithmetic.shift_right(context.altitude + layer.y, index + 1);
    const double fade = arithmetic.shift_right(height, 2);
    if (fade >= fixed_one) {
        return;
    }
    const Colour tint = lerp_colour_fixed(to_colour(context.clouds.layer_tint), black, std::max(fade, 0.0));
    const Vec3 scroll = arithmetic.shift_right(context.camera_position, 1) +
                        (index == 0 ? arithmetic.shift_right(context.camera_position, 3) : Vec3());
    const int quad_count = std::min<int>(layer.count, max_layer_quads);
    for (int i = 0; i < quad_count; ++i) {
        const std::int32_t noise = get_noise_word(i);
        const Vec3 origin(wrap_centred(noise - scroll.x, 32768), height - i * (layer.step >> 1),
                          wrap_centred((noise >> 16) - scroll.z, 32768));
        add_cloud(quads, context, context.textures.get_cloud_textures(index, origin.y > 0), origin,
                  quad_count - i, tint);
    }
}

/// `offset` is the first corner's offset from the anchor.
void add_sprite(std::vector<CloudQuad>& quads, const FrameContext& context, int index, const Vec3& offset) {
    const std::int32_t noise = get_noise_word(index);
    const Vec2 size(800 + (noise & 255), 800 + (noise >> 16 & 255));
    const QuadPoints points = make_square_points([&](Vec2 corner) {
        const Vec2 plan = size * (corner + 1.0) / 2.0;
        return context.projector.project_from_anchor(offset + Vec3(plan.x, 0, plan.y), sprite_anchor_depth);
    });
    const double depth = points[0].depth;
    const double fade =
        depth < 2192 ? 2 * (2192 - depth) : std::max(context.arithmetic.shift_right(depth - 4415, 2), 0.0);
    if (points[3].depth <= 0 || fade > fixed_one || !context.projector.is_on_screen(points[0], {90, 40})) {
        return;
    }
    const SkyTexture& texture = context.textures.tile;
    const SkyQuad unmirrored = map_texels(make_quad(points, lerp_colour_fixed(Colour(131), Colour(3), fade)),
                                          texture.get_rect(), context.arithmetic);
    CloudQuad& sprite = quads.emplace_back(
        QuadState{.name = "clouds", .texture = &texture, .sort_depth = to_sort_depth(depth / 4)}, unmirrored);
    // Bits 9 and 10 of `noise` are clear to mirror u and v, which select bits 0 and 1 of a corner's index.
    for (int i = 0; i < 4; ++i) {
        sprite.quad[i].texel = unmirrored[i ^ (~noise >> 9 & 3)].texel;
    }
}

void add_sprite_field(std::vector<CloudQuad>& quads, const FrameContext& context) {
    const Vec3 camera = context.arithmetic.round_down(context.camera_position);
    const Vec3 anchor = context.projector.compute_anchor(sprite_anchor_depth);
    for (int i = 0; i < std::max<int>(context.clouds.point_count, 1); ++i) {
        const std::int32_t noise = get_noise_word(i - 1);
        const Vec3 offset(wrap_centred(noise - camera.x - anchor.x, sprite_period),
                          context.altitude - anchor.y,
                          wrap_centred((noise >> 9) - camera.z - anchor.z, sprite_period));
        if (!context.projector.is_omnidirectional()) {
            add_sprite(quads, context, i, offset);
            continue;
        }
        // Of the 3 × 3 periodic copies, keep each that the game selects when the camera faces it.
        for (int copy = 0; copy < 9; ++copy) {
            const Vec3 position = offset + Vec3(copy % 3 - 1, 0, copy / 3 - 1) * sprite_period;
            const Vec3 anchor_offset =
                glm::abs(position * (1 - sprite_anchor_depth / std::max(glm::length(position), 1.0)));
            if (std::max(anchor_offset.x, anchor_offset.z) < sprite_period / 2) {
                add_sprite(quads, context, i, position);
            }
        }
    }
}

} // namespace

void draw_ring(Painter& painter, const FrameContext& context) {
    const Arithmetic arithmetic = context.arithmetic;
    const double centre_y = context.altitude + context.clouds.ring_y;
    const double fade = arithmetic.shift_right(centre_y - 4000, 3);
    if (!context.has_ring() || fade >= fixed_one) {
        return;
    }
    const SkyTexture& texture = context.get_ring_texture();
    const psx::TexelRect rect = texture.get_rect();
    const Colour tint = lerp_colour_fixed(to_colour(context.clouds.ring_tint), black, fade);
    const double half_height = context.has_tall_ring() ? 6144 : 3072;
    const auto is_edge_on_screen = [](const ProjectedPoint& top, const ProjectedPoint& bottom) {
        const Vec2 sum = glm::abs(top.screen) + glm::abs(bottom.screen);
        return sum.x <= 360 && sum.y <= 280;
    };
    // The game tries only the eight quads around its heading, and culls instead of clipping.
    const double heading = arithmetic.shift_right(
        arithmetic.to_camera_angle(context.projector.get_projection().orientation.heading), 2);
    const int first_quad =
        arithmetic.is_exact ? static_cast<int>(arithmetic.shift_right(heading - 387, 7)) : 0;
    for (int k = first_quad; k < first_quad + (arithmetic.is_exact ? 8 : 32); ++k) {
        const QuadPoints points = make_square_points([&](Vec2 corner) {
            const int angle = 128 * ((corner.x < 0 ? k : k + 1) & 31);
            return context.projector.project({4 * arithmetic.compute_sin12(angle),
                                              arithmetic.shift_right(centre_y + half_height * corner.y, 2),
                                              4 * arithmetic.compute_cos12(angle)});
        });
        if (!arithmetic.is_exact || is_edge_on_screen(points[1], points[3]) ||
            (k > first_quad && is_edge_on_screen(points[0], points[2]))) {
            painter.draw_quad({"ring", &texture, select_cloud_blend(context.clouds.ring_subtract)},
                              map_texels(make_quad(points, tint),
                                         {64 * (k & 31) % rect.width, 0, 64, rect.height}, arithmetic));
        }
    }
}

std::vector<CloudQuad> collect_clouds(const FrameContext& context) {
    std::vector<CloudQuad> quads;
    if (context.has_layers()) {
        add_cloud_layer(quads, context, 0);
        add_cloud_layer(quads, context, 1);
    }
    if (context.has_effect(Effect::sprite_field)) {
        add_sprite_field(quads, context);
    }
    // At equal depth the later quad is drawn first. Sorting indices avoids moving the large quads.
    std::vector<std::size_t> order(quads.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, std::greater(),
                      [&](std::size_t i) { return std::pair(quads[i].state.sort_depth, i); });
    return order | std::views::transform([&](std::size_t i) { return quads[i]; }) |
           std::ranges::to<std::vector>();
}

void draw_clouds(Painter& painter, std::span<const CloudQuad> clouds) {
    for (const CloudQuad& cloud : clouds) {
        painter.draw_quad(cloud.state, cloud.quad);
    }
}

} // namespace ac3::sky
