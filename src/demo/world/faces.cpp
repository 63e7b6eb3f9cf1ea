#include "demo/world/faces.hpp"

#include "psx/tim_edit.hpp"

#include <glm/common.hpp>
#include <glm/ext/vector_uint3_sized.hpp>
#include <glm/geometric.hpp>

#include <numbers>
#include <numeric>

namespace ac3::demo {
namespace {

/// The front normal of a clockwise triangle, or zero if it has no area.
Vec3 compute_triangle_normal(const Vec3& first, const Vec3& second, const Vec3& third) {
    const Vec3 normal = glm::cross(third - first, second - first);
    return normal == Vec3(0) ? normal : glm::normalize(normal);
}

/// Returns the corners clockwise in Z order; a triangle repeats its last corner.
std::array<Corner, 4> order_corners(const Face& face) {
    std::vector<Corner> ring = face.corners;
    if (glm::dot(compute_triangle_normal(ring[0].position, ring[1].position, ring.back().position),
                 face.outward) < 0) {
        std::ranges::reverse(ring);
    }
    return {ring[0], ring[1], ring.back(), ring[2]};
}

std::uint8_t intern_vertex(mission::Model& model, const Vec3& position) {
    const glm::i16vec3 vertex(glm::round(position * static_cast<double>(model.vertex_scale)));
    const auto index = std::ranges::find(model.vertices, vertex) - model.vertices.begin();
    if (index == std::ssize(model.vertices)) {
        model.vertices.push_back(vertex);
    }
    return static_cast<std::uint8_t>(index);
}

mission::TexelCoordinate to_texel_coordinate(const TextureRegion& region, const Vec2& uv) {
    const Vec2 texel = glm::round(glm::clamp(uv, 0.0, 1.0) * (region.size - 1.0));
    return {static_cast<std::uint8_t>(region.position.x % 64 * 4 + static_cast<int>(texel.x)),
            static_cast<std::uint8_t>(region.position.y % 256 + static_cast<int>(texel.y))};
}

void set_collision_data(mission::Polygon& polygon, const std::array<Corner, 4>& corners,
                        NormalTable& normals) {
    const auto get_offset = [&](std::size_t first, std::size_t second) {
        return static_cast<std::uint16_t>(
            sizeof(mission::record::SVECTOR) *
            normals.intern_normal(compute_triangle_normal(corners[first].position, corners[second].position,
                                                          corners[2].position)));
    };
    polygon.normal_offsets.fill(get_offset(0, 1));
    if (polygon.is_triangle) {
        polygon.shape = mission::PolygonShape::triangle;
    } else if (polygon.normal_offsets[1] = get_offset(1, 3);
               polygon.normal_offsets[1] != polygon.normal_offsets[0]) {
        polygon.shape = mission::PolygonShape::non_planar_quad;
    }
    polygon.is_gouraud = std::ranges::count(polygon.colours, polygon.colours[0]) != 4;
}

mission::Polygon make_polygon(mission::Model& model, const Face& face, const BakedLight& light,
                              NormalTable& normals) {
    const std::array<Corner, 4> corners = order_corners(face);
    const Vec3 face_normal =
        compute_triangle_normal(corners[0].position, corners[1].position, corners[2].position);
    const TextureRegion& texture = face.texture;
    mission::Polygon polygon{
        .clut = static_cast<std::uint16_t>(texture.palette_position.x / 16 + texture.palette_position.y * 64),
        .page = static_cast<std::uint16_t>(texture.position.x / 64 + texture.position.y / 256 * 16),
        .is_triangle = face.corners.size() == 3,
        .surface = face.surface};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec3 normal = corners[i].normal == Vec3(0) ? face_normal : corners[i].normal;
        polygon.indices[i] = intern_vertex(model, corners[i].position);
        polygon.uvs[i] = to_texel_coordinate(texture, corners[i].uv);
        if (model.shading == mission::Shading::lit) {
            polygon.normal_indices[i] = static_cast<std::uint8_t>(normals.intern_normal(normal));
            continue;
        }
        const glm::u8vec3 colour(glm::clamp(
            glm::max(light.shade_normal(normal), face.is_emissive ? light.emissive_colour : Colour(0)) + 0.5,
            0.0, 255.0));
        polygon.colours[i] = {colour.r, colour.g, colour.b};
    }
    if (model.format != mission::ModelFormat::lod) {
        set_collision_data(polygon, corners, normals);
    }
    return polygon;
}

} // namespace

