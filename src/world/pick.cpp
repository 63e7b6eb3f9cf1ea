#include "world/pick.hpp"

#include "mission/models/texture_atlas.hpp"
#include "render/scene_projection.hpp"
#include "sky/view_projection.hpp"
#include "world/placement.hpp"

#include <ranges>

namespace ac3::world {
namespace {

struct PolygonHit {
    double distance = 0;
    mission::TextureSource source;
    glm::ivec2 texel{};
};

/// Intersects a ray from the origin with the front of a triangle of `polygon`. `direction` is a unit vector.
std::optional<PolygonHit> intersect_triangle(const Vec3& direction, std::span<const Vec3> positions,
                                             const mission::Polygon& polygon,
                                             std::array<std::size_t, 3> corners) {
    const Vec3& a = positions[polygon.indices[corners[0]]];
    const Vec3& b = positions[polygon.indices[corners[1]]];
    const Vec3& c = positions[polygon.indices[corners[2]]];
    // Barycentric weights, up to a common factor. The game's front faces are clockwise.
    const Vec3 weights(glm::dot(direction, glm::cross(b, c)), glm::dot(direction, glm::cross(c, a)),
                       glm::dot(direction, glm::cross(a, b)));
    const double sum = weights.x + weights.y + weights.z;
    if (std::min({weights.x, weights.y, weights.z}) < 0 || sum == 0 || !render::is_front_facing(a, c, b)) {
        return std::nullopt;
    }
    Vec2 uv(0.5);
    for (int i = 0; i < 3; ++i) {
        const mission::TexelCoordinate texel = polygon.uvs[corners[i]];
        uv += Vec2(texel.u, texel.v) * (weights[i] / sum);
    }
    return PolygonHit{glm::length(a * weights.x + b * weights.y + c * weights.z) / sum,
                      mission::TextureSource::make_from_polygon(polygon), uv};
}

bool is_transparent_hit(const psx::Vram& vram, const PolygonHit& hit) {
    const psx::PaletteCache palette = psx::read_palette(vram, hit.source.palette_x, hit.source.palette_y);
    return psx::read_texel(vram, hit.source.get_page(), palette.data(), hit.texel.x, hit.texel.y)
        .is_transparent();
}

std::string find_texture_path(const mission::Mission& mission, const PolygonHit& hit) {
    const int x = hit.source.page_x + hit.texel.x * psx::get_bits_per_pixel(hit.source.depth) / 16;
    const int y = hit.source.page_y + hit.texel.y;
    for (const mission::Texture& texture : mission.textures | std::views::reverse) {
        const ParseResult<psx::Tim> tim = psx::parse_tim(texture.tim);
        // Uploads wrap at the edges of VRAM.
        if (tim && ((x - tim->pixels.rect.x) & (psx::Vram::width - 1)) < tim->pixels.rect.width &&
            ((y - tim->pixels.rect.y) & (psx::Vram::height - 1)) < tim->pixels.rect.height) {
            return texture.path;
        }
    }
    return {};
}

} // namespace

std::optional<PickResult> pick_polygon(const World& world, const sky::View& view, sky::ScreenPoint point) {
    const Vec3 origin = sky::make_projection(view).camera_position;
    const Vec3 direction = render::to_unit_vector(sky::unproject_point(view, point));
    std::optional<std::pair<PolygonHit, Placement>> nearest;
    std::vector<Vec3> positions;
    visit_visible_placements(world, view, [&](const Placement& placement) {
        const mission::Model& model = *placement.reference.model;
        positions.clear();
        for (std::size_t i = 0; i < model.vertices.size(); ++i) {
            positions.push_back(placement.transform.transform_point(model.get_position(i)) - origin);
        }
        for (const mission::Polygon& polygon : model.polygons) {
            for (const auto& hit : {intersect_triangle(direction, positions, polygon, {0, 1, 2}),
                                    intersect_triangle(direction, positions, polygon, {1, 3, 2})}) {
                if (hit && (!nearest || hit->distance < nearest->first.distance) &&
                    !is_transparent_hit(*world.get_mission().vram, *hit)) {
                    nearest = {*hit, placement};
                }
            }
        }
    });
    if (!nearest) {
        return std::nullopt;
    }
    const auto& [hit, placement] = *nearest;
    return PickResult{placement.format_name(),
                      placement.unit != nullptr ? std::optional(placement.unit->id) : std::nullopt,
                      world.get_model_path(placement.reference), find_texture_path(world.get_mission(), hit),
                      origin + direction * hit.distance};
}

} // namespace ac3::world
