#include "sky/example.hpp"

#include "sky/effects.hpp"
#include "sky/frame_sequence.hpp"

#include "render/feedback.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::sky;
using test::ExampleMission;

namespace {

/// Returns the number of frames that a FrameHistory draws for each of `views`.
std::vector<int> count_drawn_frames(const std::vector<View>& views) {
    ExampleMission mission;
    mission.set_mode(4);
    const MissionSky sky = mission.make_sky();
    FrameHistory<int> history;
    std::vector<int> counts;
    for (const View& view : views) {
        counts.push_back(0);
        history.draw(sky, view, [&](const View& /*frame_view*/, const int* /*previous_frame*/) {
            return ++counts.back();
        });
    }
    return counts;
}

std::size_t count_rain_lines(const ExampleMission& mission, double altitude, const WorldContext& world = {}) {
    const MissionSkyData data = mission.make_sky_data();
    test::RecordingPainter painter;
    draw_foreground_effect(painter,
                           FrameContext(data, {.camera = {.altitude = altitude}, .style = Style::console},
                                        ProjectionMode::single_frustum, world));
    return painter.lines.size();
}

} // namespace

TEST_CASE("Time alone moves only the reflection, weather and the Electrosphere, and speed moves the clouds") {
    ExampleMission mission;
    const auto is_animated = [&, style = GENERATE(Style::console, Style::smooth)](std::string_view layers,
                                                                                  double speed) {
        View view = test::make_example_view(style, layers);
        view.motion.speed = speed;
        return sky::render(mission.make_sky(), advance_view(view, 0.3)) !=
               sky::render(mission.make_sky(), view);
    };
    CHECK_FALSE(is_animated("gradient,stars,clouds,flare,effects", 0));
    CHECK(is_animated("clouds", 600));
    CHECK(is_animated("sun", 0));
    for (const std::uint8_t effect : {2, 3}) {
        mission.sky.effect = effect;
        CHECK(is_animated("effects", 0));
    }
    mission.set_mode(4);
    CHECK(is_animated("gradient", 0));
}

TEST_CASE("The camera's displacement is one game frame of its motion") {
    const MissionSkyData data = ExampleMission().make_sky_data();
    View view{.camera = {.heading = 90, .east = 1e8}, .style = Style::console, .motion = {.speed = 1500}};
    CHECK(FrameContext(data, view).camera_displacement == Vec3(50, 0, 0));
    view.video_standard = render::VideoStandard::pal;
    view.camera.pitch = 90;
    CHECK(FrameContext(data, view).camera_displacement == Vec3(0, -60, 0));
}

TEST_CASE("Rain fades above the upper cloud layer and below the ground level") {
    ExampleMission mission;
    mission.sky.effect = 2;
    mission.ground_altitude = 1000;
    const double full_rain_altitude = 11000 + 48 * 8 + 2048;
    CHECK(count_rain_lines(mission, full_rain_altitude) == 255);
    CHECK(count_rain_lines(mission, full_rain_altitude + 2048) == 3 * 43);
    CHECK(count_rain_lines(mission, full_rain_altitude + 4096) == 0);
    CHECK(count_rain_lines(mission, 1000 - 128) == 3 * 43);
    CHECK(count_rain_lines(mission, 1000 - 256) == 0);
    CHECK(count_rain_lines(mission, 1000 - 256, {.ground_altitude = 0}) == 255);
    mission.clouds.precip_fade = 4096;
    CHECK(count_rain_lines(mission, 3000) == 0);
}

TEST_CASE("The flare's ghosts fade within 896 units of the ground level") {
    ExampleMission mission;
    View view = test::make_example_view(Style::console, "flare");
    view.camera.heading += 10;
    const auto render_flare = [&](double ground_altitude) {
        mission.ground_altitude = ground_altitude;
        return sky::render(mission.make_sky(), view);
    };
    CHECK(render_flare(3000 - 896) == render_flare(0));
    CHECK(render_flare(3000 - 700) != render_flare(0));
    CHECK(render_flare(3000) == io::Image(320, 240));
}

TEST_CASE("Feedback subtracts its level and adds the weighted previous frame") {
    const io::Image previous(1, 1, {255, 132, 0});
    io::Image smooth(1, 1, {255, 99, 41});
    io::Image console = smooth;
    render::apply_smooth_feedback(smooth, &previous, 56);
    CHECK(smooth.at(0, 0) == io::Rgba{255, 43 + 58, 0});
    // With 5 bits, green is 12 - 7 + (16 × 56 >> 7).
    render::apply_console_feedback(console, &previous, 56);
    CHECK(console.at(0, 0) == io::Rgba{255, psx::expand_channel(12), 0});
    render::apply_smooth_feedback(smooth, nullptr, 100);
    CHECK(smooth.at(0, 0) == io::Rgba{155, 1, 0});
}

TEST_CASE("Consecutive frames with feedback are drawn once each") {
    const auto make_view = [](double frame, double heading = 0) {
        return View{.camera = {heading}, .style = Style::console, .time = frame / 30};
    };
    CHECK(count_drawn_frames({make_view(0), make_view(1, 5), make_view(1.5), make_view(2), make_view(5)}) ==
          std::vector{33, 1, 1, 1, 3});
    // Going back, standing still and changing another option each restart the sequence.
    View pal_view = make_view(6);
    pal_view.video_standard = render::VideoStandard::pal;
    CHECK(count_drawn_frames({make_view(5), make_view(4), make_view(4, 5), pal_view, make_view(100)}) ==
          std::vector{33, 33, 33, 33, 33});

    const double frame_rate = GENERATE(24, 30, 60, 144);
    std::vector<View> clip;
    while (clip.size() < 12) {
        clip.push_back({.time = 5 + static_cast<double>(clip.size()) / frame_rate});
    }
    std::vector expected_counts(clip.size(), 1);
    // In full colour, frames more than 7 back have a weight of less than half a level.
    expected_counts.front() = 8;
    CHECK(count_drawn_frames(clip) == expected_counts);
}

TEST_CASE("A frame of a sequence with feedback equals the single image") {
    ExampleMission mission;
    mission.set_mode(4);
    const MissionSky sky = mission.make_sky();
    View view{.style = GENERATE(Style::console, Style::smooth),
              .width = 96,
              .height = 72,
              .time = 5,
              .motion = {1500, 20}};
    FrameRenderer renderer;
    for (int frame = 0; frame < 3; ++frame) {
        renderer.render(sky, view);
        view = advance_view(view, 1.0 / 30);
    }
    const io::Image image = sky::render(sky, view);
    CHECK(test::compute_mean_difference(renderer.render(sky, view), image) < 0.2);
    const auto draw_without_feedback =
        view.style == Style::console ? render::rasterise_with_psx_gpu : render::draw_smooth;
    CHECK(test::compute_mean_difference(draw_without_feedback(build_draw_list(sky, view)), image) > 5);
}
