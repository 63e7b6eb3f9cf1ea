#include "sky/example.hpp"

#include "sky/filter.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::sky;
using test::check_against_reference;
using test::ExampleMission;

namespace {

struct ReferenceCase {
    std::string name;
    std::string_view layers;
    void (*configure)(ExampleMission& mission, View& view);
};

const std::vector<ReferenceCase> reference_cases{
    {"gradient", "gradient",
     [](auto&, View& view) { view.camera = {.heading = 20, .pitch = 8, .roll = 25}; }},
    {"high", "gradient,stars", [](auto&, View& view) { view.camera = {.pitch = -10, .altitude = 50000}; }},
    {"sunken-ground", "gradient",
     [](auto& mission, View& view) {
         mission.has_sunken_horizon = true;
         view.camera.pitch = -15;
     }},
    {"stars", "stars", [](auto&, View& view) { view.camera.pitch = 15; }},
    {"sun", "sun",
     [](auto&, View& view) {
         view.camera.heading += 5;
         view.camera.roll = 10;
     }},
    {"sun-magnified", "sun",
     [](auto&, View& view) {
         view.camera.pitch = 10;
         view.camera.fov = 24;
     }},
    {"flare", "flare",
     [](auto& mission, View& view) {
         mission.sky.flare_mode = 1;
         view.camera.heading += 10;
     }},
    {"flare-stand-in", "gradient,flare",
     [](auto& mission, View& view) {
         mission.vram = std::make_shared<psx::Vram>();
         view.camera.heading += 10;
     }},
    {"ring", "clouds", [](auto& mission, View&) { mission.sky.layers_on = 0; }},
    {"tall-ring-subtracted", "gradient,clouds",
     [](auto& mission, View&) {
         mission.sky.layers_on = 0;
         mission.clouds.ring_flags = mission.clouds.ring_subtract = 1;
     }},
    {"layers-below-and-above", "clouds",
     [](auto& mission, View& view) {
         mission.sky.flags = 1;
         view.camera.altitude = 8500;
     }},
    {"layers-subtracted", "gradient,clouds",
     [](auto& mission, View& view) {
         mission.clouds.layer_subtract = 1;
         view.camera.pitch = 15;
     }},
    {"sprite-field", "clouds",
     [](auto& mission, View& view) {
         mission.sky = {.flags = 1, .effect = 5};
         view.camera.pitch = -20;
     }},
    {"underground", "gradient",
     [](auto& mission, View& view) {
         mission.set_mode(2);
         mission.use_opaque_tile();
         view.camera.altitude = 1200;
         view.camera.pitch = 10;
     }},
    {"ceiling-edge", "gradient",
     [](auto& mission, View& view) {
         mission.set_mode(2);
         mission.use_opaque_tile();
         view.camera = {.heading = 60, .roll = -10, .east = 15000, .north = 60000, .altitude = 2000};
     }},
    {"rain", "effects",
     [](auto& mission, View& view) {
         mission.sky.effect = 2;
         view.motion.speed = 900;
     }},
    {"snow", "effects",
     [](auto& mission, View& view) {
         mission.sky.effect = 3;
         view.time = 1;
     }},
    {"speed-streaks", "effects",
     [](auto& mission, View& view) {
         mission.sky.effect = 1;
         view.motion.speed = 2000;
     }},
    {"glowing-streaks", "effects",
     [](auto& mission, View& view) {
         mission.sky.effect = 4;
         mission.ground_altitude = 9000;
         view.motion.speed = 3000;
     }},
    {"reflection", "gradient,sun,clouds",
     [](auto& mission, View& view) {
         mission.clouds.layers[0].y = -500;
         view.camera.pitch = -18;
         view.camera.east = 1000;
         view.camera.north = 2200;
         view.time = 0.5;
     }},
    {"pal", "all",
     [](auto&, View& view) {
         view.video_standard = render::VideoStandard::pal;
         view.camera.roll = 20;
     }},
    {"space", "gradient,stars",
     [](auto& mission, View& view) {
         mission.set_mode(3);
         view.camera.pitch = -26;
     }},
    {"electrosphere", "gradient",
     [](auto& mission, View& view) {
         mission.set_mode(4);
         mission.use_opaque_tile();
         view.time = 0.1;
     }},
    {"foreground", "gradient",
     [](auto&, View& view) {
         view.foreground = true;
         view.camera = {.heading = 20, .pitch = -14};
     }},
    {"everything", "all", [](auto&, View& view) { view.camera.heading += 14; }},
};

View make_reference_view(Style style, std::string_view layers) {
    View view = test::make_example_view(style, layers);
    view.width = 256;
    view.height = 144;
    return view;
}

} // namespace

TEST_CASE("Each mode and layer matches its reference image") {
    const Style style = GENERATE(Style::console, Style::smooth);
    for (const ReferenceCase& reference : reference_cases) {
        ExampleMission mission;
        View view = make_reference_view(style, reference.layers);
        reference.configure(mission, view);
        check_against_reference(sky::render(mission.make_sky(), view),
                                "sky/" + reference.name + (style == Style::console ? ".console" : ".smooth"));
    }
}

TEST_CASE("The dome matches its reference image") {
    check_against_reference(sky::render(ExampleMission().make_sky(), make_reference_view(Style::dome, "all")),
                            "sky/dome");
}

TEST_CASE("The smooth style matches the console style except for dithering and filtering") {
    constexpr int quantisation_step = 8;
    for (const ReferenceCase& reference : reference_cases) {
        ExampleMission mission;
        View view = test::make_example_view(Style::smooth, reference.layers);
        reference.configure(mission, view);
        const MissionSky sky = mission.make_sky();
        view.video_standard = render::VideoStandard::ntsc;
        // Draw lists omit the feedback, which would accumulate the console's truncation.
        io::Image smooth = render::draw_smooth(build_draw_list(sky, view));
        view.style = Style::console;
        io::Image console = render::rasterise_with_psx_gpu(build_draw_list(sky, view));
        // Affine mapping displaces the texels of the ceiling and the tunnel, so compare blocks of 32 pixels.
        while (mission.sky.get_mode() != mission::SkyMode::sky && smooth.width > 10) {
            smooth = downsample_by_two(smooth);
            console = downsample_by_two(console);
        }
        CAPTURE(reference.name);
        // The tunnel's faces are not subdivided, so their texels move by up to 8 pixels.
        const bool has_tunnel = mission.sky.get_mode() == mission::SkyMode::electrosphere;
        CHECK(test::compute_mean_difference(smooth, console) < (has_tunnel ? 2 : 1) * quantisation_step);
    }
}
