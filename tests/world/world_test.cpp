#include "support/images.hpp"
#include "support/world_builders.hpp"
#include "world/example_world.hpp"

#include "render/scene_projection.hpp"
#include "world/export_scene.hpp"
#include "world/palettes.hpp"
#include "world/pick.hpp"
#include "world/placement.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {

TEST_CASE("Palette fog and depth cueing reproduce the worked example") {
    struct Row {
        int depth;
        int level;
        glm::ivec3 texel;
        Colour colour;
    };
    const mission::SkyboxFile sky_file = ExampleWorld().sky_file;
    psx::Vram vram;
    vram.at(321, 256) = vram.at(337, 256) = psx::Colour15::make_from_channels(6, 14, 22);
    for (const Row& row :
         {Row{12500, 0, {6, 14, 22}, {98, 102, 105}}, Row{20000, 7, {18, 19, 20}, {120, 121, 122}},
          Row{28100, 16, {25, 22, 20}, {131, 131, 131}}}) {
        CAPTURE(row.depth);
        CHECK(world::compute_fog_level(sky_file, row.depth) == row.level);
        const auto palette = world::make_fogged_palette(vram, {.palette_x = 320, .palette_y = 256}, {},
                                                        sky_file.horizon, row.level);
        CHECK(glm::ivec3(palette[1].get_red(), palette[1].get_green(), palette[1].get_blue()) == row.texel);
        CHECK(palette[0].is_transparent() == (row.level < 16));
        CHECK(world::make_fogged_palette(vram, {.palette_x = 336, .palette_y = 256}, {}, sky_file.horizon,
                                         row.level)[1] == vram.at(337, 256));
        const Vec2 cue = world::make_fog(sky_file).get_cue_coefficients();
        CHECK(glm::distance(
                  glm::mix(Colour(96, 100, 104), Colour(131), std::min(cue.x + cue.y / row.depth, 1.0)),
                  row.colour) < 1.5);
    }
}

TEST_CASE("The lights reproduce the worked example") {
    const render::Lights lights = world::make_lights(ExampleWorld().sky_file);
    const auto light_normal = [&](const Vec3& normal) {
        return glm::ivec3(render::compute_lit_colour(lights, asset::neutral_tint, normal / 4096.0));
    };
    CHECK(light_normal({0, -4096, 0}) == glm::ivec3(138, 132, 134));
    CHECK(light_normal({0, -3277, -2458}) == glm::ivec3(66, 64, 78));
}

TEST_CASE("An animated palette entry oscillates between its uploaded colour and the slot's") {
    mission::SkyboxFile sky_file{.slot_count = 3};
    sky_file.slots = {{{.index = 18, .speed = 8, .phase = 4096, .colour = {248, 0, 80}},
                       {.index = -1},
                       {.index = 1024},
                       {.index = 5}}};
    psx::Vram vram;
    vram.at(322, 257) = psx::Colour15::make_from_channels(1, 20, 10, true);
    const auto expect_entry = [](int red, int green) {
        return std::vector<world::AnimatedEntry>{
            {322, 257, psx::Colour15::make_from_channels(red, green, 10)}};
    };
    CHECK(world::animate_palettes(sky_file, vram, 0) == expect_entry(31, 0));
    CHECK(world::animate_palettes(sky_file, vram, 16) == expect_entry(16, 10));
    CHECK(world::animate_palettes(sky_file, vram, 32) == expect_entry(1, 20));
}

