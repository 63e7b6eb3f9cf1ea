#include <ac3/asset/scene.hpp>

#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::asset {
namespace {

void check_primitive(const Scene& scene, const Mesh& mesh, const Primitive& primitive) {
    const auto require_condition = [&](bool condition, std::string_view description) {
        if (!condition) {
            throw UsageError("mesh '{}' has {}", mesh.name, description);
        }
    };
    const std::size_t vertex_count = primitive.vertices.size();
    require_condition(primitive.material_index < scene.materials.size(), "a material index out of range");
    require_condition(primitive.indices.size() % 3 == 0, "an index count that is not a multiple of 3");
    require_condition(
        std::ranges::all_of(primitive.indices, [&](std::uint32_t index) { return index < vertex_count; }),
        "a vertex index out of range");
    require_condition(primitive.normals.size() == vertex_count ||
                          (primitive.normals.empty() && !scene.materials[primitive.material_index].lit),
                      "a normal count that differs from its vertex count");
    require_condition(
        primitive.morph_offsets.size() == mesh.morph_target_names.size() &&
            std::ranges::all_of(primitive.morph_offsets,
                                [&](const auto& offsets) { return offsets.size() == vertex_count; }),
        "morph offsets that do not match its targets and vertices");
}

} // namespace

void check_scene(const Scene& scene) {
    for (const Mesh& mesh : scene.meshes) {
        for (const Primitive& primitive : mesh.primitives) {
            check_primitive(scene, mesh, primitive);
        }
    }
    for (const Instance& instance : scene.instances) {
        if (instance.mesh_index >= scene.meshes.size()) {
            throw UsageError("instance '{}' has mesh index {}, but the mesh count is {}", instance.name,
                             instance.mesh_index, scene.meshes.size());
        }
    }
    if (scene.lights.size() > Scene::max_light_count) {
        throw UsageError("a scene may have {} lights, not {}", Scene::max_light_count, scene.lights.size());
    }
}

Mesh apply_morph_weights(Mesh mesh, std::span<const double> weights) {
    for (Primitive& primitive : mesh.primitives) {
        for (std::size_t target = 0; target < std::min(weights.size(), primitive.morph_offsets.size());
             ++target) {
            for (std::size_t i = 0; i < primitive.vertices.size(); ++i) {
                primitive.vertices[i].position += primitive.morph_offsets[target].at(i) * weights[target];
            }
        }
    }
    return mesh;
}

} // namespace ac3::asset
