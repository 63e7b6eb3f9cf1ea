#pragma once

#include "mission/records/record_io.hpp"

#include <glm/vec3.hpp>

#include <array>

namespace ac3::mission {

/// Slot 1. Column 0 is the west edge and row 0 the south edge.
struct TileMap {
    static constexpr int side = 256;
    /// The width of a cell in world units.
    static constexpr int cell_size = 2048;
    static constexpr std::size_t file_size = sizeof(std::uint16_t) * side * side;
    static constexpr std::uint16_t tile_number_mask = 0x1FF;

    /// Row by row. The bits above tile_number_mask only hide cracks between tiles.
    std::vector<std::uint16_t> cells = std::vector<std::uint16_t>(std::size_t{side} * side);

    /// Returns 0 for no terrain, or 1 more than an entry of slot 2. Outside the map, the outer 8 cells
    /// repeat.
    [[nodiscard]] std::size_t get_tile_number(int column, int row) const;
    /// Returns the column of a world X, or the row of a world Z. The result may be outside the map.
    [[nodiscard]] static int get_cell_index(double coordinate);
    /// Returns the translation of the cell's tile, in world units.
    [[nodiscard]] static glm::ivec3 get_cell_centre(int column, int row) {
        return {cell_size * (column - side / 2) + cell_size / 2, 0,
                cell_size * (row - side / 2) + cell_size / 2};
    }
};

[[nodiscard]] ParseResult<TileMap> parse_tile_map(ByteSpan bytes, ParseLog* log = nullptr);
[[nodiscard]] Bytes write_tile_map(const TileMap& map);

/// Slot 8: for each patch, the cells that change when a ground object is destroyed.
using TilePatches = std::array<std::vector<record::TilePatchEntry>, 32>;

[[nodiscard]] ParseResult<TilePatches> parse_tile_patches(ByteSpan bytes, ParseLog* log = nullptr);
/// Sets each marker to 1. Throws UsageError if a patch would start after entry 255.
[[nodiscard]] Bytes write_tile_patches(const TilePatches& patches);
/// Applies every `initial_tile` in [1, tile_count], as the game does when a mission starts.
void apply_initial_tiles(TileMap& map, const TilePatches& patches, std::size_t tile_count);

} // namespace ac3::mission
