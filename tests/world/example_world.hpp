#pragma once

#include "world/world.hpp"

#include "sky/mission_sky.hpp"

#include <glm/geometric.hpp>

namespace ac3::test {

/// A synthetic mission with each kind of polygon and model. The sea is at Y = 0, and an island of 4 × 4 cells
/// has its south-west corner at the origin. All textures are asymmetric, so that mirroring is detected.
struct ExampleWorld {
    static constexpr std::uint16_t sea_tile = 1;
    static constexpr std::uint16_t field_tile = 2;
    static constexpr std::uint16_t hill_tile = 3;
    static constexpr std::uint16_t land_clut = 256 << 6 | 20;
    static constexpr std::uint16_t sea_clut = land_clut + 64;
    /// Outside the fog block.
    static constexpr std::uint16_t model_clut = land_clut + 1;
    /// In VRAM, the textures are surrounded by this entry, which is magenta in every palette.
    static constexpr int border_index = 15;

    ExampleWorld() {
        sky_file = {.flags = 1,
                    .ground = {60, 70, 90},
                    .horizon = {200, 176, 160},
                    .fog_start = 12000,
                    .fog_end = 28000,
                    .lower_y = -5000,
                    .upper_sun = {120, 150, 210},
                    .upper_away = {110, 140, 200},
                    .zenith = {40, 70, 150},
                    .upper_y = -12000,
                    .zenith_y = -30000,
                    .lower_sun = {190, 180, 190},
                    .lower_away = {170, 170, 190},
                    .sun_elevation = 512,
                    .sun_light = {2048, 1920, 1600},
                    .ambient_light = {48, 48, 64}};
        content.tiles = make_table({make_level_tile(sea_clut), make_level_tile(land_clut),
                                    make_pyramid(mission::ModelFormat::tile, 1024, land_clut)});
        content.objects = make_table({make_pyramid(mission::ModelFormat::object, 200, land_clut)});
        const mission::Model prelit = make_pyramid(mission::ModelFormat::lod, 200, model_clut);
        const mission::Model lit = make_lit_pyramid();
        content.unit_models =
            make_table({prelit, prelit, make_pyramid(mission::ModelFormat::lod, 100, model_clut), prelit, lit,
                        lit, lit});
        std::ranges::fill(content.map.cells, sea_tile);
        for (int cell = 0; cell < 16; ++cell) {
            set_tile(128 + cell % 4, 128 + cell / 4, cell % 3 == 0 ? hill_tile : field_tile);
        }
        mission::UnitTables& tables = content.script.variants.emplace_back().tables;
        tables.aircraft = {
            {.position = {4096 * 4096, -3000 * 4096, -6000 * 4096}},
            {},
            {.side = 1, .model = 0, .position = {3000 * 4096, -1500 * 4096, 1000 * 4096}, .heading = 1024},
            {.model = 1, .position = {3500 * 4096, -1500 * 4096, 1000 * 4096}, .heading = 2048, .roll = 512}};
        tables.ground_objects = {{.side = 2, .position = {3000 * 4096, 0, 1000 * 4096}, .heading = 2048}};
    }

    void set_tile(int column, int row, std::uint16_t number) {
        content.map.cells.at(row * mission::TileMap::side + column) = number;
    }

    [[nodiscard]] mission::Mission make_mission() const {
        mission::Mission mission{.files = {mission::write_sky_file(sky_file)}};
        mission.textures.push_back({"0005/0011/0000", SharedBytes(make_texture_file())});
        mission.vram = mission::build_vram(mission.textures);
        return mission;
    }

    [[nodiscard]] world::WorldPtr make_world() const {
        return std::make_shared<world::World>(std::make_shared<mission::MissionContent>(content),
                                              make_mission(), "0005");
    }

    [[nodiscard]] sky::SkyPtr make_sky() const {
        return world::combine_with_sky(make_world(), std::make_shared<sky::MissionSky>(make_mission()));
    }

    static mission::ModelTable make_table(const std::vector<mission::Model>& models) {
        mission::ModelTable table{models.size()};
        for (const mission::Model& model : models) {
            table.models.push_back({table.models.size(), model});
        }
        return table;
    }

