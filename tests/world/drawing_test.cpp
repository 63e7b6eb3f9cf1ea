#include "support/images.hpp"
#include "world/example_world.hpp"

#include "world/console_pass.hpp"
#include "world/meshes.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

using sky::Style;

constexpr render::Camera island_camera{.heading = 10, .pitch = -14, .east = 3000, .north = -5000};
constexpr render::Camera unit_camera{
    .heading = 8, .pitch = -25, .east = 3100, .north = 100, .altitude = 2050};

/// Looks straight down on the centre of a cell.
render::Camera make_overhead_camera(int column, int row, double altitude) {
    const Vec3 centre = mission::TileMap::get_cell_centre(column, row);
    return {.pitch = -90, .east = centre.x, .north = centre.z, .altitude = altitude};
}

io::Image render_example(const ExampleWorld& example, Style style, const render::Camera& camera,
                         std::string_view layers = "all") {
    return sky::render(*example.make_sky(), make_world_view(style, camera, layers));
}

void enable_reflection(ExampleWorld& example) {
    example.sky_file.reflection = {250, 220, 160};
    example.sky_file.sun_visible = 1;
    example.sky_file.sun_elevation = 128;
}

} // namespace

TEST_CASE("Fog, lighting and each primitive type match their reference images") {
    const Style style = GENERATE(Style::console, Style::smooth);
    const auto check_view = [&](const std::string& name, const ExampleWorld& example,
                                const render::Camera& camera, std::string_view layers) {
        check_against_reference(render_example(example, style, camera, layers),
                                "world/" + name + (style == Style::console ? ".console" : ".smooth"));
    };
    ExampleWorld example;
    check_view("fog", example, island_camera, "all");
    check_view("tiles-and-object", example,
               {.heading = -20, .pitch = -30, .roll = 15, .east = 3300, .north = -900, .altitude = 1100},
               "terrain,units");
    check_view("prelit-and-lit", example, unit_camera, "units");
    enable_reflection(example);
    check_view("reflection", example, {.pitch = -14, .east = 0, .north = -5000}, "all");
}

TEST_CASE("The sun's reflection appears on water only") {
    const Style style = GENERATE(Style::console, Style::smooth);
    const auto measure_reflection = [&](std::uint16_t tile, std::string_view layers) {
        ExampleWorld example;
        std::ranges::fill(example.content.map.cells, tile);
        enable_reflection(example);
        const io::Image with_reflection = render_example(example, style, {.pitch = -14}, layers);
        example.sky_file.reflection = {};
        return compute_mean_difference(with_reflection,
                                       render_example(example, style, {.pitch = -14}, layers));
    };
    CHECK(measure_reflection(ExampleWorld::sea_tile, "all") > 2);
    CHECK(measure_reflection(ExampleWorld::field_tile, "all") == 0);
    // Without terrain, the ground band counts as water.
    CHECK(measure_reflection(ExampleWorld::field_tile, "gradient,sun") > 2);
    CHECK(measure_reflection(0, "all") > 2);
}

TEST_CASE("Filtering samples nothing outside a polygon's UV rectangle") {
    const Style style = GENERATE(Style::console, Style::smooth);
    ExampleWorld example;
    example.sky_file.fog_start = 0;
    std::ranges::fill(example.content.map.cells, ExampleWorld::field_tile);
    for (const render::Camera& camera :
         {render::Camera{.pitch = -90, .altitude = 300}, render::Camera{33, -35, 10, 70, 900, 700}}) {
        // Land is green, and the border around its texture is magenta. A gap would be black.
        CHECK(std::ranges::all_of(render_example(example, style, camera, "terrain").pixels,
                                  [](io::Rgba pixel) { return pixel.g > pixel.r + 50; }));
    }
}

