#include "ac3view/viewer.hpp"
#include "world/example_world.hpp"

#include "app.hpp"
#include "gl/sky_canvas.hpp"
#include "jobs/missions.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {

TEST_CASE("OpenGL and the software rasteriser agree on missions' worlds") {
    const VirtualDisplay display;
    const view::Window window(std::nullopt);
    view::gl::Renderer renderer;
    view::gl::SkyCanvas canvas;
    const auto check_agreement = [&](const sky::SkyPtr& sky, const sky::View& view) {
        const io::Image image = canvas.draw(renderer, sky, view).read_pixels();
        CHECK(compute_mean_error(image, sky::render(*sky, view)) < 1);
        CHECK(std::ranges::all_of(image.pixels, [](io::Rgba pixel) { return pixel.a == 255; }));
    };
    ExampleWorld example;
    example.sky_file.reflection = {250, 220, 160};
    example.sky_file.sun_visible = 1;
    example.sky_file.sun_elevation = 128;
    check_agreement(example.make_sky(), make_world_view(sky::Style::smooth, {.pitch = -14, .north = -5000}));
    check_agreement(example.make_sky(), make_world_view(sky::Style::smooth, {8, -25, 0, 3100, 100, 2050}));

    io::Progress progress;
    const auto source = view::open_source({}, progress).source;
    for (const source::SkyEntry& entry : source->skies->list().skies) {
        CAPTURE(entry.label);
        const jobs::LoadedMission mission = jobs::load_mission(*source, entry, 0);
        sky::View view =
            make_world_view(sky::Style::smooth, world::make_start_view(*mission.world, *mission.sky).camera);
        check_agreement(mission.sky, view);
        view.camera.pitch = -25;
        view.camera.altitude = 16'000;
        view.draw_distance = 100'000;
        view.time = 3;
        check_agreement(mission.sky, view);
    }
}

TEST_CASE("A texture that is larger than the driver's limit is refused") {
    const VirtualDisplay display;
    const view::Window window(std::nullopt);
    CHECK_THROWS_AS(view::gl::Texture(view::gl::get_max_texture_side() + 1, 1), LimitError);
    CHECK_THROWS_WITH(view::gl::Renderer().draw({}, view::gl::Texture(0, 0)),
                      Catch::Contains("framebuffer status"));
}

} // namespace ac3::test
