#pragma once

#include "mission/models/model_meshes.hpp"
#include "mission/terrain/mission_content.hpp"
#include "world/palettes.hpp"

#include <ac3/render/prepared_scene.hpp>

#include <mutex>
#include <unordered_map>

namespace ac3::world {

/// Every model of a mission as a mesh. It does not depend on VRAM, so a texture edit uploads no geometry.
class WorldMeshes {
public:
    /// `content` must outlive this object.
    WorldMeshes(const mission::MissionContent& content, mission::PaletteRows animated_rows);

    /// It has no textures and no instances.
    [[nodiscard]] const render::PreparedScenePtr& get_scene() const { return scene_; }
    [[nodiscard]] const mission::ModelTextures& get_model_textures() const { return textures_; }
    [[nodiscard]] mission::PaletteRows get_animated_rows() const { return animated_rows_; }
    [[nodiscard]] std::size_t get_mesh_index(const mission::Model& model) const {
        return mesh_index_by_model_.at(&model);
    }

private:
    mission::PaletteRows animated_rows_;
    std::unordered_map<const mission::Model*, std::size_t> mesh_index_by_model_;
    mission::ModelTextures textures_;
    render::PreparedScenePtr scene_;
};

/// The materials of WorldMeshes for one state of VRAM. Thread-safe.
class WorldTextures {
public:
    WorldTextures(std::shared_ptr<const WorldMeshes> meshes, std::shared_ptr<const psx::Vram> vram);

    /// Calls with equal `entries` in succession return the same textures.
    [[nodiscard]] std::vector<asset::Material> get_materials(std::span<const AnimatedEntry> entries) const;

private:
    std::shared_ptr<const WorldMeshes> meshes_;
    std::shared_ptr<const psx::Vram> vram_;
    mutable std::mutex mutex_;
    /// `materials_` shows `entries_`.
    mutable std::vector<AnimatedEntry> entries_;
    mutable std::vector<asset::Material> materials_;
};

} // namespace ac3::world