TEST_CASE("Terrain in full fog has the horizon's colour, whatever its baked light") {
    const Style style = GENERATE(Style::console, Style::smooth);
    const io::Image image = render_example({}, style, make_overhead_camera(128, 128, 28500), "terrain");
    ExampleWorld near_fog;
    near_fog.sky_file.fog_start = 1000;
    near_fog.sky_file.fog_end = 2000;
    const io::Image hill = render_example(near_fog, style, make_overhead_camera(128, 128, 3500), "terrain");
    // The console's 5 bits for each channel, its dithering and its tint of 131 shift the colour.
    const double tolerance = style == Style::console ? 9 : 0.5;
    CHECK(compute_mean_difference(image, io::Image(320, 240, {200, 176, 160})) < tolerance);
    CHECK(compute_mean_difference(hill, io::Image(320, 240, {200, 176, 160})) < tolerance);
}

TEST_CASE("The draw distance extends terrain and fog, and the map's edge repeats") {
    const sky::SkyPtr sky = ExampleWorld().make_sky();
    sky::View view =
        make_world_view(Style::smooth, {.pitch = -90, .east = 900'000, .altitude = 40'000}, "terrain");
    CHECK(count_black_pixels(sky::render(*sky, view)) == 320 * 240);
    view.draw_distance = 200'000;
    CHECK(std::ranges::all_of(sky::render(*sky, view).pixels,
                              [](io::Rgba pixel) { return pixel.b > pixel.r + 100; }));
}

TEST_CASE("The console sorts polygons from far to near within the game's distances") {
    const world::WorldPtr world = ExampleWorld().make_world();
    const auto pass = world::build_console_pass(*world, make_world_view(Style::console, island_camera));
    REQUIRE(pass->primitives.size() > 200);
    CHECK(std::ranges::is_sorted(pass->primitives, std::greater(), &render::ConsolePass::Primitive::depth));
    const auto count_triangles = [&](double altitude) {
        return world::build_console_pass(
                   *world, make_world_view(Style::console, make_overhead_camera(9, 9, altitude)))
            ->primitives.size();
    };
    CHECK(count_triangles(120) == 0);
    CHECK(count_triangles(122) > 0);
    CHECK(count_triangles(28671) > 0);
    CHECK(count_triangles(28673) == 0);
}

TEST_CASE("At equal depth, the Gouraud list covers the flat list and an earlier polygon covers a later one") {
    const Style style = GENERATE(Style::console, Style::smooth);
    ExampleWorld example;
    mission::Model tile = ExampleWorld::make_level_tile(ExampleWorld::land_clut);
    tile.polygons.resize(3, tile.polygons[0]);
    tile.polygons[0].colours.fill({255, 0, 0});
    tile.polygons[1].colours.fill({0, 255, 0});
    tile.polygons[2].colours.fill({0, 0, 255});
    tile.polygons[1].is_gouraud = tile.polygons[2].is_gouraud = true;
    example.content.tiles = ExampleWorld::make_table({tile});
    const io::Rgba pixel =
        render_example(example, style, make_overhead_camera(9, 9, 3000), "terrain").at(150, 100);
    CHECK(pixel.g > 200);
    CHECK(pixel.r + pixel.b == 0);
}

TEST_CASE("A semi-transparent polygon blends its STP texels in the page's mode") {
    const Style style = GENERATE(Style::console, Style::smooth);
    const auto [mode, expected] =
        GENERATE(std::pair(0, 96), std::pair(1, 192), std::pair(2, 64), std::pair(3, 144));
    ExampleWorld example;
    mission::Model overlay = ExampleWorld::make_level_tile(ExampleWorld::sea_clut);
    overlay.format = mission::ModelFormat::object;
    overlay.polygons[0].is_semi_transparent = true;
    overlay.polygons[0].page |= mode << 5;
    example.content.objects = ExampleWorld::make_table({overlay});
    example.content.script.variants[0].tables.ground_objects[0].position[1] = -2000 * 4096;
    std::ranges::fill(example.content.map.cells, ExampleWorld::field_tile);
    mission::Mission mission = example.make_mission();
    const auto vram = std::make_shared<psx::Vram>(*mission.vram);
    for (int index = 0; index < 16; ++index) {
        vram->at(320 + index, 256) = psx::Colour15::make_from_channels(16, 16, 16);
        vram->at(320 + index, 257) = psx::Colour15::make_from_channels(8, 8, 8, true);
    }
    mission.vram = vram;
    const sky::SkyPtr sky = world::combine_with_sky(example.make_world()->copy_with_mission(mission),
                                                    std::make_shared<sky::MissionSky>(mission));
    const io::Image image = sky::render(
        *sky, make_world_view(style, {.pitch = -90, .east = 3000, .north = 1000, .altitude = 5000},
                              "terrain,units"));
    CHECK(image.at(90, 50).g == Approx(expected).margin(12));
}

