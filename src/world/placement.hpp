#pragma once

#include "world/map.hpp"

#include <functional>

namespace ac3::world {

/// One tile or unit at its position.
struct Placement {
    mission::ModelReference reference;
    asset::Transform transform;
    /// Null for a tile.
    const mission::Unit* unit = nullptr;
    // These are set for a tile.
    std::size_t tile_number = 0;
    int column = 0;
    int row = 0;

    /// Such as `tile 309 at column 130, row 125`, or the result of format_unit_name().
    [[nodiscard]] std::string format_name() const;
};

using PlacementVisitor = std::function<void(const Placement&)>;

/// The depth to which `view` shows the world.
[[nodiscard]] double get_draw_distance(const sky::View& view);
/// Visits the tile of each of `cells`, and the lower layer of a mission that has one.
void visit_tiles(const World& world, CellRange cells, const PlacementVisitor& visit_placement);
/// Visits each unit that has a position and a model, at its finest level of detail.
void visit_units(const World& world, const PlacementVisitor& visit_placement);
/// Visits what may be visible in `view`. Style::console applies the game's distances and levels of detail.
void visit_visible_placements(const World& world, const sky::View& view,
                              const PlacementVisitor& visit_placement);

} // namespace ac3::world
