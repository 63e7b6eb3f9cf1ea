#include "sky/example.hpp"
#include "support/random.hpp"

#include "sky/export.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/render/quad_list.hpp>

#include <catch2/catch.hpp>

#include <cmath>

using namespace ac3;
using namespace ac3::sky;
using Catch::Contains;
using test::ExampleMission;

namespace {

std::vector<render::Quad> find_quads_by_name(const render::QuadList& scene, std::string_view name) {
    std::vector<render::Quad> quads;
    for (const render::QuadBatch& mesh : scene.batches) {
        if (mesh.name == name) {
            quads.insert(quads.end(), mesh.quads.begin(), mesh.quads.end());
        }
    }
    return quads;
}

std::string join_warnings(const Sky& sky, const View& view = {}) {
    std::string text;
    for (const std::string& warning : sky.collect_warnings(view)) {
        text += warning + '\n';
    }
    return text;
}

bool is_valid_vertex(const render::ScreenVertex& vertex) {
    const auto is_in_range = [](float value, float maximum) {
        return value > -0.01F && value < maximum + 0.01F;
    };
    return std::isfinite(vertex.x) && std::isfinite(vertex.y) && vertex.depth > 0 &&
           is_in_range(vertex.u, 1) && is_in_range(vertex.v, 1) && is_in_range(vertex.r, 255) &&
           is_in_range(vertex.g, 255) && is_in_range(vertex.b, 255);
}

} // namespace

TEST_CASE("The sky covers every pixel for any camera orientation and altitude") {
    ExampleMission mission;
    const std::array<std::array<mission::Height, 3>, 4> heights{
        {{-18000, -7000, -2400}, {0, 0, 0}, {9000, 20000, 32767}, {-100, -32768, 5000}}};
    const auto [zenith, upper, lower] = heights[GENERATE(0, 1, 2, 3)];
    mission.sky.zenith_y = zenith;
    mission.sky.upper_y = upper;
    mission.sky.lower_y = lower;
    const MissionSky sky = mission.make_sky();
    for (const double pitch : {-90.0, -89.5, 0.0, 33.0, 90.0, 180.0}) {
        for (const auto& [roll, altitude] : {std::pair(0, 0), {180, 3000}, {37, 60000}, {90, -500}}) {
            for (const Style style : {Style::console, Style::smooth, Style::dome}) {
                const render::Camera camera{115, pitch, 1.0 * roll, 0, 0, 1.0 * altitude};
                CAPTURE(pitch, roll, altitude, style);
                CHECK(test::count_black_pixels(sky::render(sky, {camera, style, 97, 55})) == 0);
            }
        }
    }
}

TEST_CASE("At altitude 80,000 the zenith is black and the nadir has the horizon colour") {
    const MissionSky sky = ExampleMission().make_sky();
    const auto render_at_pitch = [&](double pitch) {
        return sky::render(
            sky, {{.pitch = pitch, .altitude = 80000}, Style::smooth, 9, 9, 0, parse_layers("gradient")});
    };
    CHECK(render_at_pitch(90) == io::Image(9, 9));
    CHECK(render_at_pitch(-90).at(4, 4) == io::Rgba{200, 176, 160});
}

TEST_CASE("A pitch beyond 90 degrees equals the opposite heading with a roll of 180 degrees") {
    const MissionSky sky = ExampleMission().make_sky();
    const io::Image looped = sky::render(sky, {{-65, 170, 0}, Style::smooth, 160, 90});
    CHECK(test::compute_mean_difference(looped, sky::render(sky, {{115, 10, 180}, Style::smooth, 160, 90})) <
          0.01);
}

