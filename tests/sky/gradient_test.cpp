#include "sky/example.hpp"
#include "sky/gradient.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::sky;
using test::ExampleMission;

namespace {

struct ExampleCase {
    render::Camera camera;
    /// The screen y of each line without roll.
    std::vector<double> line_rows;
    std::array<Colour, 4> line_colours;
    /// At (160, 40), (160, 200) and (300, 120).
    std::array<io::Rgba, 3> pixels;
    /// Relative to the screen centre.
    std::optional<Vec2> sun;
};

/// The worked example of docs/sky.md.
const std::array<ExampleCase, 3> example_cases{{
    {{.heading = 90, .altitude = 1200},
     {-37.18, 62.19, 102.66, 120.00, 137.79},
     {{{35, 59, 131}, {156, 153, 182}, {240, 164, 100}, {200, 176, 160}}},
     {{{128, 132, 170}, {56, 64, 48}, {200, 176, 160}}},
     Vec2(138.89, -65.04)},
    {{.heading = -90, .pitch = 11.25, .roll = 22.5, .altitude = 1200},
     {31.09, 121.02, 161.06, 178.88, 197.60},
     {{{35, 59, 131}, {99, 118, 177}, {166, 147, 163}, {200, 176, 160}}},
     {{{45, 68, 138}, {200, 176, 160}, {189, 167, 160}}},
     std::nullopt},
    {{.heading = mission::to_degrees(1310), .pitch = -22.5, .altitude = 40000},
     {18.04, 115.56, 157.97, 284.95},
     {{{5, 8, 103}, {168, 160, 184}, {255, 168, 88}, {200, 176, 160}}},
     {{{41, 42, 121}, {236, 170, 111}, {177, 160, 173}}},
     Vec2(0, -197.78)},
}};

constexpr std::array<std::array<int, 2>, 3> sample_points{{{160, 40}, {160, 200}, {300, 120}}};

View make_gradient_view(const render::Camera& camera) {
    View view = test::make_example_view(Style::smooth, "gradient");
    view.camera = camera;
    return view;
}

io::Rgba render_centre_pixel(const ExampleMission& mission, const render::Camera& camera) {
    View view = make_gradient_view(camera);
    view.width = view.height = 1;
    view.camera.fov = 1;
    return sky::render(mission.make_sky(), view).at(0, 0);
}

} // namespace

TEST_CASE("Gradient line positions match the documented example") {
    const ExampleCase& expected = example_cases[GENERATE(0, 1, 2)];
    const MissionSkyData data = ExampleMission().make_sky_data();
    const FrameContext context(data, make_gradient_view(expected.camera));
    const Gradient gradient = compute_gradient(context, expected.camera.heading);

    REQUIRE(gradient.lines.size() == expected.line_rows.size());
    for (std::size_t i = 0; i < expected.line_rows.size(); ++i) {
        CAPTURE(i);
        CHECK(120 + compute_screen_distance(gradient.lines[i], glm::radians(expected.camera.pitch)) ==
              Approx(expected.line_rows[i]).margin(0.006));
        CHECK(gradient.bands[i].bottom == expected.line_colours[std::min<std::size_t>(i, 3)]);
    }
    const std::optional<Vec2> sun =
        context.projector.get_projection().project(context.rotate_to_sun({0, 0, 1}));
    CHECK(sun.has_value() == expected.sun.has_value());
    CHECK(glm::distance(sun.value_or(Vec2{}), expected.sun.value_or(Vec2{})) < 0.01);
}

TEST_CASE("Pixel colours match the documented example") {
    const ExampleCase& expected = example_cases[GENERATE(0, 1, 2)];
    const MissionSky sky = ExampleMission().make_sky();
    // The example samples at integer coordinates, and Style::smooth at pixel centres (+0.5).
    render::DrawList list = build_draw_list(sky, make_gradient_view(expected.camera));
    for (render::ScreenVertex& vertex : list.vertices) {
        vertex.x += 0.5F;
        vertex.y += 0.5F;
    }
    const io::Image smooth = render::draw_smooth(list);
    for (std::size_t i = 0; i < sample_points.size(); ++i) {
        const auto [x, y] = sample_points[i];
        CAPTURE(x, y);
        CHECK(test::compute_max_difference(smooth.at(x, y), expected.pixels[i]) <= 1);
    }
}

TEST_CASE("The noise table starts with the sequence for seed 1") {
    CHECK(static_cast<std::uint32_t>(get_noise_word(0)) == 0xD87F41C6);
    CHECK(static_cast<std::uint32_t>(get_noise_word(1)) == 0xA61E86B5);
    CHECK(static_cast<std::uint32_t>(get_noise_word(2)) == 0xF5433F54);
    CHECK(get_noise_word(0) < 0);
    CHECK(get_noise_word(-1) == 0);
}

