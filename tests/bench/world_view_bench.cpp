#include "bench/world_cases.hpp"

#include "ac3view/display.hpp"
#include "bench/in_process_viewer.hpp"
#include "gl/sky_canvas.hpp"
#include "platform/window.hpp"

#include <glad/gl.h>

namespace ac3::bench {
namespace {

/// The goal refers to the time that version 0.1.0, which draws no terrain, takes to show a sky. That version
/// presents at least two frames after the choice: one that starts the load, and one with the sky. The
/// baseline times only those two frames, without the input and the load, so it is a lower bound.
void benchmark_first_world_frame(Bench& bench) {
    // Further than the viewer prefetches.
    constexpr std::size_t mission_step = 11;
    InProcessViewer viewer;
    viewer.open_disc(bench.get_disc_path(DiscSize::full));
    const source::Source& source = *viewer.session.document->get_source();
    std::vector<double> times;
    std::vector<double> sky_times;
    std::vector<double> decode_times;
    for (int run = 0; run < 21; ++run) {
        times.push_back(viewer.measure_mission_change_ms(mission_step));
        viewer.run_until_idle();
        const source::SkyEntry& entry = viewer.app.get_displayed_sky()->get_entry();
        const double unchanged_frame_ms = viewer.measure_until_presented_ms([] { return true; });
        viewer.session.camera_controller.toggle_world();
        sky_times.push_back(unchanged_frame_ms + viewer.measure_turning_frame_ms());
        viewer.session.camera_controller.toggle_world();
        decode_times.push_back(measure_milliseconds([&] {
            do_not_optimise(mission::load_mission_content(*io::find_node(source.root, entry.path)));
        }));
    }
    const double sky_ms = compute_median(sky_times);
    const double decode_ms = compute_median(decode_times);
    bench.report_result(
        "`ac3view`: from choosing a far mission to its first frame with terrain", compute_median(times),
        fmt::format("twice {:.1f} ms for its sky alone, plus {:.1f} ms to decode it", sky_ms, decode_ms),
        2 * sky_ms + decode_ms, "ms", Goal{1});
}

void benchmark_software_against_gl(Bench& bench) {
    const source::Source source = source::open(bench.get_disc_path(DiscSize::full));
    const view::Window window(std::nullopt);
    view::gl::Renderer renderer;
    WorldCase slowest = find_slowest_world_case(source, sky::Style::smooth);
    const view::gl::Texture target(slowest.view.width, slowest.view.height);
    for (const double distance : {world::game_draw_distance, 200'000.0}) {
        slowest.view.draw_distance = distance;
        const double gl_ms = measure_median_ms(15, [&] {
            renderer.draw(sky::build_draw_list(*slowest.sky, slowest.view), target);
            glFinish();
        });
        bench.report_result(
            fmt::format("`smooth` with terrain at 720p in software, draw distance {}", distance),
            slowest.measure_frame_ms(15), "llvmpipe", gl_ms, "ms", Goal{1});
    }
}

/// Under Xvfb, OpenGL is Mesa's llvmpipe.
const GroupRegistration world_view_group("world-view", [](Bench& bench) {
    const test::VirtualDisplay display;
    benchmark_software_against_gl(bench);
    benchmark_first_world_frame(bench);
});

} // namespace
} // namespace ac3::bench
