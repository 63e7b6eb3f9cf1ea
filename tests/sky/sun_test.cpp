#include "sky/example.hpp"

#include "sky/filter.hpp"
#include "sky/texture_smoothing.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::sky;
using test::ExampleMission;

namespace {

/// The number of pixels that the reflection changes.
std::size_t count_reflection_pixels(ExampleMission mission, const View& view) {
    const io::Image with_reflection = sky::render(mission.make_sky(), view);
    mission.sky.reflection = {};
    const io::Image without_reflection = sky::render(mission.make_sky(), view);
    std::size_t count = 0;
    for (std::size_t i = 0; i < with_reflection.pixels.size(); ++i) {
        count += with_reflection.pixels[i] != without_reflection.pixels[i] ? 1 : 0;
    }
    return count;
}

io::Image make_binary_sprite(bool (*is_set)(Vec2 position)) {
    io::Image image(32, 32);
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            image.at(x, y).r = is_set(Vec2(x, y) + 0.5) ? 255 : 0;
        }
    }
    return image;
}

/// The range of the red channel along a path, which `get_position` gives in texels of a 32 × 32 sprite.
int measure_ripple(const io::Image& image, Vec2 (*get_position)(double fraction)) {
    std::vector<int> levels;
    for (int step = 0; step <= 200; ++step) {
        levels.push_back(sample_bilinear(image, get_position(step / 200.0) * (image.width / 32.0)).r);
    }
    return std::ranges::max(levels) - std::ranges::min(levels);
}

} // namespace

TEST_CASE("The reflection appears only on the ground, and not on clouds or in space") {
    ExampleMission mission;
    View view = test::make_example_view(GENERATE(Style::console, Style::smooth), "gradient,sun");
    view.camera.pitch = -18;
    const std::size_t unobscured_count = count_reflection_pixels(mission, view);
    CHECK(unobscured_count > 8000);

    SECTION("clouds") {
        view.layers.clouds = true;
        mission.sky.flags = 1;
        mission.clouds.layers[0] = {0, 128, 0};
        mission.clouds.layer_subtract = GENERATE(0, 1);
        CHECK(count_reflection_pixels(mission, view) < unobscured_count - 100);
    }
    SECTION("no ground line") {
        mission.sky.fog_start = mission.sky.fog_end = 2000;
        CHECK(count_reflection_pixels(mission, view) == 0);
    }
    SECTION("other modes") {
        mission.set_mode(GENERATE(0, 3));
        CHECK(count_reflection_pixels(mission, view) == 0);
    }
}

TEST_CASE("The reflection has no dark line at the edge of the ground") {
    ExampleMission mission;
    mission.sky.horizon = {100, 100, 100};
    mission.sky.ground = {20, 20, 20};
    mission.sky.reflection = {250, 250, 250};
    mission.sky.sun_elevation = 0;
    // The sun's rays would mask the reflection.
    mission.sky.sun_visible = 0;
    const MissionSky sky = mission.make_sky();
    View view = test::make_example_view(Style::smooth, "gradient,sun");
    // The edge is about 45 pixels below the centre, at another fraction of a pixel for each altitude.
    for (view.camera.altitude = 3000; view.camera.altitude < 3070; view.camera.altitude += 10) {
        const io::Image image = sky::render(sky, view);
        for (int y = 155; y < 175; ++y) {
            CAPTURE(view.camera.altitude, y);
            REQUIRE(image.at(160, y).r >= 100);
        }
        CHECK(image.at(160, 175).r > 180);
    }
}

TEST_CASE("Enlarging a round sprite removes the steps of its edges and rays") {
    const io::Image disc =
        make_binary_sprite([](Vec2 position) { return glm::length(position - 16.0) < 13; });
    const auto get_rim_position = [](double fraction) {
        return 16.0 + 13.0 * Vec2(std::cos(7 * fraction), std::sin(7 * fraction));
    };
    CHECK(measure_ripple(enlarge_round_sprite(disc, {.scale = 4}), get_rim_position) <
          measure_ripple(disc, get_rim_position) / 2);

    const io::Image ray = make_binary_sprite(
        [](Vec2 position) { return std::abs(32 - position.y - (32 - position.x) * 0.4) < 1; });
    const auto get_ray_edge_position = [](double fraction) {
        return Vec2(32, 31) - (10 + 12 * fraction) * Vec2(1, 0.4);
    };
    CHECK(measure_ripple(enlarge_round_sprite(ray, {TextureSmoothing::Direction::radial, true, 4}),
                         get_ray_edge_position) < measure_ripple(ray, get_ray_edge_position) / 2);
}
