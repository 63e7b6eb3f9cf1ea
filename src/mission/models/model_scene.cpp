#include "mission/models/model_scene.hpp"

#include "mission/models/model_meshes.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace ac3::mission {
namespace {

/// One instance of each source at the origin, with a default light instead of a mission's.
asset::Scene make_standalone_scene(std::span<const MeshSource> sources, const psx::Vram* vram) {
    auto [scene, textures] = build_meshes(sources);
    if (vram != nullptr) {
        textures.assign_textures(scene.materials, *vram);
    }
    for (const MeshSource& source : sources) {
        scene.instances.push_back({source.name, scene.instances.size()});
    }
    if (std::ranges::any_of(scene.materials, &asset::Material::lit)) {
        scene.lights.push_back({"sun", glm::normalize(Vec3(0, -1, 1)), Vec3(0.75)});
        scene.ambient_intensity = Vec3(0.5);
    }
    return std::move(scene);
}

} // namespace

asset::Scene make_model_scene(const Model& model, const std::string& name, const psx::Vram* vram) {
    return make_standalone_scene(std::array{MeshSource{&model, name}}, vram);
}

asset::Scene make_aircraft_scene(const ModelTable& parts, const psx::Vram* vram) {
    std::vector<MeshSource> sources;
    for (std::size_t index = 0; index < aircraft_parts.size(); ++index) {
        const Model* base = parts.find_model(index);
        if (base == nullptr || aircraft_parts[index].base_index) {
            continue;
        }
        std::vector<MeshSource::MorphTarget> targets;
        for (std::size_t target_index = 0; target_index < aircraft_parts.size(); ++target_index) {
            const Model* target = parts.find_model(target_index);
            // An alias can select a model with another vertex count.
            if (aircraft_parts[target_index].base_index == index && target != nullptr &&
                target->vertices.size() == base->vertices.size()) {
                targets.push_back({std::string(aircraft_parts[target_index].name), target});
            }
        }
        sources.push_back({base, std::string(aircraft_parts[index].name), std::move(targets)});
    }
    return make_standalone_scene(sources, vram);
}

} // namespace ac3::mission
