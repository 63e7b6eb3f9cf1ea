#include "world/console_pass.hpp"

#include "render/scene_projection.hpp"
#include "sky/projector.hpp"
#include "sky/view_projection.hpp"
#include "world/palettes.hpp"
#include "world/placement.hpp"

#include <ranges>

namespace ac3::world {
namespace {

/// The game draws a polygon of a tile or an object from this depth to game_draw_distance.
constexpr double min_static_depth = 121;
/// Depth cueing moves a colour to this level.
constexpr double cued_colour_level = 131;
/// The game subdivides nearer polygons to limit affine distortion.
constexpr double max_subdivision_depth = 7288;
/// A cell's edge after the game's four subdivisions.
constexpr double min_subdivided_length = 128;
/// In pixels.
constexpr double max_affine_error = 2;
/// In pixels. It keeps a visible triangle within the GPU's size limit.
constexpr double max_edge_pixel_count = 500;
constexpr int max_recursion_depth = 16;
/// The console does not clip, so a triangle with a nearer vertex is dropped.
constexpr double min_vertex_depth = 8;

/// Positions are in the form of Projection::to_homogeneous(), and UVs are in texels.
using Corners = std::array<asset::Vertex, 3>;

class ConsolePassBuilder {
public:
    ConsolePassBuilder(const World& world, const sky::View& view)
        : sky_file_(&world.get_sky_file()), vram_(world.get_mission().vram.get()),
          projection_(sky::make_projection(view)), projector_(projection_),
          side_planes_(projection_.get_side_planes()), lights_(make_lights(*sky_file_)),
          depth_cue_(sky_file_->fog_start, sky_file_->fog_end),
          animated_entries_(
              animate_palettes(*sky_file_, *world.get_mission().vram, sky::get_frame_number(view))) {
        pass_->texture_owner = world.get_mission().vram;
    }

    void add_placement(const Placement& placement) {
        const mission::Model& model = *placement.reference.model;
        positions_.clear();
        for (std::size_t i = 0; i < model.vertices.size(); ++i) {
            const Vec3 point = projector_.rotate(placement.transform.transform_point(model.get_position(i)) -
                                                 projection_.camera_position);
            positions_.emplace_back(Vec2(point) * projection_.focal_length, point.z);
        }
        // At equal depth, the polygon that is added first is visible.
        for (const bool is_gouraud : {true, false}) {
            for (const mission::Polygon& polygon : model.polygons) {
                if (polygon.is_gouraud == is_gouraud) {
                    add_polygon(placement, polygon);
                }
            }
        }
    }

    std::shared_ptr<const render::ConsolePass> finish_pass() {
        // Sorting indices avoids moving the large triangles more than once.
        std::vector<std::pair<float, std::size_t>> depths_and_indices;
        depths_and_indices.reserve(triangles_.size());
        for (const auto& triangle : triangles_) {
            depths_and_indices.emplace_back(triangle.depth, depths_and_indices.size());
        }
        std::ranges::sort(depths_and_indices, std::greater());
        pass_->primitives.reserve(triangles_.size());
        for (const auto& [depth, index] : depths_and_indices) {
            pass_->primitives.push_back(triangles_[index]);
        }
        return pass_;
    }

private:
    void add_polygon(const Placement& placement, const mission::Polygon& polygon) {
        const auto get_position = [&](std::size_t corner) { return positions_[polygon.indices[corner]]; };
        const std::array points{get_position(0), get_position(1), get_position(2), get_position(3)};
        if (!render::is_front_facing(points[0], points[2], points[1]) &&
            !render::is_front_facing(points[1], points[2], points[3])) {
            return;
        }
        const bool is_static = placement.reference.model->format != mission::ModelFormat::lod;
        const double depth_sum = points[0].z + points[1].z + points[2].z;
        const double mean_depth = polygon.is_triangle ? depth_sum / 3 : (depth_sum + points[3].z) / 4;
        const double depth =
            is_static ? std::max({points[0].z, points[1].z, points[2].z, points[3].z}) : mean_depth;
        if (is_static && (depth < min_static_depth || depth >= game_draw_distance)) {
            return;
        }
        const mission::TextureSource source = mission::TextureSource::make_from_polygon(polygon);
        const int fog_level =
            source.get_fog_block_row() ? compute_fog_level(*sky_file_, static_cast<int>(depth)) : 0;
        // The game's ordering table has one entry for every 8 units of depth.
        template_ = {.depth = static_cast<float>(static_cast<int>(depth) & ~7),
                     .state = {.transparency = source.transparency,
                               .vram_texture = {vram_, source.get_page(), get_palette(source, fog_level)}},
                     .mask_mode = {.sets_mask = polygon.surface != mission::water_surface}};
        const auto make_vertex = [&](std::size_t corner) {
            return asset::Vertex{points[corner],
                                 compute_corner_colour(placement, polygon, corner, points[corner].z),
                                 Vec2(polygon.uvs[corner].u, polygon.uvs[corner].v)};
        };
        const Corners first{make_vertex(0), make_vertex(1), make_vertex(2)};
        add_triangle(first, 0);
        if (!polygon.is_triangle) {
            add_triangle({first[1], make_vertex(3), first[2]}, 0);
        }
    }

    [[nodiscard]] Colour compute_corner_colour(const Placement& placement, const mission::Polygon& polygon,
                                               std::size_t corner, double depth) const {
        const mission::Model& model = *placement.reference.model;
        const Colour colour(polygon.colours[corner].r, polygon.colours[corner].g, polygon.colours[corner].b);
        if (model.shading == mission::Shading::lit) {
            return render::compute_lit_colour(
                lights_, colour,
                placement.transform.transform_vector(mission::get_corner_normal(model, polygon, corner)));
        }
        if (model.format == mission::ModelFormat::lod) {
            return colour;
        }
        const double weight = projector_.get_arithmetic().compute_cue_weight(
            depth_cue_, projector_.project_rotated({0, 0, depth}).quotient);
        return sky::lerp_colour_fixed(colour, Colour(cued_colour_level), weight);
    }