TEST_CASE("A ground unit is rotated only if it has an aircraft model") {
    ExampleWorld example;
    mission::UnitTables& tables = example.content.script.variants[0].tables;
    tables.aircraft.resize(2);
    const Bytes record =
        parse_hex_bytes("01000200 00004001 0040BBFF 000000FF 00000000 00000010 00000000 00111101 00FF00FF");
    tables.ground_objects =
        mission::RecordReader(record, nullptr).read_remaining<mission::record::GroundObject>(0, "");
    tables.ground_objects[0].model = 0;
    tables.ground_objects.push_back(tables.ground_objects[0]);
    tables.ground_objects[1].uses_aircraft_model = 0;
    std::vector<Vec3> points;
    world::visit_units(*example.make_world(), [&](const world::Placement& placement) {
        points.push_back(placement.transform.transform_point({0, -1.5, 57.25}));
    });
    REQUIRE(points.size() == 2);
    CHECK(glm::distance(points[0], Vec3(5177.25, -1101.5, -4096)) < 1e-9);
    CHECK(points[1] == Vec3(5120, -1101.5, -4038.75));
}

TEST_CASE("The console selects a level of detail by Manhattan distance") {
    const world::WorldPtr world = ExampleWorld().make_world();
    const auto pick_model = [&](sky::Style style, double distance) {
        const render::Camera camera{.pitch = -90, .east = 3000, .north = 1000, .altitude = 1500 + distance};
        std::string path;
        world::visit_visible_placements(
            *world, make_world_view(style, camera, "units"), [&](const world::Placement& placement) {
                path += placement.unit->id == 2 ? world->get_model_path(placement.reference) : "";
            });
        return path;
    };
    CHECK(pick_model(sky::Style::console, 1776) == "0005/0003/0000");
    CHECK(pick_model(sky::Style::console, 1777) == "0005/0003/0001");
    CHECK(pick_model(sky::Style::console, 3553) == "0005/0003/0002");
    CHECK(pick_model(sky::Style::console, 34823).empty());
    CHECK(pick_model(sky::Style::smooth, 3553) == "0005/0003/0000");
}

TEST_CASE("Picking names the nearest polygon's unit or tile, model and texture") {
    const world::WorldPtr world = ExampleWorld().make_world();
    const auto pick_centre = [&](double pitch, std::string_view layers) {
        return world::pick_polygon(
                   *world,
                   make_world_view(sky::Style::smooth, {.pitch = pitch, .east = 3000, .north = 1000}, layers),
                   {160, 120})
            .value_or(world::PickResult{});
    };
    const world::PickResult unit = pick_centre(-90, "all");
    CHECK(unit.name == "unit 2 (enemy aircraft)");
    CHECK(unit.unit_id == 2U);
    CHECK(unit.model_path == "0005/0003/0000");
    CHECK(unit.texture_path == "0005/0011/0000");
    CHECK(glm::distance(unit.position, Vec3(3000, -1700, 1000)) < 1e-6);
    const world::PickResult tile = pick_centre(-90, "terrain");
    CHECK(tile.name == "tile 2 at column 129, row 128");
    CHECK(tile.model_path == "0005/0002/0001");
    CHECK(pick_centre(10, "all").name.empty());
}

TEST_CASE("A missing or corrupt model costs only its cells and units") {
    ExampleWorld example;
    example.content.tiles.models[2].model = make_parse_error("corrupt");
    example.set_tile(0, 0, 511);
    example.content.script.variants[0].tables.aircraft[2].model = 200;
    const world::WorldPtr world = example.make_world();
    CHECK(world->collect_warnings() ==
          std::vector<std::string>{"skipped 7 of the map's cells, whose tiles are missing or do not parse"});
    const asset::Scene scene =
        world::build_export_scene(*world, *example.make_sky(), {128, 128, 4, 4},
                                  sky::parse_layers("terrain,units", sky::mission_layer_flags), {});
    CHECK(scene.instances.size() == 10 + 2);
    CHECK_THROWS_AS(world->copy_with_variant(1), UsageError);
}

TEST_CASE("A sunken map draws its east half again below its west half") {
    ExampleWorld example;
    mission::Mission mission = example.make_mission();
    mission.has_sunken_ground = true;
    std::vector<std::pair<std::size_t, Vec3>> tiles;
    world::visit_tiles(*example.make_world()->copy_with_mission(mission), {0, 128, 1, 1},
                       [&](const world::Placement& placement) {
                           tiles.emplace_back(placement.tile_number, placement.transform.translation);
                       });
    CHECK(tiles == decltype(tiles){{ExampleWorld::sea_tile, {1024 - 262144, 0, 1024}},
                                   {ExampleWorld::hill_tile, {1024 - 262144, 3072, 1024}}});
}