Bytes write_region_tim(const TextureRegion& region, const io::Raster<std::uint8_t>& indices,
                       std::span<const psx::Colour15> colours) {
    const Bytes palette = psx::pack_words(colours);
    const Bytes texels = psx::pack_indices(indices, psx::Depth::bits4);
    const psx::TimBlock palette_block{{region.palette_position.x, region.palette_position.y, 16, 1}, palette};
    return psx::write_tim(
        {.palettes = palette_block,
         .pixels = {{region.position.x, region.position.y, indices.width / 4, indices.height}, texels}});
}

psx::Colour15 to_colour15(const Colour& colour, bool has_stp) {
    const glm::ivec3 channels(glm::clamp(colour * (31.0 / 255) + 0.5, 0.0, 31.0));
    return psx::Colour15::make_from_channels(channels.r, channels.g, channels.b,
                                             has_stp || channels == glm::ivec3(0));
}

void append_prism(Faces& faces, std::span<const Vec3> base, std::span<const Vec3> top,
                  const TextureRegion& sides, const TextureRegion& roof, bool has_emissive_sides) {
    const Vec3 centre = std::accumulate(base.begin(), base.end(), Vec3(0)) / static_cast<double>(base.size());
    Vec3 minimum = top.front();
    Vec3 maximum = minimum;
    for (std::size_t i = 0; i < base.size(); ++i) {
        const std::size_t next = (i + 1) % base.size();
        Face side{.corners = {{base[i], {0, 1}}, {base[next], {1, 1}}, {top[next], {1, 0}}},
                  .outward = (base[i] + base[next]) / 2.0 - centre,
                  .texture = sides,
                  .is_emissive = has_emissive_sides};
        if (top[i] != top[next]) {
            side.corners.push_back({top[i], {0, 0}});
        }
        faces.push_back(std::move(side));
        minimum = glm::min(minimum, top[i]);
        maximum = glm::max(maximum, top[i]);
    }
    // A fan of quads. A pyramid has no roof.
    for (std::size_t i = 1; minimum != maximum && i + 1 < top.size(); i += 2) {
        Face& face = faces.emplace_back(Face{.outward = up_direction, .texture = roof});
        for (const std::size_t index : {std::size_t{0}, i, i + 1, i + 2}) {
            if (index < top.size()) {
                const Vec3 offset = top[index] - minimum;
                face.corners.push_back(
                    {top[index], {offset.x / (maximum.x - minimum.x), offset.z / (maximum.z - minimum.z)}});
            }
        }
    }
}

Colour BakedLight::shade_normal(const Vec3& normal) const {
    // The sky lights upward faces more.
    return ambient_colour * (0.85 - 0.15 * normal.y) +
           sun_colour * std::max(0.0, glm::dot(normal, sun_direction));
}

std::size_t NormalTable::intern_normal(const Vec3& normal) {
    constexpr double step_count = 32;
    const glm::ivec3 rounded(glm::round(normal * step_count) * (mission::normal_scale / step_count));
    const auto [entry, is_new] =
        index_by_normal_.try_emplace({rounded.x, rounded.y, rounded.z}, normals_.size());
    if (is_new) {
        normals_.emplace_back(rounded);
    }
    return entry->second;
}

void add_faces(mission::Model& model, const Faces& faces, const BakedLight& light, NormalTable& normals) {
    for (const Face& face : faces) {
        const mission::Polygon polygon = make_polygon(model, face, light, normals);
        model.polygons.push_back(polygon);
    }
}

Vec3 get_heading_direction(double degrees) {
    const double radians = (degrees - 360 * std::round(degrees / 360)) * std::numbers::pi / 180;
    // The Taylor series of exp(i × radians).
    Vec2 sum(0);
    Vec2 term(1, 0);
    for (int power = 1; power < 24; ++power) {
        sum += term;
        term = Vec2(-term.y, term.x) * (radians / power);
    }
    return {sum.y, 0, sum.x};
}

} // namespace ac3::demo