    const psx::Colour15* get_palette(const mission::TextureSource& source, int fog_level) {
        const psx::Colour15*& palette =
            palettes_[{source.palette_x, source.palette_y, std::to_underlying(source.depth), fog_level}];
        if (palette == nullptr) {
            palette = pass_->palettes
                          .emplace_back(make_fogged_palette(*vram_, source, animated_entries_,
                                                            sky_file_->horizon, fog_level))
                          .data();
        }
        return palette;
    }

    /// Returns the edge's squared length if it must be split, and otherwise 0. The result depends only on the
    /// end points, so triangles that share the edge leave no crack.
    [[nodiscard]] double get_split_priority(const Vec3& a, const Vec3& b) const {
        const auto [near_depth, far_depth] = std::minmax(a.z, b.z);
        const Vec3 edge((Vec2(a) - Vec2(b)) / projection_.focal_length, a.z - b.z);
        const double squared_length = glm::dot(edge, edge);
        const bool is_long = squared_length > min_subdivided_length * min_subdivided_length;
        if (near_depth < min_vertex_depth) {
            return is_long && far_depth >= min_vertex_depth ? squared_length : 0;
        }
        const double pixel_count = glm::distance(Vec2(a) / a.z, Vec2(b) / b.z);
        const bool is_distorted = far_depth < max_subdivision_depth &&
                                  pixel_count * (far_depth - near_depth) > 2 * max_affine_error * (a.z + b.z);
        return (is_long && is_distorted) || pixel_count > max_edge_pixel_count ? squared_length : 0;
    }

    void add_triangle(Corners corners, int recursion_depth) {
        const auto excludes_triangle = [&](const Vec3& plane) {
            return std::ranges::all_of(
                corners, [&](const asset::Vertex& vertex) { return glm::dot(vertex.position, plane) < 0; });
        };
        if (std::ranges::any_of(side_planes_, excludes_triangle)) {
            return;
        }
        std::array<double, 3> priorities{};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            priorities[i] = get_split_priority(corners[i].position, corners[(i + 1) % 3].position);
        }
        const auto* longest = std::ranges::max_element(priorities);
        if (*longest == 0 || recursion_depth == max_recursion_depth) {
            emit_triangle(corners);
            return;
        }
        std::ranges::rotate(corners, corners.begin() + (longest - priorities.data()));
        const auto& [a, b, apex] = corners;
        const asset::Vertex midpoint{(a.position + b.position) / 2.0, (a.colour + b.colour) / 2.0,
                                     (a.uv + b.uv) / 2.0};
        add_triangle({a, midpoint, apex}, recursion_depth + 1);
        add_triangle({midpoint, b, apex}, recursion_depth + 1);
    }

    [[nodiscard]] glm::ivec2 compute_pixel(const Vec3& position) const {
        const sky::ProjectedPoint point =
            projector_.project_rotated({Vec2(position) / projection_.focal_length, position.z});
        // The GTE's division saturates for a near vertex, so that takes the real quotient.
        const Vec2 screen =
            point.is_valid ? point.screen * projection_.get_pixel_scale() : Vec2(position) / position.z;
        const Vec2 pixel = glm::clamp(screen + projection_.half_size, -1024.0, 1023.0);
        return {sky::floor_to_int64(pixel.x), sky::floor_to_int64(pixel.y)};
    }

    void emit_triangle(const Corners& corners) {
        render::ConsolePass::Primitive triangle = template_;
        for (const auto& [corner, vertex] : std::views::zip(corners, triangle.vertices)) {
            if (corner.position.z < min_vertex_depth) {
                return;
            }
            const glm::ivec2 point = compute_pixel(corner.position);
            const glm::u8vec3 colour = corner.colour + 0.5;
            const glm::ivec2 texel = corner.uv + 0.5;
            vertex = {point.x, point.y, {colour.x, colour.y, colour.z}, texel.x, texel.y};
        }
        const auto& vertices = triangle.vertices;
        triangle.state.gouraud =
            vertices[0].colour != vertices[1].colour || vertices[0].colour != vertices[2].colour;
        triangles_.push_back(triangle);
    }

    const mission::SkyboxFile* sky_file_;
    const psx::Vram* vram_;
    render::Projection projection_;
    sky::Projector projector_;
    std::array<Vec3, 4> side_planes_;
    render::Lights lights_;
    psx::DepthCue depth_cue_;
    std::vector<AnimatedEntry> animated_entries_;
    std::shared_ptr<render::ConsolePass> pass_ = std::make_shared<render::ConsolePass>();
    /// Keyed by position in VRAM, depth and fog level.
    std::map<std::array<int, 4>, const psx::Colour15*> palettes_;
    /// The vertices of the current model.
    std::vector<Vec3> positions_;
    /// What the triangles of the current polygon have in common.
    render::ConsolePass::Primitive template_;
    std::vector<render::ConsolePass::Primitive> triangles_;
};

} // namespace

std::shared_ptr<const render::ConsolePass> build_console_pass(const World& world, const sky::View& view) {
    ConsolePassBuilder builder(world, view);
    visit_visible_placements(world, view,
                             [&](const Placement& placement) { builder.add_placement(placement); });
    return builder.finish_pass();
}

} // namespace ac3::world
