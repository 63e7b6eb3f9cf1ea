#include "demo/world/landscape.hpp"

#include "demo/world/structures.hpp"

#include "io/images/quantise.hpp"
#include <ac3/core/parallel.hpp>

#include <glm/geometric.hpp>

#include <ranges>

namespace ac3::demo {
namespace {

using mission::TileMap;

constexpr int cells_per_texture = 5;
/// Five in each of eight texture pages.
constexpr int max_ground_texture_count = 40;
constexpr int quads_per_cell = 4;
/// The map cell of the main island's south-west corner.
constexpr glm::ivec2 main_island_origin{120, 122};

/// A cell of an island that is not open sea.
struct IslandCell {
    const Island* island = nullptr;
    glm::ivec2 position{};
    /// North up.
    io::Raster<GroundSample> samples;
    std::size_t water_count = 0;
    std::size_t street_count = 0;
    std::size_t open_sea_count = 0;
    /// Cells with similar keys have similar colours.
    double colour_key = 0;
    TextureRegion texture;
};

IslandCell crop_cell(const Island& island, glm::ivec2 position) {
    constexpr int last = cell_sample_count - 1;
    IslandCell cell{&island, position, {cell_sample_count, cell_sample_count}};
    for (int y = 0; y <= last; ++y) {
        for (int x = 0; x <= last; ++x) {
            const GroundSample& sample = cell.samples.at(x, y) =
                island.samples.at(position.x * last + x, position.y * last + last - y);
            cell.open_sea_count += sample.cover <= Cover::wave ? 1 : 0;
            cell.water_count += sample.cover < Cover::street ? 1 : 0;
            cell.street_count += sample.cover == Cover::street ? 1 : 0;
            cell.colour_key += sample.cover == Cover::land ? 2 * sample.colour.r - sample.colour.g : 0;
        }
    }
    cell.colour_key /= static_cast<double>(cell.samples.pixels.size() - cell.water_count + 1);
    return cell;
}

/// Returns as many cells as fit in VRAM, sorted so that neighbours in the list can share a palette.
std::vector<IslandCell> select_cells(std::span<const Island> islands) {
    std::vector<IslandCell> cells;
    for (const Island& island : islands) {
        for (int i = 0; i < island.column_count * island.row_count; ++i) {
            cells.push_back(crop_cell(island, {i % island.column_count, i / island.column_count}));
        }
    }
    std::erase_if(cells,
                  [](const IslandCell& cell) { return cell.open_sea_count == cell.samples.pixels.size(); });
    std::ranges::stable_sort(cells, {}, &IslandCell::open_sea_count);
    cells.resize(std::min<std::size_t>(cells.size(), max_ground_texture_count * cells_per_texture));
    std::ranges::stable_sort(cells, {}, [](const IslandCell& cell) {
        return std::tuple(cell.street_count > 0, cell.water_count + cell.street_count > 0, cell.colour_key);
    });
    return cells;
}

GroundTexture make_ground_texture(std::span<IslandCell> cells, int index) {
    GroundTexture texture{{{512 + index / 5 * 64 + index % 5 * cell_sample_count / 4, 0},
                           get_fog_palette_position(first_ground_palette_index + index),
                           cell_sample_count}};
    std::vector<GroundSample> samples;
    for (IslandCell& cell : cells) {
        cell.texture = texture.region;
        cell.texture.position.y = static_cast<int>(samples.size()) / cell_sample_count;
        samples.append_range(cell.samples.pixels);
    }
    io::Image image(cell_sample_count, static_cast<int>(samples.size()) / cell_sample_count);
    io::Rgba land_colour{228, 212, 160};
    for (const auto& [pixel, sample] : std::views::zip(image.pixels, samples)) {
        // Other covers repeat the previous land colour, so that they claim no palette entry.
        pixel = land_colour = sample.cover == Cover::land ? sample.colour : land_colour;
        texture.has_cover_entries |= sample.cover != Cover::land;
    }
    const std::size_t first_land_entry = texture.has_cover_entries ? std::to_underlying(Cover::land) : 0;
    texture.image = io::dither_to_palette(image, io::choose_palette(image, 16 - first_land_entry));
    texture.image.palette.insert(texture.image.palette.begin(), first_land_entry, {});
    texture.image.palette.resize(16);
    for (const auto& [entry, sample] : std::views::zip(texture.image.indices.pixels, samples)) {
        entry = sample.cover == Cover::land ? static_cast<std::uint8_t>(entry + first_land_entry)
                                            : std::to_underlying(sample.cover);
    }
    return texture;
}

/// `offset` is from the cell's south-west corner, from 0 to 1.
Corner make_ground_corner(const Vec2& offset, double height = 0, const Vec3& normal = up_direction) {
    return {
        {(offset.x - 0.5) * TileMap::cell_size, -std::round(height), (offset.y - 0.5) * TileMap::cell_size},
        {offset.x, 1 - offset.y},
        normal};
}

Corner sample_ground_corner(const IslandCell& cell, int x, int y) {
    constexpr double step = 1.0 / quads_per_cell;
    const Vec2 offset = Vec2(x, y) * step;
    const auto get_height = [&](double dx, double dy) {
        return cell.island->get_sample(Vec2(cell.position) + offset + Vec2(dx, dy) * (step / 2)).height;
    };
    // Level ground is lit exactly like the sea beside it.
    if (get_height(0, 0) < 0.5) {
        return make_ground_corner(offset);
    }
    return make_ground_corner(
        offset, get_height(0, 0),
        glm::normalize(Vec3(get_height(-1, 0) - get_height(1, 0), -step * TileMap::cell_size,
                            get_height(0, -1) - get_height(0, 1))));
}

Face make_level_face(const TextureRegion& texture, std::uint8_t surface) {
    return {{make_ground_corner({0, 0}), make_ground_corner({1, 0}), make_ground_corner({1, 1}),
             make_ground_corner({0, 1})},
            up_direction,
            texture,
            surface};
}

Faces make_ground_faces(const IslandCell& cell) {
    // The land's palette entries have STP set, which excludes them from the sun's reflection on water.
    const std::uint8_t surface = cell.water_count > 0 ? mission::water_surface : mission::default_surface;
    Faces faces;
    bool is_level = true;
    for (int i = 0; i < quads_per_cell * quads_per_cell; ++i) {
        const int x = i % quads_per_cell;
        const int y = i / quads_per_cell;
        std::vector ring{sample_ground_corner(cell, x, y), sample_ground_corner(cell, x + 1, y),
                         sample_ground_corner(cell, x + 1, y + 1), sample_ground_corner(cell, x, y + 1)};
        is_level &= std::ranges::all_of(ring, [](const Corner& corner) { return corner.position.y == 0; });
        const double first_diagonal = ring[0].position.y - ring[2].position.y;
        const double second_diagonal = ring[1].position.y - ring[3].position.y;
        if (std::abs(ring[0].position.y + ring[2].position.y - ring[1].position.y - ring[3].position.y) <
            40) {
            faces.push_back({ring, up_direction, cell.texture, surface});
            continue;
        }
        // Splitting along the more level diagonal follows ridges and cliff edges.
        if (std::abs(second_diagonal) < std::abs(first_diagonal)) {
            std::ranges::rotate(ring, ring.begin() + 1);
        }
        faces.push_back({{ring[0], ring[1], ring[2]}, up_direction, cell.texture, surface});
        faces.push_back({{ring[0], ring[2], ring[3]}, up_direction, cell.texture, surface});
    }
    return is_level ? Faces{make_level_face(cell.texture, surface)} : faces;
}

/// Three boxes are the most that fit a tile's 33 vertices. Returns the faces of each.
std::vector<Faces> make_city_blocks(const IslandCell& cell) {
    RandomGenerator random(cell.position.x * 64 + cell.position.y);
    std::vector<Faces> blocks;
    for (int attempt = 0; attempt < 9 && blocks.size() < 3; ++attempt) {
        // Each of nine lots is tried once, in an order that spreads the boxes.
        const int lot = (attempt * 4 + cell.position.x * 2 + cell.position.y * 5) % 9;
        const Vec2 offset = Vec2(lot % 3 * 16 + 8, lot / 3 * 16 + 8) / (cell_sample_count - 1.0);
        const Vec2 position = Vec2(cell.position) + offset;
        const double centrality =
            compute_smoothstep_between(2.4, 0.3, glm::distance(position, Vec2(9.9, 4.2)));
        if (cell.island->get_sample(position).cover == Cover::street) {
            const Vec3 size{random.generate_real(230, 380),
                            random.generate_real(0.55, 1) * (240 + 900 * centrality),
                            random.generate_real(230, 380)};
            blocks.push_back(
                make_building(make_ground_corner(offset).position, size, random.generate_index(3)));
        }
    }
    return blocks;
}

void add_buildings(Landscape& landscape, const IslandCell& cell, std::size_t tile_index) {
    const std::vector<Faces> blocks = make_city_blocks(cell);
    if (blocks.empty()) {
        return;
    }
    landscape.tiles[tile_index].append_range(blocks | std::views::drop(1) | std::views::join);
    landscape.tiles.push_back(landscape.tiles[tile_index]);
    landscape.tiles[tile_index].append_range(blocks.front());
    const glm::ivec2 map_cell = main_island_origin + cell.position;
    landscape.demolitions.push_back(
        {1, static_cast<std::uint8_t>(map_cell.x), static_cast<std::uint8_t>(map_cell.y),
         static_cast<std::int16_t>(tile_index + 1), static_cast<std::int16_t>(landscape.tiles.size())});
}

/// Does nothing unless the island's rectangle is open sea. `cells[i]` has tile number i + 2.
void stamp_island(TileMap& map, const Island& island, std::span<const IslandCell> cells, glm::ivec2 origin) {
    for (int i = 0; i < island.column_count * island.row_count; ++i) {
        if (map.get_tile_number(origin.x + i % island.column_count, origin.y + i / island.column_count) !=
            1) {
            return;
        }
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (cells[i].island == &island) {
            const glm::ivec2 map_cell = origin + cells[i].position;
            map.cells[map_cell.y * TileMap::side + map_cell.x] = static_cast<std::uint16_t>(i + 2);
        }
    }
}

TileMap make_island_map(std::span<const Island> islands, std::span<const IslandCell> cells) {
    constexpr std::array<glm::ivec2, 10> nearby_origins{
        {{5, -4}, {13, -3}, {17, 2}, {-4, 0}, {-3, 11}, {15, 11}, {0, -5}, {19, -4}, {6, 14}, {11, -8}}};
    TileMap map;
    std::ranges::fill(map.cells, 1);
    stamp_island(map, islands[0], cells, main_island_origin);
    RandomGenerator random(5);
    for (std::size_t i = 0; i < 420; ++i) {
        // The outer 8 cells repeat beyond the map, and so stay open sea.
        const glm::ivec2 origin{random.generate_integer(8, 240), random.generate_integer(8, 240)};
        const bool is_nearby = i < nearby_origins.size();
        if (is_nearby || glm::length(Vec2(origin) - TileMap::side / 2.0) > 20) {
            stamp_island(map, islands[1 + i % (islands.size() - 1)], cells,
                         is_nearby ? main_island_origin + nearby_origins.at(i) : origin);
        }
    }
    return map;
}

Landscape generate_landscape() {
    std::vector<Island> islands;
    islands.push_back(generate_main_island());
    islands.push_back(generate_islet(3, 3, 1100, 1));
    islands.push_back(generate_islet(2, 2, 520, 2));
    islands.push_back(generate_islet(4, 3, 1500, 3));
    islands.push_back(generate_islet(3, 2, 380, 4));
    std::vector<IslandCell> cells = select_cells(islands);
    Landscape landscape{.tiles = {{make_level_face(sea_texture, mission::water_surface)}},
                        .map = make_island_map(islands, cells)};
    landscape.textures.resize(divide_round_up(cells.size(), cells_per_texture));
    parallel_for(landscape.textures.size(), [&](std::size_t i) {
        landscape.textures[i] = make_ground_texture(
            std::span(cells) | std::views::drop(i * cells_per_texture) | std::views::take(cells_per_texture),
            static_cast<int>(i));
    });
    landscape.tiles.append_range(cells | std::views::transform(make_ground_faces));
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const glm::ivec2 offset = cells[i].position - glm::ivec2(city_cells.x, city_cells.y);
        if (cells[i].island == islands.data() && offset.x >= 0 && offset.y >= 0 &&
            offset.x < city_cells.width && offset.y < city_cells.height) {
            add_buildings(landscape, cells[i], i + 1);
        }
    }
    landscape.main_island = std::move(islands[0]);
    return landscape;
}

} // namespace

Vec3 Landscape::get_ground_position(const Vec2& position) const {
    const Vec2 world =
        (position + Vec2(main_island_origin) - TileMap::side / 2.0) * double{TileMap::cell_size};
    return {world.x, -main_island.get_sample(position).height, world.y};
}

const Landscape& get_landscape() {
    static const Landscape landscape = generate_landscape();
    return landscape;
}

} // namespace ac3::demo
