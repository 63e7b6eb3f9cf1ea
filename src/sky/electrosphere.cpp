#include "sky/electrosphere.hpp"

#include <tuple>

namespace ac3::sky {
namespace {

constexpr int tunnel_ring_count = 25;
constexpr int tunnel_side_count = 20;
constexpr int grid_count = 4;
constexpr int grid_side = 16;

void draw_tunnel(Painter& painter, const FrameContext& context) {
    const SkyTexture& texture = context.textures.tile;
    std::array<std::optional<SkyVertex>, tunnel_side_count> previous_ring;
    for (int ring = 0; ring < tunnel_ring_count; ++ring) {
        std::array<std::optional<SkyVertex>, tunnel_side_count> current_ring;
        for (int side = 0; side < tunnel_side_count; ++side) {
            current_ring[side] = compute_tunnel_vertex(context, ring, side);
        }
        for (int side = 0; side < tunnel_side_count; ++side) {
            const int next_side = (side + 1) % tunnel_side_count;
            const auto& [a, b, c, d] = std::tie(previous_ring[side], previous_ring[next_side],
                                                current_ring[side], current_ring[next_side]);
            if (!a || !b || !c || !d) {
                continue;
            }
            if (const SkyQuad quad{*a, *b, *c, *d}; !has_rejected_vertex(context.projector, quad)) {
                painter.draw_quad({"tunnel", &texture, asset::BlendMode::opaque},
                                  map_texels(quad, texture.get_rect(), context.arithmetic));
            }
        }
        previous_ring = current_ring;
    }
}

void draw_grid(Painter& painter, const FrameContext& context, int grid) {
    const Projector& projector = context.projector;
    static const psx::DepthCue cue(2000, 20000);
    // The game omits the rows that are outside its own field of view.
    const auto row_shift = static_cast<int>(floor_to_int64(projector.compute_anchor(fixed_one).z) >> 10);
    const int first_row = context.arithmetic.is_exact ? std::max(0, 4 - row_shift) : 0;
    const int last_row =
        context.arithmetic.is_exact ? std::min(grid_side - 1, 12 - row_shift) : grid_side - 1;
    const auto draw_edge = [&](const SkyVertex& from, const SkyVertex& to) {
        if (!projector.is_rejected(from.point) && !projector.is_rejected(to.point)) {
            painter.draw_line("grids", from, to);
        }
    };
    // Holds the current row to the left of `column`, and the previous row from there on.
    std::array<SkyVertex, grid_side> vertices;
    for (int row = first_row; row <= last_row; ++row) {
        for (int column = 0; column < grid_side; ++column) {
            const ProjectedPoint point = projector.project(compute_grid_position(context, grid, row, column));
            const SkyVertex vertex{
                point, lerp_colour_fixed({32, 80, 192}, black,
                                         context.arithmetic.compute_cue_weight(cue, point.quotient))};
            if (column > 0) {
                draw_edge(vertices[column - 1], vertex);
            }
            if (row > first_row) {
                draw_edge(vertices[column], vertex);
            }
            vertices[column] = vertex;
        }
    }
}

} // namespace

double compute_tunnel_distance(const FrameContext& context) {
    return 128 + context.arithmetic.shift_right(
                     context.arithmetic.compute_cos12(32 * context.frame) + fixed_one, 6);
}

std::optional<SkyVertex> compute_tunnel_vertex(const FrameContext& context, int ring, int index) {
    const Projector& projector = context.projector;
    const Arithmetic arithmetic = context.arithmetic;
    const Vec3 centre =
        projector.rotate({0, 0, 12288 - compute_modulo(128 * context.frame, 1024) - 1024 * ring});
    if (arithmetic.is_exact && centre.z < -2048) {
        return std::nullopt;
    }
    static const psx::DepthCue cue(10000, 20000);
    const Vec3 offset = arithmetic.shift_right(
        Vec3(arithmetic.compute_cos12(204 * index), arithmetic.compute_sin12(204 * index), 0), 1);
    const ProjectedPoint point =
        projector.project_rotated(projector.rotate(offset) + centre, compute_tunnel_distance(context));
    return SkyVertex{
        point, lerp_colour_fixed(Colour(135), black, arithmetic.compute_cue_weight(cue, point.quotient))};
}

Vec3 compute_grid_position(const FrameContext& context, int grid, int row, int column) {
    const Arithmetic arithmetic = context.arithmetic;
    const Vec3 scroll = arithmetic.round_down(-2.0 * context.camera_position);
    const double z = compute_modulo(scroll.z, 1024) + 8192 - 1024 * row;
    const double taper = fixed_one - arithmetic.divide(3840 * std::abs(z), 8192);
    return {arithmetic.divide((compute_modulo(scroll.x, 1024) - 8192 + 1024 * column) * taper, fixed_one),
            arithmetic.divide((compute_modulo(2 * context.altitude, 2048) - 5324 + 2048 * grid) * taper,
                              fixed_one),
            z};
}

void draw_electrosphere(Painter& painter, const FrameContext& context) {
    draw_tunnel(painter, context);
    for (int grid = 0; grid < grid_count; ++grid) {
        draw_grid(painter, context, grid);
    }
}

int compute_feedback_level(std::int64_t frame) {
    constexpr std::int64_t period = 450;
    const std::int64_t phase = (frame % period + period) % period;
    const int cosine = psx::get_sin12(std::min<std::int64_t>(2048, 7680 * phase / period) + 1024);
    return 127 * std::clamp(4778 - std::abs(cosine), 1838, 4096) >> 12;
}

} // namespace ac3::sky
