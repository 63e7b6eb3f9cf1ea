#pragma once

#include <ac3/asset/material.hpp>
#include <ac3/asset/vertex.hpp>

#include <array>
#include <optional>
#include <span>

namespace ac3::asset {

/// Indexed triangles with one material.
struct Primitive {
    /// Index into Scene::materials.
    std::size_t material_index = 0;
    std::vector<Vertex> vertices;
    /// Three per triangle, anticlockwise as seen from the front.
    std::vector<std::uint32_t> indices;
    /// Empty, or one for each vertex.
    std::vector<Vec3> normals;
    /// For each of Mesh::morph_target_names, one position offset for each vertex.
    std::vector<std::vector<Vec3>> morph_offsets;
};

struct Mesh {
    std::string name;
    /// In draw order. At equal depth the earlier triangle is visible.
    std::vector<Primitive> primitives;
    std::vector<std::string> morph_target_names;
};

/// A rotation with an optional positive uniform scale, followed by a translation.
struct Transform {
    /// The images of the X, Y and Z unit vectors.
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 translation{};

    [[nodiscard]] Vec3 transform_vector(const Vec3& vector) const {
        return axes[0] * vector.x + axes[1] * vector.y + axes[2] * vector.z;
    }
    [[nodiscard]] Vec3 transform_point(const Vec3& point) const {
        return transform_vector(point) + translation;
    }
};

struct Instance {
    std::string name;
    /// Index into Scene::meshes.
    std::size_t mesh_index = 0;
    Transform transform;
};

struct DirectionalLight {
    std::string name;
    /// Unit vector towards the light.
    Vec3 direction{0, -1, 0};
    /// Factor for each channel of a surface that faces the light.
    Vec3 intensity{1, 1, 1};
};

/// A perspective camera.
struct Camera {
    Vec3 position{};
    /// In radians: clockwise from north as seen from above, and above the horizon.
    double heading = 0;
    double pitch = 0;
    /// In radians.
    double vertical_fov = 1;
    double near_depth = 1;
    double far_depth = 2;
};

/// Shared meshes placed by instances, independent of any file format.
struct Scene {
    static constexpr std::size_t max_light_count = 4;

    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Instance> instances;
    std::vector<DirectionalLight> lights;
    /// Factor for each channel of every lit surface, added to the lights.
    Vec3 ambient_intensity{};
    std::optional<Camera> camera;
    /// Applied by exports.
    double metres_per_unit = 1;
};

/// Throws UsageError if an index is out of range or an array has the wrong length.
void check_scene(const Scene& scene);
/// Adds each morph target's offsets, multiplied by its element of `weights`, to the positions of `mesh`.
[[nodiscard]] Mesh apply_morph_weights(Mesh mesh, std::span<const double> weights);

} // namespace ac3::asset
