#include "asset/back_to_back_faces.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <ranges>
#include <tuple>

namespace ac3::asset {
namespace {

struct TriangleCorner {
    Vec3 position;
    Vec3 face_normal;
    Vertex* vertex = nullptr;
};

std::vector<TriangleCorner> collect_single_sided_corners(Mesh& mesh, std::span<const Material> materials) {
    std::vector<TriangleCorner> corners;
    for (Primitive& primitive : mesh.primitives) {
        if (materials[primitive.material_index].double_sided) {
            continue;
        }
        for (std::size_t first = 0; first + 3 <= primitive.indices.size(); first += 3) {
            const std::span indices = std::span(primitive.indices).subspan(first, 3);
            const auto get_position = [&](std::size_t corner) {
                return primitive.vertices[indices[corner]].position;
            };
            const Vec3 normal =
                glm::cross(get_position(1) - get_position(0), get_position(2) - get_position(0));
            if (normal == Vec3(0)) {
                continue;
            }
            for (const std::uint32_t index : indices) {
                corners.push_back(
                    {primitive.vertices[index].position, glm::normalize(normal), &primitive.vertices[index]});
            }
        }
    }
    return corners;
}

} // namespace

Mesh separate_back_to_back_faces(Mesh mesh, std::span<const Material> materials, double distance) {
    constexpr double opposite_cosine = -0.999;
    // Bounds the quadratic search at a position that thousands of corners share.
    constexpr std::ptrdiff_t max_compared_corner_count = 64;
    std::vector<TriangleCorner> corners = collect_single_sided_corners(mesh, materials);
    std::ranges::stable_sort(corners, {}, [](const TriangleCorner& corner) {
        return std::tuple(corner.position.x, corner.position.y, corner.position.z);
    });
    const auto has_same_position = [](const TriangleCorner& a, const TriangleCorner& b) {
        return a.position == b.position;
    };
    for (const auto group : corners | std::views::chunk_by(has_same_position)) {
        for (const TriangleCorner& corner : group) {
            const auto is_opposite = [&](const TriangleCorner& other) {
                return glm::dot(corner.face_normal, other.face_normal) < opposite_cosine;
            };
            if (std::ranges::any_of(group | std::views::take(max_compared_corner_count), is_opposite)) {
                corner.vertex->position = corner.position + distance * corner.face_normal;
            }
        }
    }
    return mesh;
}

} // namespace ac3::asset
