#pragma once

#include "mission/models/texture_atlas.hpp"

#include <ac3/asset/scene.hpp>

#include <bitset>

namespace ac3::mission {

/// One bit for each palette of fog_block.
using PaletteRows = std::bitset<fog_block.height>;

struct MeshSource {
    struct MorphTarget {
        std::string name;
        /// Must have the vertex count of its base.
        const Model* model = nullptr;
    };

    const Model* model = nullptr;
    std::string name;
    std::vector<MorphTarget> morph_targets;
};

/// Polygons with an animated palette have their own atlas, so that a frame rebuilds only that one.
enum class AtlasKind { constant, animated };

/// Fills in the textures of the materials that build_meshes() returns.
struct ModelTextures {
    /// Indexed by AtlasKind.
    std::vector<TextureAtlas> atlases;
    /// One for each material.
    std::vector<AtlasKind> atlas_kinds;

    void assign_texture(std::span<asset::Material> materials, const psx::Vram& vram, AtlasKind kind) const;
    void assign_textures(std::span<asset::Material> materials, const psx::Vram& vram) const;
};

struct ModelMeshes {
    /// One mesh for each source, in world units. It has no textures and no instances.
    asset::Scene scene;
    ModelTextures textures;
};

/// Throws LimitError as TextureAtlas does.
[[nodiscard]] ModelMeshes build_meshes(std::span<const MeshSource> sources, PaletteRows animated_rows = {});
/// The stored normal of a lit model, which the game does not normalise, divided by normal_scale.
[[nodiscard]] Vec3 get_corner_normal(const Model& model, const Polygon& polygon, std::size_t corner);

} // namespace ac3::mission
