#pragma once

#include "demo/world/faces.hpp"
#include "demo/world/islands.hpp"
#include "mission/terrain/tile_map.hpp"

namespace ac3::demo {

/// The fog block is the 64 terrain palettes, which the game fogs and animates.
[[nodiscard]] constexpr VramPoint get_fog_palette_position(int index) {
    return {320, 256 + index};
}
inline constexpr int sea_palette_index = 0;
inline constexpr int structure_palette_index = 1;
inline constexpr int first_ground_palette_index = 2;
inline constexpr TextureRegion sea_texture{{640, 256}, get_fog_palette_position(sea_palette_index), 48};

/// The ground of five cells, one above the other, which share a palette.
struct GroundTexture {
    TextureRegion region;
    io::IndexedImage image;
    /// If set, the entries below Cover::land belong to the values of Cover.
    bool has_cover_entries = false;
};

/// The terrain that all demo missions share. Each lights and colours it differently.
struct Landscape {
    Island main_island;
    /// By tile number minus 1. The first is the open sea.
    std::vector<Faces> tiles;
    std::vector<GroundTexture> textures;
    /// Without seam bits.
    mission::TileMap map;
    /// For each city cell: its tile with buildings, and with the first one missing.
    std::vector<mission::record::TilePatchEntry> demolitions;

    /// Returns the world position of the ground at `position` on the main island.
    [[nodiscard]] Vec3 get_ground_position(const Vec2& position) const;
};

/// Generates the landscape on the first call, which uses the thread pool and so must not be inside
/// parallel_for.
[[nodiscard]] const Landscape& get_landscape();

} // namespace ac3::demo
