#include "world/export_scene.hpp"

#include "mission/models/model_meshes.hpp"
#include "sky/gltf.hpp"
#include "sky/view_projection.hpp"
#include "world/placement.hpp"

#include <unordered_map>

namespace ac3::world {
namespace {

asset::Scene build_placed_scene(const World& world, CellRange cells, const sky::Layers& layers) {
    std::vector<mission::MeshSource> sources;
    std::unordered_map<const mission::Model*, std::size_t> mesh_index_by_model;
    std::vector<asset::Instance> instances;
    const auto add_instance = [&](const Placement& placement) {
        const mission::ModelReference& reference = placement.reference;
        const auto [entry, is_new] = mesh_index_by_model.try_emplace(reference.model, sources.size());
        if (is_new) {
            // Indexed by mission::ModelFormat.
            constexpr std::array format_names{"tile", "object", "model"};
            sources.push_back(
                {reference.model,
                 fmt::format("{} {}", format_names.at(std::to_underlying(reference.model->format)),
                             world.get_model_path(reference))});
        }
        instances.push_back({placement.format_name(), entry->second, placement.transform});
    };
    if (layers.terrain) {
        visit_tiles(world, cells, add_instance);
    }
    if (layers.units) {
        visit_units(world, add_instance);
    }
    mission::ModelMeshes meshes = mission::build_meshes(sources);
    meshes.textures.assign_textures(meshes.scene.materials, *world.get_mission().vram);
    meshes.scene.instances = std::move(instances);
    return std::move(meshes.scene);
}

/// The distance from `position` to the farthest corner of `cells`.
double compute_enclosing_radius(CellRange cells, const Vec3& position) {
    const MapTransform transform{cells};
    const Vec3 first_offset = glm::abs(transform.convert_to_world({0, 0}) - position);
    const Vec3 last_offset =
        glm::abs(transform.convert_to_world({cells.column_count, cells.row_count}) - position);
    return glm::length(glm::max(first_offset, last_offset));
}

void append_sky(asset::Scene& scene, asset::Scene sky_scene, const Vec3& centre, double radius) {
    const double scale = radius / sky::export_radius;
    for (asset::Instance& instance : sky_scene.instances) {
        asset::Mesh& mesh = sky_scene.meshes[instance.mesh_index];
        for (asset::Primitive& primitive : mesh.primitives) {
            primitive.material_index += scene.materials.size();
            for (asset::Vertex& vertex : primitive.vertices) {
                vertex.position *= scale;
            }
        }
        instance.name = "sky " + instance.name;
        instance.mesh_index += scene.meshes.size();
        instance.transform.translation = centre;
    }
    for (asset::Material& material : sky_scene.materials) {
        material.name = "sky " + material.name;
    }
    scene.materials.append_range(sky_scene.materials);
    scene.meshes.append_range(sky_scene.meshes);
    scene.instances.append_range(sky_scene.instances);
}

} // namespace

asset::Scene build_export_scene(const World& world, const sky::Sky& sky, CellRange cells,
                                const sky::Layers& layers, const io::Progress& progress) {
    constexpr int sky_panorama_width = 4096;
    sky::View view = make_start_view(world, sky);
    view.layers = layers;
    const render::Projection projection = sky::make_projection(view);
    // The sky's layers are nested, and the innermost must still be beyond most of the terrain.
    const double sky_radius =
        3 * std::max(compute_enclosing_radius(cells, projection.camera_position), game_draw_distance);

    asset::Scene scene = build_placed_scene(world, cells, layers);
    const render::Lights lights = make_lights(world.get_sky_file());
    scene.lights = lights.directional;
    scene.ambient_intensity = lights.ambient_intensity;
    scene.camera =
        asset::Camera{.position = projection.camera_position,
                      .heading = glm::radians(view.camera.heading),
                      .pitch = glm::radians(view.camera.pitch),
                      .vertical_fov = 2 * std::atan(projection.half_size.y / projection.focal_length),
                      .near_depth = 25,
                      .far_depth = 2 * sky_radius};
    if (std::ranges::any_of(sky::layer_flags,
                            [&](const sky::LayerFlag& flag) { return layers.*flag.enabled; })) {
        append_sky(scene, sky::build_export_scene(sky, view, sky_panorama_width, progress),
                   projection.camera_position, sky_radius);
    }
    return scene;
}

} // namespace ac3::world
