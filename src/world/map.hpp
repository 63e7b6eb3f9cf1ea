#pragma once

#include "world/world.hpp"

#include <ac3/io/progress.hpp>

namespace ac3::world {

/// A rectangle of map cells, which may extend beyond the map. Row 0 is the south edge.
struct CellRange {
    int first_column = 0;
    int first_row = 0;
    int column_count = 0;
    int row_count = 0;

    bool operator==(const CellRange&) const = default;
};

inline constexpr CellRange whole_map{0, 0, mission::TileMap::side, mission::TileMap::side};

/// The cells of the map that overlap `area`. Both counts are 0 if there are none.
[[nodiscard]] CellRange find_cells_in_area(const mission::MissionArea& area);
/// The bounds of the cells that have a tile, or whole_map if there are none.
[[nodiscard]] CellRange find_occupied_cells(const World& world);
/// The cells of the mission area, or else find_occupied_cells().
[[nodiscard]] CellRange get_default_cells(const World& world);

/// Converts between world coordinates and the pixels of a north-up map.
struct MapTransform {
    CellRange cells;
    int pixels_per_cell = 1;

    [[nodiscard]] Size get_image_size() const;
    /// Ignores Y.
    [[nodiscard]] Vec2 convert_to_pixel(const Vec3& position) const;
    /// The result's Y is 0.
    [[nodiscard]] Vec3 convert_to_world(Vec2 pixel) const;
};

/// Selects the largest scale, from 1 to 64 pixels a cell, at which neither side exceeds `max_image_side`.
[[nodiscard]] MapTransform fit_map(CellRange cells, int max_image_side);
/// The terrain as seen from above, without fog. A pixel without terrain is transparent. `progress` is only
/// polled for cancellation.
[[nodiscard]] io::Image render_terrain_map(const World& world, const MapTransform& transform,
                                           const io::Progress& progress);
/// Draws the mission area, the routes, the units and the player's start over `image`.
void draw_map_markers(io::Image& image, const World& world, const MapTransform& transform);
[[nodiscard]] Rgb get_side_colour(mission::Side side);

} // namespace ac3::world