TEST_CASE("The zenith fades to black at high altitude") {
    const auto render_zenith = [](double altitude) {
        return render_centre_pixel({}, {.pitch = 90, .altitude = altitude});
    };
    CHECK(render_zenith(33000) == io::Rgba{35, 59, 131});
    CHECK(render_zenith(41192) == io::Rgba{0, 0, 99});
    CHECK(render_zenith(41192 + 16384) == io::Rgba{0, 0, 49});
    CHECK(render_zenith(73960) == io::Rgba{0, 0, 0});
}

TEST_CASE("With unsorted gradient lines, the first matching band is drawn") {
    ExampleMission mission;
    mission.sky.zenith_y = 2000;
    // Line 0 now lies 6.1 degrees below the horizontal, under lines 1 to 3 but above line 4.
    CHECK(render_centre_pixel(mission, {.pitch = -5}) == io::Rgba{35, 59, 131});
    CHECK(render_centre_pixel(mission, {.pitch = -7.3}) == io::Rgba{200, 176, 160});
    CHECK(render_centre_pixel(mission, {.pitch = -10}) == io::Rgba{56, 64, 48});
}

TEST_CASE("A sunken horizon interpolates from the horizon to a lower ground line") {
    ExampleMission mission;
    mission.has_sunken_horizon = true;
    const MissionSkyData data = mission.make_sky_data();
    const Gradient gradient = compute_gradient(FrameContext(data, make_gradient_view({})), 0);
    REQUIRE(gradient.lines.size() == 5);
    CHECK_FALSE(gradient.bands[4].is_flat);
    CHECK(gradient.lines[4].compute_dip() ==
          Approx(std::atan2(3000 + 12288, std::sqrt(26624.0 * 26624 - 3000 * 3000))));
    CHECK(gradient.bands[4].bottom == Colour(56, 64, 48));
}

TEST_CASE("With terrain, the ground line depends on the ground fill flag and on screen glare") {
    ExampleMission mission;
    mission.sky.flags = 1;
    const MissionSkyData data = mission.make_sky_data();
    const auto compute_ground_distance = [&](bool has_terrain, bool has_glare) {
        const FrameContext context(data, make_gradient_view({.altitude = 0}), ProjectionMode::single_frustum,
                                   {has_terrain});
        return 4 * compute_gradient(context, 0, {.forces_ground_fill = has_glare}).lines.at(4).z;
    };
    CHECK(compute_ground_distance(true, false) == 26624);
    CHECK(compute_ground_distance(true, true) == 20000);
    CHECK(compute_ground_distance(false, false) == 20000);
}

TEST_CASE("flare_mode selects whether glare brightens the gradient or the whole screen") {
    ExampleMission mission;
    View view = test::make_example_view(Style::smooth, "gradient,flare");
    view.camera.pitch = 11.25;
    const auto render_corner_pixels = [&](std::uint8_t mode) {
        mission.sky.flare_mode = mode;
        const io::Image image = sky::render(mission.make_sky(), view);
        return std::pair(image.at(0, 0), image.at(0, 239));
    };
    CHECK(render_corner_pixels(0) == std::pair(io::Rgba{35, 59, 131}, io::Rgba{56, 64, 48}));
    CHECK(render_corner_pixels(1) == std::pair(io::Rgba{115, 139, 211}, io::Rgba{136, 144, 128}));
    CHECK(render_corner_pixels(2) == std::pair(io::Rgba{126, 150, 222}, io::Rgba{56, 64, 48}));
}

TEST_CASE("The dome has the article's colours at its five rings") {
    const MissionSky sky = ExampleMission().make_sky();
    const auto render_dome_pixel = [&](double from_sun, double from_zenith) {
        const render::Camera camera{sky.get_sun_direction().value_or(render::Direction{}).heading + from_sun,
                                    90 - from_zenith,
                                    0,
                                    0,
                                    0,
                                    3000,
                                    1};
        return sky::render(sky, {camera, Style::dome, 1, 1, 0, parse_layers("gradient")}).at(0, 0);
    };
    CHECK(render_dome_pixel(180, 0) == io::Rgba{32, 56, 128});
    CHECK(render_dome_pixel(180, 60) == io::Rgba{88, 112, 176});
    CHECK(render_dome_pixel(180, 80) == io::Rgba{168, 160, 184});
    CHECK(render_dome_pixel(0, 80) == io::Rgba{255, 168, 88});
    CHECK(render_dome_pixel(180, 100) == io::Rgba{200, 176, 160});
    CHECK(render_dome_pixel(180, 180) == io::Rgba{56, 64, 48});
}
