#include <ac3/core/error.hpp>
#include <ac3/sky/view.hpp>

#include <catch2/catch.hpp>

#include <cmath>

using namespace ac3;
using namespace ac3::sky;

TEST_CASE("project_direction inverts unproject_point") {
    const View view{{40, -25, 70, 0, 0, 3000, 95}};
    const render::Direction direction = unproject_point(view, {100, 650});
    const ScreenPoint round_trip = project_direction(view, direction).value_or(ScreenPoint{});
    CHECK(round_trip.x == Approx(100));
    CHECK(round_trip.y == Approx(650));
    CHECK_FALSE(project_direction(view, {220, 25}).has_value());
}

TEST_CASE("The field of view is the game's vertical one unless a horizontal one is given") {
    CHECK(unproject_point({}, {640, 0}).elevation == Approx(44.1 / 2).margin(0.05));
    CHECK(unproject_point({.camera = {.fov = 100}}, {1280, 360}).heading == Approx(50));
    CHECK(get_focal_length({.style = Style::console}) == 296);
}

TEST_CASE("move_forward translates the camera along its forward axis") {
    render::Camera camera{.heading = 90, .pitch = 30};
    camera.move_forward(1000);
    CHECK(camera.east == Approx(866.03).margin(0.01));
    CHECK(camera.north == Approx(0).margin(1e-9));
    CHECK(camera.altitude == Approx(3500));
}

TEST_CASE("advance_view flies a straight line or a helix, and is reversible") {
    const View start{.camera = {.heading = 90, .pitch = 30}, .motion = {.speed = 100}};
    const View straight = advance_view(start, 10);
    CHECK(straight.time == 10);
    CHECK(straight.camera.east == Approx(866.03).margin(0.01));
    CHECK(straight.camera.altitude == Approx(3500));

    // A quarter of a circle of radius 2000 / pi, turning right from north.
    const View turned = advance_view({.motion = {100, 9}}, 10);
    CHECK(turned.camera.heading == 90);
    CHECK(turned.camera.east == Approx(636.62).margin(0.01));
    CHECK(turned.camera.north == Approx(636.62).margin(0.01));
    CHECK(advance_view(turned, -10).camera.east == Approx(0).margin(1e-9));
    CHECK(advance_view({.camera = start.camera}, 10).camera == start.camera);
}

TEST_CASE("PAL has 256 rows with the same focal length, and 25 frames per second") {
    View view{.style = Style::console, .time = 2, .video_standard = render::VideoStandard::pal};
    CHECK(get_frame_size(view) == Size{320, 256});
    CHECK(get_focal_length(view) == 296);
    CHECK(get_frame_number(view) == 50);
    view.video_standard = render::VideoStandard::ntsc;
    for (int frame = -100; frame < 1000; ++frame) {
        view.time = frame / 30.0;
        REQUIRE(get_frame_number(view) == frame);
    }
}

TEST_CASE("parse_layers ignores case, order and whitespace") {
    CHECK(parse_layers(" Sun, GRADIENT ;") == Layers{true, false, true, false, false, false});
    CHECK(parse_layers("all") == Layers{});
    CHECK(parse_layers("none") == Layers{false, false, false, false, false, false});
    CHECK_THROWS_WITH(
        parse_layers("sun,moon"),
        "unknown layer 'moon'; choose from gradient,stars,sun,clouds,flare,effects, all or none");
}

TEST_CASE("check_view rejects out-of-range values") {
    CHECK_THROWS_WITH(check_view({.camera = {.fov = 180}}),
                      "the field of view must be from 1 to 170, not 180");
    CHECK_THROWS_AS(check_view({.camera = {.pitch = std::nan("")}}), UsageError);
    CHECK_THROWS_AS(check_view({.width = 0}), UsageError);
    CHECK_THROWS_AS(check_view({.time = HUGE_VAL}), UsageError);
    CHECK_THROWS_AS(check_view({.motion = {.speed = HUGE_VAL}}), UsageError);
    CHECK_THROWS_AS(check_view({.parallax = 2}), UsageError);
}
