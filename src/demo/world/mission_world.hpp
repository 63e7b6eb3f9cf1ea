#pragma once

#include "demo/scenes.hpp"

namespace ac3::demo {

/// The decompressed slots that hold a mission's terrain, units and their textures.
struct WorldSlots {
    Bytes tile_map;
    Bytes tiles;
    Bytes unit_models;
    Bytes weapon_models;
    Bytes objects;
    Bytes normals;
    Bytes script;
    Bytes tile_patches;
    Bytes terrain_textures;
    Bytes unit_textures;
    /// For the sky file: the warning lights, and two phases of sparkles on the sea.
    std::vector<mission::PaletteSlot> palette_slots;
};

/// Lights and colours the shared landscape for `scene`. Copies of the sea tile raise the tile count of a
/// scene with terrain to `min_tile_count`.
[[nodiscard]] WorldSlots make_world_slots(const Scene& scene, std::size_t min_tile_count,
                                          RandomGenerator random);

} // namespace ac3::demo
