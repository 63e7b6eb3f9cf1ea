#include "ac3view/viewer.hpp"

#include "app.hpp"
#include "demo/demo.hpp"
#include "gl/sky_canvas.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {

TEST_CASE("OpenGL and the software rasteriser agree on consecutive frames of animated skies") {
    const VirtualDisplay display;
    const view::Window window(std::nullopt);
    view::gl::Renderer renderer;
    view::gl::SkyCanvas canvas;
    io::Progress progress;
    const auto source = view::open_source({}, progress).source;
    for (const std::size_t record :
         {demo::record::electrosphere, demo::record::sunset, demo::record::overcast}) {
        const sky::SkyPtr sky = source->skies->open(source->skies->find_sky(std::to_string(record)));
        sky::View view = sky::default_view(*sky);
        view.camera.pitch = -12;
        view.width = 240;
        view.height = 180;
        view.motion = {2000, 30};
        sky::FrameRenderer software_renderer;
        for (int frame = 0; frame < 4; ++frame) {
            CAPTURE(record, frame);
            CHECK(compute_mean_error(canvas.draw(renderer, sky, view).read_pixels(),
                                     software_renderer.render(*sky, view)) < 1);
            view = sky::advance_view(view, 1.0 / 60);
        }
    }
}

TEST_CASE("A drag reuses the last frame as feedback, and its end restores the exact frame") {
    const VirtualDisplay display;
    const view::Window window(std::nullopt);
    view::gl::Renderer renderer;
    io::Progress progress;
    const auto source = view::open_source({}, progress).source;
    const sky::SkyPtr sky =
        source->skies->open(source->skies->find_sky(std::to_string(demo::record::electrosphere)));
    for (const sky::Style style : {sky::Style::console, sky::Style::smooth}) {
        view::gl::SkyCanvas canvas;
        sky::View view = sky::default_view(*sky);
        view.style = style;
        view.width = 240;
        view.height = 180;
        static_cast<void>(canvas.draw(renderer, sky, view));
        view.camera.heading += 40;
        const io::Image exact = view::gl::SkyCanvas().draw(renderer, sky, view).read_pixels();
        CHECK(compute_mean_error(canvas.draw(renderer, sky, view, true).read_pixels(), exact) > 1);
        CHECK(compute_mean_error(canvas.draw(renderer, sky, view, false).read_pixels(), exact) == 0);
    }
}

} // namespace ac3::test
