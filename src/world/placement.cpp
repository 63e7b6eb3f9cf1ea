#include "world/placement.hpp"

#include "sky/view_projection.hpp"
#include "world/meshes.hpp"

namespace ac3::world {
namespace {

using mission::TileMap;

/// The game draws the east half of a sunken map again, this far below the west half.
constexpr double lower_layer_y = 3072;
/// The game skips a tile whose centre is deeper.
constexpr double max_tile_depth = 28672;
/// The largest Manhattan distance at which the game draws each level of detail. The last applies to objects
/// too.
constexpr std::array<double, mission::lod_level_count> max_lod_distances{1776, 3552, 34822};

/// The cells under the frustum's bounding box.
CellRange find_cells_under_frustum(const render::Projection& projection, double draw_distance) {
    // A wide frustum would otherwise cover millions of cells.
    const double max_offset = std::min(4 * draw_distance, sky::max_draw_distance);
    const Vec2 slope = projection.half_size / projection.focal_length;
    const render::Basis& basis = projection.basis;
    const Vec3 extent = (glm::abs(basis.right) * slope.x + glm::abs(basis.down) * slope.y) * draw_distance;
    const Vec3 far_centre = basis.forward * draw_distance;
    const Vec3 minimum = projection.camera_position + glm::clamp(far_centre - extent, -max_offset, 0.0);
    const Vec3 maximum = projection.camera_position + glm::clamp(far_centre + extent, 0.0, max_offset);
    const int first_column = TileMap::get_cell_index(minimum.x) - 1;
    const int first_row = TileMap::get_cell_index(minimum.z) - 1;
    return {first_column, first_row, TileMap::get_cell_index(maximum.x) + 2 - first_column,
            TileMap::get_cell_index(maximum.z) + 2 - first_row};
}

/// Returns nullopt if the game does not draw the unit from `camera_position`.
std::optional<mission::ModelReference> select_console_model(const World& world, const Placement& placement,
                                                            const mission::Unit& unit,
                                                            const Vec3& camera_position) {
    const Vec3 offset = glm::abs(unit.pose.position - camera_position);
    const auto level =
        static_cast<std::size_t>(std::ranges::lower_bound(max_lod_distances, offset.x + offset.y + offset.z) -
                                 max_lod_distances.begin());
    if (level == max_lod_distances.size()) {
        return std::nullopt;
    }
    return unit.has_lod_model ? world.get_content().find_lod_model(unit.model, level) : placement.reference;
}

} // namespace

std::string Placement::format_name() const {
    return unit != nullptr ? format_unit_name(*unit)
                           : fmt::format("tile {} at column {}, row {}", tile_number, column, row);
}

double get_draw_distance(const sky::View& view) {
    return view.style == sky::Style::console ? game_draw_distance
                                             : view.draw_distance.value_or(game_draw_distance);
}

void visit_tiles(const World& world, CellRange cells, const PlacementVisitor& visit_placement) {
    const mission::MissionContent& content = world.get_content();
    const int layer_count = world.get_mission().has_sunken_ground ? 2 : 1;
    for (int layer = 0; layer < layer_count; ++layer) {
        for (int row = cells.first_row; row < cells.first_row + cells.row_count; ++row) {
            for (int column = cells.first_column; column < cells.first_column + cells.column_count;
                 ++column) {
                const int source_column = column + layer * TileMap::side / 2;
                const std::size_t number = content.map.get_tile_number(source_column, row);
                if (const std::optional<mission::ModelReference> tile = content.find_tile(number)) {
                    const Vec3 centre =
                        Vec3(TileMap::get_cell_centre(column, row)) + Vec3(0, layer * lower_layer_y, 0);
                    visit_placement({*tile, {.translation = centre}, nullptr, number, source_column, row});
                }
            }
        }
    }
}

void visit_units(const World& world, const PlacementVisitor& visit_placement) {
    for (const mission::Unit& unit : world.get_units()) {
        const std::optional<mission::ModelReference> model = world.get_content().find_unit_model(unit);
        if (!model || !unit.has_position()) {
            continue;
        }
        asset::Transform transform{.translation = unit.pose.position};
        if (unit.has_lod_model) {
            const render::Basis basis = render::make_basis(
                {unit.pose.heading_degrees, unit.pose.pitch_degrees}, unit.pose.roll_degrees);
            transform.axes = {basis.right, basis.down, basis.forward};
        }
        visit_placement({*model, transform, &unit});
    }
}

void visit_visible_placements(const World& world, const sky::View& view,
                              const PlacementVisitor& visit_placement) {
    const render::Projection projection = sky::make_projection(view);
    const double draw_distance = get_draw_distance(view);
    const render::Frustum frustum(projection,
                                  projection.is_console ? max_lod_distances.back() : draw_distance);
    const WorldMeshes& meshes = world.get_meshes();
    const auto visit_if_visible = [&](const Placement& placement) {
        const render::BoundingSphere bounds = meshes.get_scene()->compute_bounds(
            {{}, meshes.get_mesh_index(*placement.reference.model), placement.transform});
        if (frustum.intersects_sphere(bounds.centre - projection.camera_position, bounds.radius)) {
            visit_placement(placement);
        }
    };
    if (view.layers.units) {
        visit_units(world, [&](Placement placement) {
            if (const auto model =
                    projection.is_console
                        ? select_console_model(world, placement, *placement.unit, projection.camera_position)
                        : placement.reference) {
                placement.reference = *model;
                visit_if_visible(placement);
            }
        });
    }
    if (view.layers.terrain && world.has_terrain()) {
        visit_tiles(
            world, find_cells_under_frustum(projection, draw_distance), [&](const Placement& placement) {
                if (!projection.is_console ||
                    projection.get_depth(placement.transform.translation - projection.camera_position) <=
                        max_tile_depth) {
                    visit_if_visible(placement);
                }
            });
    }
}

} // namespace ac3::world