TEST_CASE("Palette animation changes only the polygons that use the entry") {
    const Style style = GENERATE(Style::console, Style::smooth);
    ExampleWorld example;
    example.sky_file.slot_count = 1;
    example.sky_file.slots[0] = {.index = 16 + 1, .speed = 8, .colour = {255, 255, 255}};
    const sky::SkyPtr sky = example.make_sky();
    const auto measure_change = [&](int column, double time) {
        sky::View view = make_world_view(style, make_overhead_camera(column, 129, 1500), "terrain");
        const io::Image first = sky::render(*sky, view);
        view.time = time;
        return compute_mean_difference(first, sky::render(*sky, view));
    };
    CHECK(measure_change(9, 16.5 / 30) > 10);
    CHECK(measure_change(9, 64.5 / 30) == 0);
    CHECK(measure_change(129, 16.5 / 30) == 0);
}

TEST_CASE("Terrain hides a cloud that is behind it, and not one that is in front") {
    const Style style = GENERATE(Style::console, Style::smooth);
    const auto get_cloud_brightness = [&](float depth) {
        render::DrawList list = sky::build_draw_list(
            *ExampleWorld().make_sky(), make_world_view(style, make_overhead_camera(9, 9, 3000), "terrain"));
        if (style == Style::console) {
            const auto pass = std::make_shared<render::ConsolePass>();
            pass->primitives.push_back({.depth = depth,
                                        .state = {.transparency = psx::Transparency::add},
                                        .vertices = {{{0, 0, {200, 0, 0}}, {99, 0}, {0, 99}}}});
            // It replaces the sky's own pass of this stage, which follows the terrain's.
            std::ranges::find(list.batches, render::Stage::scene, &render::Batch::stage)[1].console_pass =
                pass;
            return render::rasterise_with_psx_gpu(list).at(9, 9).r;
        }
        list.stage = render::Stage::scene;
        list.add_polygon(
            {.blend = asset::BlendMode::add},
            std::array<render::ScreenVertex, 3>{
                {{0, 0, depth, 0, 0, 200}, {99, 0, depth, 0, 0, 200}, {0, 99, depth, 0, 0, 200}}});
        return render::draw_smooth(list).at(9, 9).r;
    };
    CHECK(get_cloud_brightness(2900) > 200);
    CHECK(get_cloud_brightness(3100) < 100);
}

TEST_CASE(
    "An edit of the fog or the lights keeps the meshes and textures, and a texture edit keeps the meshes") {
    ExampleWorld example;
    mission::Mission mission = example.make_mission();
    const world::WorldPtr original = example.make_world()->copy_with_mission(mission);
    const auto sky = std::make_shared<sky::MissionSky>(mission);
    const auto render_units = [&](const world::WorldPtr& world) {
        return sky::render(*world::combine_with_sky(world, sky),
                           make_world_view(Style::smooth, unit_camera, "units"));
    };
    example.sky_file.ambient_light = {200, 0, 0};
    mission.files.sky = mission::write_sky_file(example.sky_file);
    const world::WorldPtr relit = original->copy_with_mission(mission);
    CHECK(&relit->get_textures() == &original->get_textures());
    CHECK(compute_mean_difference(render_units(relit), render_units(original)) > 1);

    mission.vram = std::make_shared<psx::Vram>();
    const world::WorldPtr blank = relit->copy_with_mission(mission);
    CHECK(&blank->get_meshes() == &original->get_meshes());
    CHECK(count_black_pixels(render_units(blank)) == 320 * 240);
}

} // namespace ac3::test
