#include "world/map.hpp"

#include "world/meshes.hpp"
#include "world/placement.hpp"

#include <ac3/core/parallel.hpp>

#include <glm/common.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace ac3::world {
namespace {

using mission::TileMap;

/// About the resolution of a tile's texture.
constexpr int max_pixels_per_cell = 64;

/// Renders `tile` from above at `side` × `side` pixels.
io::Image render_tile_image(const WorldMeshes& meshes, const std::vector<asset::Material>& materials,
                            const mission::Model& tile, int side) {
    // From this altitude, perspective moves the highest terrain by a tenth of a texel.
    constexpr double altitude = 1e6;
    const int sample_count = divide_round_up(max_pixels_per_cell, side);
    render::ScenePass pass{meshes.get_scene(),
                           render::Camera{.pitch = -90,
                                          .altitude = altitude,
                                          .fov = glm::degrees(TileMap::cell_size / altitude)}};
    pass.instances.emplace().push_back({{}, meshes.get_mesh_index(tile)});
    pass.materials = materials;
    render::DrawList list{side * sample_count, side * sample_count};
    list.add_scene(std::move(pass));
    const io::Image samples = render::draw_smooth(list);

    io::Raster<glm::ivec3> sums(side, side, glm::ivec3(0));
    for (int y = 0; y < samples.height; ++y) {
        for (int x = 0; x < samples.width; ++x) {
            const io::Rgba sample = samples.at(x, y);
            sums.at(x / sample_count, y / sample_count) += glm::ivec3(sample.r, sample.g, sample.b);
        }
    }
    io::Image image(side, side);
    std::ranges::transform(sums.pixels, image.pixels.begin(),
                           [divisor = sample_count * sample_count](glm::ivec3 sum) {
                               const glm::u8vec3 mean = (sum + divisor / 2) / divisor;
                               return io::Rgba{mean.x, mean.y, mean.z};
                           });
    return image;
}

CellRange make_cell_range(glm::ivec2 minimum, glm::ivec2 maximum) {
    minimum = glm::max(minimum, 0);
    const glm::ivec2 count = glm::min(maximum, TileMap::side - 1) - minimum + 1;
    return count.x > 0 && count.y > 0 ? CellRange{minimum.x, minimum.y, count.x, count.y} : CellRange{};
}

} // namespace

CellRange find_cells_in_area(const mission::MissionArea& area) {
    if (area.min_x >= area.max_x || area.min_z >= area.max_z) {
        return {};
    }
    // An area that ends on a cell's edge does not overlap that cell.
    const auto get_last_index = [](double end) { return TileMap::get_cell_index(std::ceil(end) - 1); };
    return make_cell_range({TileMap::get_cell_index(area.min_x), TileMap::get_cell_index(area.min_z)},
                           {get_last_index(area.max_x), get_last_index(area.max_z)});
}

CellRange find_occupied_cells(const World& world) {
    glm::ivec2 minimum(TileMap::side);
    glm::ivec2 maximum(-1);
    visit_tiles(world, whole_map, [&](const Placement& placement) {
        minimum = glm::min(minimum, {placement.column, placement.row});
        maximum = glm::max(maximum, {placement.column, placement.row});
    });
    return world.has_terrain() ? make_cell_range(minimum, maximum) : whole_map;
}

CellRange get_default_cells(const World& world) {
    const mission::ScriptVariant* variant = world.get_variant();
    const auto area = variant != nullptr ? mission::get_mission_area(*variant) : std::nullopt;
    const CellRange cells = area ? find_cells_in_area(*area) : CellRange{};
    return cells.column_count > 0 ? cells : find_occupied_cells(world);
}

Size MapTransform::get_image_size() const {
    return {cells.column_count * pixels_per_cell, cells.row_count * pixels_per_cell};
}

Vec2 MapTransform::convert_to_pixel(const Vec3& position) const {
    const Vec3 offset = (position - convert_to_world({0, 0})) * (1.0 * pixels_per_cell / TileMap::cell_size);
    return {offset.x, -offset.z};
}

Vec3 MapTransform::convert_to_world(Vec2 pixel) const {
    const Vec3 top_left_centre =
        TileMap::get_cell_centre(cells.first_column, cells.first_row + cells.row_count - 1);
    const Vec2 offset = (pixel / static_cast<double>(pixels_per_cell) - 0.5) * double{TileMap::cell_size};
    return top_left_centre + Vec3(offset.x, 0, -offset.y);
}

MapTransform fit_map(CellRange cells, int max_image_side) {
    return {cells, std::clamp(max_image_side / std::max({cells.column_count, cells.row_count, 1}), 1,
                              max_pixels_per_cell)};
}

io::Image render_terrain_map(const World& world, const MapTransform& transform,
                             const io::Progress& progress) {
    const auto& [cells, side] = transform;
    const mission::MissionContent& content = world.get_content();
    const auto get_tile_number = [&](int x, int y) {
        return content.map.get_tile_number(cells.first_column + x, cells.first_row + cells.row_count - 1 - y);
    };
    std::vector<bool> is_used(TileMap::tile_number_mask + 1);
    for (int y = 0; y < cells.row_count; ++y) {
        for (int x = 0; x < cells.column_count; ++x) {
            is_used[get_tile_number(x, y)] = true;
        }
    }
    const std::vector<asset::Material> materials = world.get_textures().get_materials({});
    std::vector<io::Image> tile_images(is_used.size());
    parallel_for(tile_images.size(), [&](std::size_t number) {
        progress.throw_if_cancelled();
        if (const auto tile = content.find_tile(number); tile && is_used[number]) {
            tile_images[number] = render_tile_image(world.get_meshes(), materials, *tile->model, side);
        }
    });

    const Size size = transform.get_image_size();
    io::Image image(size.width, size.height, {0, 0, 0, 0});
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < cells.column_count; ++x) {
            if (const io::Image& tile_image = tile_images[get_tile_number(x, y / side)];
                !tile_image.pixels.empty()) {
                std::copy_n(&tile_image.at(0, y % side), side, &image.at(x * side, y));
            }
        }
    }
    return image;
}

} // namespace ac3::world
