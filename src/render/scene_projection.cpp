#include "render/scene_projection.hpp"

#include "render/canvas.hpp"

#include <algorithm>

namespace ac3::render {
namespace {

/// Positions come from Projection::to_homogeneous().
using ViewTriangle = std::array<asset::Vertex, 3>;

struct DeferredTriangle {
    const asset::Material* material;
    ViewTriangle vertices;
};

/// Calls `visit_triangle(material, triangle)` for each triangle that survives instance and back-face culling.
template <class Visitor>
void visit_triangles(const ScenePass& pass, const Projection& projection, Size size, Visitor visit_triangle) {
    const asset::Scene& scene = pass.scene->get_scene();
    const Lights lights = pass.get_lights();
    const std::span<const asset::Material> materials = pass.get_materials();
    std::vector<asset::Vertex> vertices;
    for (const std::size_t instance_index : find_visible_instances(pass, size)) {
        const asset::Instance& instance = pass.get_instances()[instance_index];
        const asset::Transform& transform = instance.transform;
        const double inverse_scale = 1 / glm::length(transform.axes[0]);
        for (const asset::Primitive& primitive : scene.meshes[instance.mesh_index].primitives) {
            const asset::Material& material = materials[primitive.material_index];
            vertices = primitive.vertices;
            for (asset::Vertex& vertex : vertices) {
                vertex.position = projection.to_homogeneous(transform.transform_point(vertex.position) -
                                                            projection.camera_position);
            }
            for (std::size_t i = 0; material.lit && i < vertices.size(); ++i) {
                vertices[i].colour =
                    compute_lit_colour(lights, vertices[i].colour,
                                       transform.transform_vector(primitive.normals[i]) * inverse_scale);
            }
            for (std::size_t i = 0; i < primitive.indices.size(); i += 3) {
                const asset::Vertex& a = vertices[primitive.indices[i]];
                const asset::Vertex& b = vertices[primitive.indices[i + 1]];
                const asset::Vertex& c = vertices[primitive.indices[i + 2]];
                if (material.double_sided || is_front_facing(a.position, b.position, c.position)) {
                    visit_triangle(material, ViewTriangle{a, b, c});
                }
            }
        }
    }
}

} // namespace

Colour compute_lit_colour(const Lights& lights, Colour colour, const Vec3& normal) {
    Vec3 intensity = lights.ambient_intensity;
    for (const asset::DirectionalLight& light : lights.directional) {
        intensity += light.intensity * std::max(0.0, glm::dot(normal, light.direction));
    }
    return glm::clamp(colour * intensity, 0.0, 255.0);
}

DrawList project_for_depth_test(const ScenePass& pass, Size size) {
    DrawList list{size.width, size.height};
    Canvas canvas(Projection(pass.camera, size), list);
    std::vector<DeferredTriangle> blended_triangles;
    visit_triangles(pass, canvas.get_projection(), size,
                    [&](const asset::Material& material, const ViewTriangle& triangle) {
                        if (material.blend == asset::BlendMode::opaque) {
                            canvas.add_triangle(material, triangle);
                        } else {
                            blended_triangles.push_back({&material, triangle});
                        }
                    });
    for (const DeferredTriangle& triangle : blended_triangles) {
        canvas.add_triangle(*triangle.material, triangle.vertices);
    }
    return list;
}

DrawList project_sorted(const ScenePass& pass, Size size) {
    DrawList list{size.width, size.height};
    Canvas canvas(Projection(pass.camera, size), list);
    std::vector<DeferredTriangle> triangles;
    std::vector<std::pair<double, std::size_t>> depths_and_indices;
    visit_triangles(pass, canvas.get_projection(), size,
                    [&](const asset::Material& material, const ViewTriangle& triangle) {
                        const auto& [a, b, c] = triangle;
                        depths_and_indices.emplace_back(std::max({a.position.z, b.position.z, c.position.z}),
                                                        triangles.size());
                        triangles.push_back({&material, triangle});
                    });
    std::ranges::sort(depths_and_indices, std::greater());
    for (const auto& [depth, index] : depths_and_indices) {
        canvas.add_triangle(*triangles[index].material, triangles[index].vertices);
    }
    return list;
}

} // namespace ac3::render