TEST_CASE("Random files, textures and cameras give valid vertices and opaque images") {
    test::Random random(7);
    const auto generate_in_range = [&](double minimum, double maximum) {
        return std::lerp(minimum, maximum, static_cast<double>(random.generate_below(1001)) / 1000);
    };
    auto vram = std::make_shared<psx::Vram>();
    for (int i = 0; i < 320 * 256; ++i) {
        vram->at(352 + i % 320, 256 + i / 320).word = random.generate_below(65536);
    }
    const MissionSky base_sky(mission::Mission{.files = ExampleMission().make_files(), .vram = vram});
    for (int iteration = 0; iteration < 126; ++iteration) {
        mission::SkyboxFile file = mission::parse_sky_file(random.generate_bytes(mission::SkyboxFile::size));
        file.effect = random.generate_below(7);
        file.flags = iteration % 2 == 0 ? 0x701 : file.flags;
        const MissionSky sky =
            base_sky.copy_with_files({mission::write_sky_file(file), random.generate_bytes(40)});
        const double max_magnitude = iteration % 5 == 0 ? max_coordinate : 20000;
        View view{{default_view(sky).camera.heading + generate_in_range(-60, 60),
                   generate_in_range(-180, 180), generate_in_range(-180, 180),
                   generate_in_range(-max_magnitude, max_magnitude),
                   generate_in_range(-max_magnitude, max_magnitude),
                   generate_in_range(iteration % 4 == 0 ? -max_magnitude : 0, max_magnitude)},
                  static_cast<Style>(iteration % 3),
                  1 + static_cast<int>(random.generate_below(96)),
                  1 + static_cast<int>(random.generate_below(96)),
                  generate_in_range(-max_magnitude, max_magnitude)};
        view.camera.fov = iteration % 7 < 3
                              ? std::optional(std::array{min_fov, 100.0, max_fov}[iteration % 7])
                              : std::nullopt;
        view.foreground = iteration % 8 == 0;
        view.motion = {generate_in_range(-max_magnitude, max_magnitude), generate_in_range(-90, 90)};
        view.video_standard = static_cast<render::VideoStandard>(iteration / 3 % 2);

        CAPTURE(iteration);
        const render::DrawList list = build_draw_list(sky, view);
        CHECK(std::ranges::all_of(list.vertices, is_valid_vertex));
        CHECK(list.vertices.size() < 400'000);
        const io::Image image = sky::render(sky, view);
        CHECK(std::ranges::all_of(image.pixels, [](io::Rgba pixel) { return pixel.a == 255; }));
        if (iteration % 40 < 2) {
            CHECK(render_equirect(sky, view, 32, {}).height == 16);
            CHECK(as_text(export_gltf(sky, view, 64, {})).starts_with("glTF"));
        }
    }
}

TEST_CASE("The rendered image is independent of the thread count") {
    const MissionSky sky = ExampleMission().make_sky();
    const io::Image multithreaded = sky::render(sky, test::make_example_view());
    const ThreadLimit single_thread(1);
    CHECK(sky::render(sky, test::make_example_view()) == multithreaded);
}

TEST_CASE("A cloud's position is derived from its noise word, its layer and the camera") {
    ExampleMission mission;
    mission.clouds.layers = {{{-6000, 1, 8}, {}}};
    const render::QuadList scene = mission.make_sky().build_geometry({{.east = 800, .north = -1600}});
    const std::vector<render::Quad> clouds = find_quads_by_name(scene, "clouds");
    REQUIRE(clouds.size() == 1);
    // Word 0 is 0xD87F41C6, and layer 0 has a parallax factor of 5/8.
    const Vec3 origin(0x41C6 - 500 - 16384, -1500, 0x587F + 1000 - 16384);
    CHECK(clouds[0][0].position == origin);
    CHECK(clouds[0][3].position == origin + Vec3(1381, 0, -634));
    CHECK(clouds[0][0].colour == Colour(128, 128, 128));
}

TEST_CASE("The cloud ring is brighter at low altitude and culled at high altitude") {
    const MissionSky sky = ExampleMission().make_sky();
    const auto get_ring_quads = [&](double altitude) {
        return find_quads_by_name(sky.build_geometry({{.altitude = altitude}}), "ring");
    };
    REQUIRE(get_ring_quads(3000).size() == 32);
    CHECK(get_ring_quads(3000)[0][0].position == Vec3(0, -4000 - 3072, 65536) / 4.0);
    CHECK(get_ring_quads(3000)[0][0].colour == Colour(159, 159, 159));
    CHECK(get_ring_quads(43767).size() == 32);
    CHECK(get_ring_quads(43768).empty());
}

TEST_CASE("The parallax factor scales the sky camera's displacement") {
    const MissionSky sky = ExampleMission().make_sky();
    const auto render_with_parallax = [&](double north, double altitude, double parallax) {
        View view = test::make_example_view();
        view.camera.north = north;
        view.camera.altitude = altitude;
        view.parallax = parallax;
        return sky::render(sky, view);
    };
    CHECK(render_with_parallax(4000, 5000, 0) == render_with_parallax(0, 3000, 1));
    CHECK(render_with_parallax(4000, 5000, 0.5) == render_with_parallax(2000, 4000, 1));
    CHECK(render_with_parallax(4000, 3000, 1) != render_with_parallax(0, 3000, 1));
}

TEST_CASE("stored_sky draws the standard sky in every other mode") {
    ExampleMission mission;
    View view = test::make_example_view();
    const io::Image standard_sky = sky::render(mission.make_sky(), view);
    mission.set_mode(GENERATE(0, 2, 3, 4));
    CHECK(sky::render(mission.make_sky(), view) != standard_sky);
    view.stored_sky = true;
    CHECK(sky::render(mission.make_sky(), view) == standard_sky);
}

TEST_CASE("copy_with_files matches a reloaded mission and shares its textures") {
    ExampleMission mission;
    const MissionSky before = mission.make_sky();
    mission.sky.zenith = {200, 0, 0};
    const MissionSky after = before.copy_with_files(mission.make_files());
    const View view = test::make_example_view();
    CHECK(sky::render(after, view) == sky::render(mission.make_sky(), view));
    CHECK(sky::render(after, view) != sky::render(before, view));
    CHECK(build_draw_list(after, view).batches.back().material ==
          build_draw_list(before, view).batches.back().material);
}

TEST_CASE("Opaque texels of a subtractive texture replace the destination") {
    ExampleMission mission;
    auto vram = std::make_shared<psx::Vram>(*mission.vram);
    for (int entry = 10; entry < 16; ++entry) {
        vram->at(352 + entry, 315) = psx::Colour15::make_from_channels(0, 31, 0);
    }
    mission.vram = vram;
    mission.clouds.ring_subtract = 1;
    const io::Image image =
        sky::render(mission.make_sky(),
                    test::make_example_view(GENERATE(Style::console, Style::smooth), "gradient,clouds"));
    CHECK(std::ranges::count(image.pixels, io::Rgba{0, 255, 0}) > 200);
}

TEST_CASE("Warnings report missing data and fallbacks") {
    ExampleMission mission;
    CHECK(join_warnings(mission.make_sky()).empty());

    const MissionSky standalone_sky(
        mission::Mission{.files = {mission.make_files().sky}, .vram = std::make_shared<psx::Vram>()});
    CHECK_THAT(join_warnings(standalone_sky),
               Contains("cloud file is missing") &&
                   Contains("missing for the sun, the cloud ring, the cloud layers") &&
                   Contains("Soft discs"));
    CHECK(join_warnings(standalone_sky, {.layers = parse_layers("gradient")}).empty());

    mission.set_mode(GENERATE(0, 5, 6, 7));
    CHECK_THAT(join_warnings(mission.make_sky()), Contains("no background"));
    CHECK(sky::render(mission.make_sky(), test::make_example_view(Style::smooth, "gradient")) ==
          io::Image(320, 240));
}

TEST_CASE("The foreground is lit and fogged by the mission, and covers the sky") {
    ExampleMission mission;
    mission.sky.sun_light = {};
    mission.sky.ambient_light = {256, 128, 0};
    View view = test::make_example_view();
    view.foreground = true;
    // Directly above a block.
    view.camera = {.pitch = -90, .east = 1.5 * 2048, .north = 4.5 * 2048, .altitude = 5000};
    CHECK(sky::render(mission.make_sky(), view).at(160, 120) == io::Rgba{176, 88, 0});
    view.camera.altitude = 2400 + 20000;
    CHECK(test::compute_max_difference(sky::render(mission.make_sky(), view).at(160, 120), {193, 150, 113}) <=
          1);
}
