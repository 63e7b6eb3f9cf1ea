#include "render/canvas.hpp"

#include <algorithm>

namespace ac3::render {
namespace {

/// Always interpolates from `inside`, so that quads sharing the edge get a bit-identical vertex.
asset::Vertex intersect_edge(const asset::Vertex& inside, double inside_distance,
                             const asset::Vertex& outside, double outside_distance) {
    const double fraction = inside_distance / (inside_distance - outside_distance);
    return {inside.position + (outside.position - inside.position) * fraction,
            inside.colour + (outside.colour - inside.colour) * fraction,
            inside.uv + (outside.uv - inside.uv) * fraction};
}

/// A triangle fan from vertex 1 splits the quad along the same diagonal as the console.
std::array<asset::Vertex, 4> to_perimeter_order(const Quad& quad) {
    return {quad[1], quad[3], quad[2], quad[0]};
}

} // namespace

Canvas::Canvas(const Projection& projection, DrawList& list)
    : projection_(projection), list_(&list), side_planes_(projection.get_side_planes()) {}

void Canvas::add_quads(const QuadList& geometry) {
    for (const QuadBatch& batch : geometry.batches) {
        for (const Quad& quad : batch.quads) {
            add_quad(batch.material, quad);
        }
    }
}

void Canvas::add_quad(const asset::Material& material, Quad quad) {
    for (asset::Vertex& vertex : quad) {
        vertex.position = projection_.to_homogeneous(vertex.position);
    }
    add_polygon(material, to_perimeter_order(quad));
}

void Canvas::add_triangle(const asset::Material& material, const std::array<asset::Vertex, 3>& triangle) {
    add_polygon(material, triangle);
}

void Canvas::add_polygon(const asset::Material& material, std::span<const asset::Vertex> polygon) {
    const auto count_vertices_outside = [&](const Vec3& plane, double offset) {
        return std::ranges::count_if(
            polygon, [&](const asset::Vertex& vertex) { return glm::dot(vertex.position, plane) < offset; });
    };
    bool crosses_edge = count_vertices_outside({0, 0, 1}, near_plane_depth) > 0;
    for (const Vec3& side_plane : side_planes_) {
        const auto outside_count = count_vertices_outside(side_plane, 0);
        if (outside_count == std::ssize(polygon)) {
            return;
        }
        crosses_edge |= outside_count > 0;
    }
    polygon_.assign_range(polygon);
    if (crosses_edge) {
        clip_to_frustum();
    }
    emit_polygon(material);
}

void Canvas::clip_to_plane(const Vec3& plane, double offset) {
    clipped_polygon_.clear();
    for (std::size_t i = 0; i < polygon_.size(); ++i) {
        const asset::Vertex& from = polygon_[i];
        const asset::Vertex& to = polygon_[(i + 1) % polygon_.size()];
        const double from_distance = glm::dot(from.position, plane) - offset;
        const double to_distance = glm::dot(to.position, plane) - offset;
        if (from_distance >= 0) {
            clipped_polygon_.push_back(from);
        }
        if (from_distance >= 0 && to_distance < 0) {
            clipped_polygon_.push_back(intersect_edge(from, from_distance, to, to_distance));
        } else if (from_distance < 0 && to_distance >= 0) {
            clipped_polygon_.push_back(intersect_edge(to, to_distance, from, from_distance));
        }
    }
    polygon_.swap(clipped_polygon_);
}

void Canvas::clip_to_frustum() {
    clip_to_plane({0, 0, 1}, near_plane_depth);
    for (const Vec3& side_plane : side_planes_) {
        clip_to_plane(side_plane);
    }
}

void Canvas::emit_polygon(const asset::Material& material) {
    vertices_.clear();
    for (const asset::Vertex& vertex : polygon_) {
        const glm::vec2 point = Vec2(vertex.position) / vertex.position.z + projection_.half_size;
        const glm::vec2 uv = vertex.uv;
        const glm::vec3 colour = vertex.colour;
        vertices_.push_back({point.x, point.y, static_cast<float>(vertex.position.z), uv.x, uv.y, colour.x,
                             colour.y, colour.z});
    }
    list_->add_polygon(material, vertices_);
}

} // namespace ac3::render
