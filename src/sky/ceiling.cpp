#include "sky/ceiling.hpp"

namespace ac3::sky {
namespace {

constexpr double ceiling_cell_size = 2048;
/// The columns and rows of the vertices of the level part.
constexpr glm::ivec2 first_level_vertex{63, 87};
constexpr glm::ivec2 last_level_vertex{137, 161};
/// The Y of the level part, and of the two rows of vertices that slope down from each of its sides.
constexpr std::array<double, 3> ceiling_heights{-3072, -2816, -2048};
constexpr int slope_cell_count = 2;
constexpr int max_shade = 15;
constexpr double min_cell_depth = 121;
constexpr double max_cell_depth = 30711;
constexpr int max_split_count = 5;

int compute_slope_step(glm::ivec2 vertex) {
    const glm::ivec2 distance = glm::max(first_level_vertex - vertex, vertex - last_level_vertex);
    return std::max({distance.x, distance.y, 0});
}

asset::Vertex compute_midpoint(const asset::Vertex& a, const asset::Vertex& b) {
    return {(a.position + b.position) / 2.0, (a.colour + b.colour) / 2.0, (a.uv + b.uv) / 2.0};
}

/// The cells are render::Quads with camera-relative positions, unfogged colours and `uv` in texels.
class CeilingRenderer {
public:
    CeilingRenderer(Painter& painter, const FrameContext& context)
        : painter_(&painter), context_(&context), cue_(context.sky.fog_start, context.sky.fog_end),
          frustum_(context.projector.get_projection(), max_cell_depth),
          camera_position_(context.arithmetic.round_down(context.camera_position)),
          texel_quad_(map_texels({}, context.textures.tile.get_rect(), context.arithmetic)) {}

    void draw_cell(glm::ivec2 cell) const {
        if (!can_be_visible(compute_position(cell), 2 * ceiling_cell_size)) {
            return;
        }
        render::Quad quad;
        for (int i = 0; i < 4; ++i) {
            const glm::ivec2 vertex = cell + glm::ivec2(i & 1, i >> 1);
            const int shade = get_ceiling_shade(vertex.x, vertex.y);
            quad[i] = {compute_position(vertex),
                       lerp_colour_fixed({129, 144, 114}, {197, 200, 166},
                                         shade == max_shade ? fixed_one : 273 * shade),
                       texel_quad_[i].texel};
        }
        const Vec3 up = glm::cross(quad[1].position - quad[0].position, quad[2].position - quad[0].position);
        if (glm::dot(up, quad[0].position) > 0) {
            draw_or_split(quad, 0);
        }
    }

private:
    [[nodiscard]] Vec3 compute_position(glm::ivec2 vertex) const {
        const Vec2 plan = Vec2(vertex - 128) * ceiling_cell_size;
        return Vec3(plan.x, ceiling_heights.at(compute_slope_step(vertex)), plan.y) - camera_position_;
    }

    [[nodiscard]] bool can_be_visible(const Vec3& centre, double radius) const {
        return context_->projector.is_omnidirectional() || frustum_.intersects_sphere(centre, radius);
    }

    void draw_or_split(const render::Quad& cell, int split_count) const {
        SkyQuad quad;
        std::ranges::transform(cell, quad.begin(), [&](const asset::Vertex& vertex) {
            const ProjectedPoint point = context_->projector.project(vertex.position);
            return SkyVertex{point,
                             lerp_colour_fixed(vertex.colour, {29, 57, 33},
                                               context_->arithmetic.compute_cue_weight(cue_, point.quotient)),
                             vertex.uv};
        });
        const auto [min_depth, max_depth] =
            std::minmax({quad[0].point.depth, quad[1].point.depth, quad[2].point.depth, quad[3].point.depth});
        if (split_count == 0 && (max_depth < min_cell_depth || max_depth > max_cell_depth)) {
            return;
        }
        // Splitting limits the distortion of affine texture mapping, and keeps quads within the GPU's size
        // limit.
        const double size = ceiling_cell_size / (1 << split_count);
        const bool is_rejected = has_rejected_vertex(context_->projector, quad);
        if (!context_->projector.get_projection().is_console || split_count == max_split_count ||
            (!is_rejected && min_depth >= 3 * size)) {
            painter_->draw_quad({.name = "ceiling",
                                 .texture = &context_->textures.tile,
                                 .blend = asset::BlendMode::opaque,
                                 .is_clipped = is_rejected || min_depth < 3 * size},
                                quad);
            return;
        }
        for (std::size_t quarter = 0; quarter < cell.size(); ++quarter) {
            render::Quad part;
            std::ranges::transform(cell, part.begin(), [&](const asset::Vertex& vertex) {
                return compute_midpoint(vertex, cell[quarter]);
            });
            if (can_be_visible((part[0].position + part[3].position) / 2.0, size / 2)) {
                draw_or_split(part, split_count + 1);
            }
        }
    }

    Painter* painter_;
    const FrameContext* context_;
    psx::DepthCue cue_;
    render::Frustum frustum_;
    Vec3 camera_position_;
    SkyQuad texel_quad_;
};

} // namespace

int get_ceiling_shade(int column, int row) {
    // One hexadecimal digit for each column, the most significant first.
    static constexpr std::array<std::uint64_t, 16> pattern{
        0xFF848284828488FF, 0xF84D484D484D488F, 0x8284828482848288, 0x2028202820282028,
        0x8284828484848284, 0x484D484D884D484D, 0x8284848FF8848284, 0x202828FFFF882028,
        0x828488FFFF848284, 0x484D488FF84D484D, 0x8284828D84848284, 0x2028202820282028,
        0x8284828482848284, 0x884D484D484D4848, 0xF88482848284828F, 0xFF882028202828FF};
    if (compute_slope_step({column, row}) == slope_cell_count) {
        return max_shade;
    }
    return static_cast<int>(pattern[(row - 6) & 15] >> (60 - 4 * ((column - 4) & 15)) & 15);
}

void draw_ceiling(Painter& painter, const FrameContext& context) {
    const CeilingRenderer renderer(painter, context);
    for (int row = first_level_vertex.y - slope_cell_count; row < last_level_vertex.y + slope_cell_count;
         ++row) {
        // The corners have no sloping cells.
        const int margin = row >= first_level_vertex.y && row < last_level_vertex.y ? slope_cell_count : 0;
        for (int column = first_level_vertex.x - margin; column < last_level_vertex.x + margin; ++column) {
            renderer.draw_cell({column, row});
        }
    }
}

} // namespace ac3::sky
