#include "world/meshes.hpp"

namespace ac3::world {

WorldMeshes::WorldMeshes(const mission::MissionContent& content, mission::PaletteRows animated_rows)
    : animated_rows_(animated_rows) {
    std::vector<mission::MeshSource> sources;
    for (const mission::ModelTable* table :
         {&content.tiles, &content.unit_models, &content.weapon_models, &content.objects}) {
        for (const mission::StoredModel& stored : table->models) {
            if (stored.model) {
                mesh_index_by_model_[&*stored.model] = sources.size();
                sources.push_back({&*stored.model});
            }
        }
    }
    mission::ModelMeshes meshes = mission::build_meshes(sources, animated_rows);
    textures_ = std::move(meshes.textures);
    scene_ = std::make_shared<render::PreparedScene>(std::move(meshes.scene));
}

WorldTextures::WorldTextures(std::shared_ptr<const WorldMeshes> meshes, std::shared_ptr<const psx::Vram> vram)
    : meshes_(std::move(meshes)), vram_(std::move(vram)),
      materials_(meshes_->get_scene()->get_scene().materials) {
    meshes_->get_model_textures().assign_texture(materials_, *vram_, mission::AtlasKind::constant);
}

std::vector<asset::Material> WorldTextures::get_materials(std::span<const AnimatedEntry> entries) const {
    const std::scoped_lock lock(mutex_);
    // The animated atlas is first built here, because it depends on the time.
    const bool lacks_texture = std::ranges::contains(materials_, nullptr, &asset::Material::texture);
    if (lacks_texture || !std::ranges::equal(entries, entries_)) {
        psx::Vram animated_vram = *vram_;
        for (const AnimatedEntry& entry : entries) {
            animated_vram.at(entry.x, entry.y) = entry.colour;
        }
        meshes_->get_model_textures().assign_texture(materials_, animated_vram, mission::AtlasKind::animated);
        entries_.assign_range(entries);
    }
    return materials_;
}

} // namespace ac3::world