TEST_CASE("A mission whose terrain the game hides draws only its units") {
    const ExampleWorld example;
    mission::Mission mission = example.make_mission();
    mission.hides_terrain = true;
    const auto world = std::make_shared<world::World>(
        std::make_shared<mission::MissionContent>(example.content), mission, "0005");
    const sky::SkyPtr hidden = world::combine_with_sky(world, std::make_shared<sky::MissionSky>(mission));
    sky::View view = make_world_view(sky::Style::smooth, {.pitch = -14, .north = -5000});
    const io::Image image = sky::render(*hidden, view);
    CHECK(image != sky::render(*example.make_sky(), view));
    view.layers.terrain = false;
    CHECK(image == sky::render(*example.make_sky(), view));
}

TEST_CASE("Random models, scripts and fog are drawn in both styles") {
    Random random(13);
    std::size_t drawn_count = 0;
    for (int round = 0; round < 12; ++round) {
        ExampleWorld example;
        example.sky_file = mission::parse_sky_file(random.generate_bytes(mission::SkyboxFile::size));
        example.content.script = generate_script(random);
        example.content.tiles.models[2].model = generate_model(random, mission::ModelFormat::tile);
        example.content.unit_models.models[4].model =
            generate_model(random, mission::ModelFormat::lod, mission::Shading::lit);
        const world::WorldPtr world = example.make_world();
        const render::Camera camera{.heading = 30.0 * round, .pitch = -50, .altitude = 300.0 * round};
        for (const sky::Style style : {sky::Style::console, sky::Style::smooth}) {
            drawn_count +=
                count_black_pixels(sky::render(*example.make_sky(),
                                               make_world_view(style, camera, "terrain,units"))) < 320 * 240
                    ? 1
                    : 0;
        }
        io::Image map(256, 256);
        world::draw_map_markers(map, *world, {world::whole_map});
    }
    CHECK(drawn_count >= 20);
}

TEST_CASE("The map is north-up, and its transform converts both ways") {
    ExampleWorld example;
    example.set_tile(127, 132, 0);
    const world::WorldPtr world = example.make_world();
    const world::MapTransform transform =
        world::fit_map(world::find_cells_in_area({-2048, 10240, -8000, 10000}), 450);
    CHECK(transform.cells == world::CellRange{127, 124, 6, 9});
    CHECK(transform.get_image_size() == Size{300, 450});
    CHECK(transform.convert_to_pixel({0, -500, 0}) == Vec2(50, 250));
    CHECK(transform.convert_to_world({50, 250}) == Vec3(0));
    CHECK(world::find_cells_in_area({300'000, 400'000, 0, 1}) == world::CellRange{});

    io::Image map = world::render_terrain_map(*world, transform, {});
    CHECK(map.at(25, 25).a == 0);
    CHECK(map.at(25, 75).b > map.at(25, 75).g);
    CHECK(map.at(125, 225).g > map.at(125, 225).b);
    world::draw_map_markers(map, *world, transform);
    check_against_reference(map, "world/map");
}

TEST_CASE("An atlas that exceeds its limit is refused") {
    mission::Model model = ExampleWorld::make_level_tile(0);
    model.polygons[0].uvs = {{{0, 0}, {255, 0}, {0, 255}, {255, 255}}};
    for (std::uint16_t clut = 1; clut <= 512; ++clut) {
        model.polygons.push_back(model.polygons[0]);
        model.polygons.back().clut = clut;
    }
    CHECK_THROWS_AS(mission::build_meshes(std::array{mission::MeshSource{&model}}), LimitError);
}

} // namespace ac3::test