    /// Samples the 30 × 30 texels from (1, 1).
    static mission::Polygon make_polygon(std::array<std::uint8_t, 4> indices, std::uint16_t clut) {
        const bool is_triangle = indices[2] == indices[3];
        return {.indices = indices,
                .uvs = {{{1, 1}, {30, 1}, {1, 30}, {static_cast<std::uint8_t>(is_triangle ? 1 : 30), 30}}},
                .clut = clut,
                .page = 10,
                .is_triangle = is_triangle};
    }

    /// One flat-shaded quad.
    static mission::Model make_level_tile(std::uint16_t clut) {
        mission::Polygon quad = make_polygon({2, 3, 0, 1}, clut);
        quad.is_gouraud = false;
        quad.surface = clut == sea_clut ? mission::water_surface : mission::default_surface;
        return {.format = mission::ModelFormat::tile,
                .vertices = {{-1024, 0, -1024}, {1024, 0, -1024}, {-1024, 0, 1024}, {1024, 0, 1024}},
                .polygons = {quad}};
    }

    /// A truncated pyramid of Gouraud quads whose top is two triangles.
    static mission::Model make_pyramid(mission::ModelFormat format, int radius, std::uint16_t clut) {
        mission::Model model{.format = format};
        for (const int divisor : {1, 3}) {
            for (int corner = 0; corner < 4; ++corner) {
                model.vertices.emplace_back((corner % 2 * 2 - 1) * radius / divisor,
                                            divisor == 1 ? 0 : -radius,
                                            (corner / 2 * 2 - 1) * radius / divisor);
            }
        }
        for (const auto& indices : std::array<std::array<std::uint8_t, 4>, 6>{
                 {{4, 5, 0, 1}, {5, 7, 1, 3}, {7, 6, 3, 2}, {6, 4, 2, 0}, {6, 7, 4, 4}, {7, 5, 4, 4}}}) {
            mission::Polygon& polygon = model.polygons.emplace_back(make_polygon(indices, clut));
            polygon.colours = {{{170, 160, 150}, {128, 128, 128}, {60, 60, 90}, {60, 60, 90}}};
        }
        return model;
    }

    static mission::Model make_lit_pyramid() {
        mission::Model model = make_pyramid(mission::ModelFormat::lod, 200, model_clut);
        model.shading = mission::Shading::lit;
        for (const glm::i16vec3& vertex : model.vertices) {
            model.normals.emplace_back(glm::normalize(Vec3(vertex)) * 4096.0);
        }
        for (mission::Polygon& polygon : model.polygons) {
            polygon.normal_indices = polygon.indices;
            polygon.colours = mission::Polygon().colours;
        }
        return model;
    }

    /// A 32 × 32 texture at 4 bpp, and a block of 2 × 2 palettes at (320, 256).
    static Bytes make_texture_file() {
        Bytes pixels(32 * 16);
        for (int texel = 0; texel < 32 * 32; ++texel) {
            const int u = texel % 32;
            const int v = texel / 32;
            const int index = u % 31 == 0 || v % 31 == 0 ? border_index
                              : u < 8 && v < 16          ? 3
                                                         : (u / 8 + v / 8) % 2 + 1;
            pixels[texel / 2] |= static_cast<std::uint8_t>(index << 4 * (u % 2));
        }
        Bytes palettes;
        for (const glm::ivec3 base :
             {glm::ivec3(6, 14, 4), glm::ivec3(16, 16, 16), glm::ivec3(2, 8, 16), glm::ivec3(0)}) {
            for (int index = 0; index < 16; ++index) {
                const glm::ivec3 colour =
                    index == border_index ? glm::ivec3(31, 0, 31) : base + index % 4 * 2;
                append_le(palettes, psx::Colour15::make_from_channels(colour.x, colour.y, colour.z).word);
            }
        }
        return psx::write_tim({psx::Depth::bits4, psx::TimBlock{{320, 256, 32, 2}, palettes},
                               psx::TimBlock{{640, 0, 8, 32}, pixels}});
    }

    mission::SkyboxFile sky_file;
    mission::MissionContent content;
};

/// A view at the console's resolution.
inline sky::View make_world_view(sky::Style style, const render::Camera& camera,
                                 std::string_view layers = "all") {
    return {.camera = camera,
            .style = style,
            .width = 320,
            .height = 240,
            .layers = sky::parse_layers(layers, sky::mission_layer_flags)};
}

} // namespace ac3::test
