#include "demo/world/mission_world.hpp"

#include "demo/world/aircraft.hpp"
#include "demo/world/landscape.hpp"
#include "demo/world/mission_script.hpp"
#include "demo/world/structures.hpp"
#include "mission/models/model_table.hpp"

#include <ac3/archive/container.hpp>

#include <glm/common.hpp>
#include <glm/exponential.hpp>

namespace ac3::demo {
namespace {

/// Entries of the sea's palette that start as deep water and are animated.
constexpr std::array<std::uint8_t, 2> sparkle_entries{14, 15};

/// A mission's light, split between the vertex colours and the palettes so that neither loses much precision.
struct WorldLight {
    BakedLight vertices;
    /// The factor for palette colours.
    Vec3 tint{};
    /// The factor by which the vertex colours of level ground multiply its texels.
    Vec3 level_factor{};
    bool is_dark = false;
};

WorldLight compute_world_light(const Scene& scene) {
    const mission::SkyboxFile& sky = scene.sky;
    const auto to_colour = [](const std::array<std::int16_t, 3>& channels) {
        return Colour(channels[0], channels[1], channels[2]);
    };
    // A sun at the horizon would leave level ground unlit.
    const Vec3 elevation = get_heading_direction(16 + 1.5 * mission::to_degrees(sky.sun_elevation));
    BakedLight light{get_heading_direction(mission::to_degrees(sky.sun_heading)) * elevation.z +
                         up_direction * elevation.x,
                     to_colour(sky.sun_light) / 42.0, to_colour(sky.ambient_light) * 0.7};
    if (sky.sun_visible == 0) {
        light.sun_colour = {16, 52, 56};
        light.ambient_colour = {20, 42, 50};
    }
    const Vec3 level = light.shade_normal(up_direction) / 128.0;
    const Vec3 tint = glm::min(glm::sqrt(level), 1.0);
    light.sun_colour /= tint;
    light.ambient_colour /= tint;
    const bool is_dark = level.g < 0.5;
    light.emissive_colour = Colour(is_dark ? 112 : 0);
    return {light, tint, level / tint, is_dark};
}

/// Indexed by Cover. The sea takes the sky's ground colour, so that it matches the fill beyond the terrain.
std::vector<psx::Colour15> make_cover_palette(const Scene& scene, const WorldLight& light) {
    const Colour deep =
        Colour(scene.sky.ground.r, scene.sky.ground.g, scene.sky.ground.b) / light.level_factor;
    const Colour lagoon = Colour(96, 204, 200) * light.tint;
    std::vector<psx::Colour15> palette;
    for (const Colour& water : {deep, deep + 8.2, glm::mix(deep, lagoon, 0.22), glm::mix(deep, lagoon, 0.5),
                                glm::mix(deep, lagoon, 0.85), Colour(226, 240, 240) * light.tint}) {
        palette.push_back(to_colour15(water, false));
    }
    palette.push_back(to_colour15(light.is_dark ? Colour(255, 190, 90) : Colour(92, 94, 102) * light.tint));
    return palette;
}

Bytes make_sea_tim(std::vector<psx::Colour15> palette) {
    palette.resize(16, palette.front());
    io::Raster<std::uint8_t> indices(sea_texture.size, sea_texture.size);
    for (int i = 0; i < sea_texture.size * sea_texture.size; ++i) {
        const Cover cover =
            get_open_sea_cover(i % sea_texture.size, sea_texture.size - 1 - i / sea_texture.size);
        const std::uint64_t choice = mix_bits(i + 1) % 90;
        indices.pixels[i] =
            choice < sparkle_entries.size() ? sparkle_entries.at(choice) : std::to_underlying(cover);
    }
    return write_region_tim(sea_texture, indices, palette);
}

Bytes make_terrain_textures(const Scene& scene, const WorldLight& light) {
    const std::vector<psx::Colour15> cover_palette = make_cover_palette(scene, light);
    std::vector<Bytes> tims{
        make_sea_tim(cover_palette),
        make_structure_texture(light.is_dark ? light.tint * 0.6 : light.tint, light.is_dark)};
    if (scene.terrain == Terrain::none) {
        return archive::write_container(tims);
    }
    for (const GroundTexture& texture : get_landscape().textures) {
        std::vector<psx::Colour15> palette;
        palette.reserve(texture.image.palette.size());
        for (const io::Rgba& colour : texture.image.palette) {
            palette.push_back(to_colour15(Colour(colour.r, colour.g, colour.b) * light.tint));
        }
        if (texture.has_cover_entries) {
            std::ranges::copy(cover_palette, palette.begin());
        }
        tims.push_back(write_region_tim(texture.region, texture.image.indices, palette));
    }
    return archive::write_container(tims);
}

std::vector<mission::PaletteSlot> make_palette_slots(const Scene& scene) {
    std::vector<mission::PaletteSlot> slots{
        {static_cast<std::int16_t>(get_beacon_palette_entry()), 9, 0, 0, {255, 60, 40}}};
    const auto lighten_channel = [](std::uint8_t channel) {
        return static_cast<std::uint8_t>(std::min(255, channel + 22));
    };
    const PSXRGB sea = scene.sky.ground;
    for (const std::uint8_t entry : sparkle_entries) {
        slots.push_back({static_cast<std::int16_t>(16 * sea_palette_index + entry),
                         8,
                         static_cast<std::int16_t>(entry % 2 * 8192),
                         0,
                         {lighten_channel(sea.r), lighten_channel(sea.g), lighten_channel(sea.b)}});
    }
    return slots;
}

mission::Model build_tile(const Faces& faces, const BakedLight& light, NormalTable& normals) {
    // The format requires the four corners first: south-west, south-east, north-west, north-east.
    constexpr double edge = mission::TileMap::cell_size / 2.0;
    mission::Model tile{.format = mission::ModelFormat::tile, .vertices = std::vector<glm::i16vec3>(4)};
    for (const Face& face : faces) {
        for (const Corner& corner : face.corners) {
            if (std::abs(corner.position.x) == edge && std::abs(corner.position.z) == edge) {
                tile.vertices[(corner.position.x > 0 ? 1 : 0) + (corner.position.z > 0 ? 2 : 0)] =
                    corner.position;
            }
        }
    }
    add_faces(tile, faces, light, normals);
    return tile;
}

/// Sets a seam bit where a cell cannot reuse its neighbour's north-east corner.
void set_seam_bits(mission::TileMap& map, std::span<const mission::Model> tiles) {
    constexpr std::array<glm::ivec2, 3> neighbours{{{-1, -1}, {0, -1}, {-1, 0}}};
    for (int i = 0; i < std::ssize(map.cells); ++i) {
        const std::size_t tile_number = map.cells[i];
        for (std::size_t corner = 0; tile_number != 0 && corner < neighbours.size(); ++corner) {
            const std::size_t other = map.get_tile_number(i % mission::TileMap::side + neighbours[corner].x,
                                                          i / mission::TileMap::side + neighbours[corner].y);
            if (other == 0 || tiles[other - 1].vertices[3].y != tiles[tile_number - 1].vertices[corner].y) {
                map.cells[i] |= 0x200 << corner;
            }
        }
    }
}

/// The tiles from `first_copy_number` on are copies of the sea tile.
mission::TileMap make_scene_map(const Scene& scene, std::span<const mission::Model> tiles,
                                std::size_t first_copy_number, RandomGenerator& random) {
    mission::TileMap map = get_landscape().map;
    for (std::uint16_t& cell : map.cells) {
        if (cell == 1 && scene.terrain == Terrain::land_only) {
            cell = 0;
        } else if (cell == 1 && random.generate_bool(first_copy_number < tiles.size() ? 15 : 0)) {
            cell = static_cast<std::uint16_t>(first_copy_number +
                                              random.generate_index(tiles.size() + 1 - first_copy_number));
        }
    }
    // The game's maps use their last tile. This cell is far from the islands.
    map.cells[8 * mission::TileMap::side + 8] = static_cast<std::uint16_t>(tiles.size());
    set_seam_bits(map, tiles);
    return map;
}

} // namespace

WorldSlots make_world_slots(const Scene& scene, std::size_t min_tile_count, RandomGenerator random) {
    const Landscape& landscape = get_landscape();
    const WorldLight light = compute_world_light(scene);
    NormalTable normals;
    // Slot 6 is never empty, and level ground has its first normal.
    normals.intern_normal(up_direction);
    std::vector<mission::Model> tiles;
    std::vector<std::optional<mission::Model>> objects;
    mission::TileMap map;
    mission::TilePatches patches;
    if (scene.terrain != Terrain::none) {
        for (const Faces& faces : landscape.tiles) {
            tiles.push_back(build_tile(faces, light.vertices, normals));
        }
        tiles.resize(std::max(tiles.size() + 1, min_tile_count), mission::Model(tiles.front()));
        map = make_scene_map(scene, tiles, landscape.tiles.size() + 1, random);
        const std::size_t first_demolition = random.generate_index(landscape.demolitions.size());
        for (std::size_t i = 0; i < radar_site_count; ++i) {
            patches.at(i) = {landscape.demolitions[(first_demolition + i) % landscape.demolitions.size()]};
        }
        for (std::size_t i = 0; i < structure_count; ++i) {
            mission::Model object;
            add_faces(object, make_structure(static_cast<Structure>(i)), light.vertices, normals);
            objects.emplace_back(std::move(object));
        }
    }
    // A unit rotates, so its baked light comes from above.
    BakedLight unit_light = light.vertices;
    unit_light.sun_direction = up_direction;
    unit_light.sun_colour *= 0.5;
    return {.tile_map = mission::write_tile_map(map),
            .tiles = mission::write_model_table(
                std::vector<std::optional<mission::Model>>(tiles.begin(), tiles.end())),
            .unit_models = make_unit_model_table(unit_light),
            .weapon_models = make_weapon_model_table(unit_light),
            .objects = mission::write_model_table(objects),
            .normals = mission::write_normals(normals.get_normals()),
            .script = mission::write_script(make_mission_script(scene, random.fork_stream(0))),
            .tile_patches = mission::write_tile_patches(patches),
            .terrain_textures = make_terrain_textures(scene, light),
            .unit_textures = make_unit_textures(light.tint),
            .palette_slots = make_palette_slots(scene)};
}

} // namespace ac3::demo
