#include <ac3/render/prepared_scene.hpp>

#include "render/projection.hpp"

#include <algorithm>
#include <ranges>

namespace ac3::render {
namespace {

/// The sphere around the mesh's axis-aligned bounding box.
BoundingSphere compute_mesh_bounds(const asset::Mesh& mesh) {
    Vec3 minimum(std::numeric_limits<double>::max());
    Vec3 maximum = -minimum;
    for (const asset::Primitive& primitive : mesh.primitives) {
        for (const asset::Vertex& vertex : primitive.vertices) {
            minimum = glm::min(minimum, vertex.position);
            maximum = glm::max(maximum, vertex.position);
        }
    }
    return minimum.x > maximum.x
               ? BoundingSphere{}
               : BoundingSphere{(minimum + maximum) / 2.0, glm::distance(minimum, maximum) / 2};
}

} // namespace

PreparedScene::PreparedScene(asset::Scene scene) : scene_(std::move(scene)) {
    asset::check_scene(scene_);
    mesh_bounds_ =
        scene_.meshes | std::views::transform(compute_mesh_bounds) | std::ranges::to<std::vector>();
    instance_bounds_.reserve(scene_.instances.size());
    for (const asset::Instance& instance : scene_.instances) {
        instance_bounds_.push_back(compute_bounds(instance));
    }
}

BoundingSphere PreparedScene::compute_bounds(const asset::Instance& instance) const {
    const BoundingSphere& bounds = mesh_bounds_.at(instance.mesh_index);
    return {instance.transform.transform_point(bounds.centre),
            bounds.radius * glm::length(instance.transform.axes[0])};
}

double Fog::compute_fraction(double depth) const {
    return std::clamp((depth - start) * get_inverse_range(), 0.0, 1.0);
}

Vec2 Fog::get_cue_coefficients() const {
    if (start <= 0 || start >= end) {
        return {0, 0};
    }
    const double scale = std::min(start * end / (end - start), max_cue_scale);
    return {1 + scale / end, -scale};
}

std::span<const asset::Instance> ScenePass::get_instances() const {
    return instances ? *instances : scene->get_scene().instances;
}

std::span<const asset::Material> ScenePass::get_materials() const {
    return materials ? *materials : scene->get_scene().materials;
}

Lights ScenePass::get_lights() const {
    return lights ? *lights : Lights{scene->get_scene().lights, scene->get_scene().ambient_intensity};
}

std::vector<std::size_t> find_visible_instances(const ScenePass& pass, Size size) {
    const Projection projection(pass.camera, size);
    const Frustum frustum(projection, pass.draw_distance);
    const std::span<const asset::Instance> instances = pass.get_instances();
    std::vector<std::pair<double, std::size_t>> depths_and_indices;
    for (std::size_t index = 0; index < instances.size(); ++index) {
        const BoundingSphere bounds = pass.instances ? pass.scene->compute_bounds(instances[index])
                                                     : pass.scene->get_instance_bounds()[index];
        const Vec3 centre = bounds.centre - projection.camera_position;
        if (frustum.intersects_sphere(centre, bounds.radius)) {
            depths_and_indices.emplace_back(projection.get_depth(centre), index);
        }
    }
    std::ranges::sort(depths_and_indices);
    return depths_and_indices | std::views::values | std::ranges::to<std::vector>();
}

} // namespace ac3::render
