#include "bench/baselines.hpp"

#include "ac3view/display.hpp"
#include "bench/in_process_viewer.hpp"
#include "bench/timing.hpp"
#include "gl/sky_canvas.hpp"
#include "pages.hpp"
#include "ui/controls.hpp"

#include <glad/gl.h>

namespace ac3::bench {
namespace {

/// Counts the bytes read, an upper bound on the input that was decoded.
class CountingReader final : public io::RandomAccess {
public:
    explicit CountingReader(io::RandomAccessPtr file) : file_(std::move(file)) {}

    [[nodiscard]] std::uint64_t size() const override { return file_->size(); }
    void read_into(std::uint64_t offset, MutableByteSpan out) const override {
        bytes_read += out.size();
        file_->read_into(offset, out);
    }

    mutable std::atomic<std::uint64_t> bytes_read = 0;

private:
    io::RandomAccessPtr file_;
};

void benchmark_gl_styles(Bench& bench) {
    const view::Window window(InProcessViewer::window_size);
    view::gl::Renderer renderer;
    const source::Source source = source::open(bench.get_disc_path(DiscSize::small));
    for (const sky::Style style : {sky::Style::console, sky::Style::smooth, sky::Style::dome}) {
        double max_time_ms = 0;
        for (const source::SkyEntry& entry : source.skies->list().skies) {
            const sky::SkyPtr sky = source.skies->open(entry);
            view::gl::SkyCanvas canvas;
            sky::View view = sky::default_view(*sky);
            view.style = style;
            max_time_ms = std::max(max_time_ms, measure_median_ms(9, [&] {
                                       view.camera.heading += 0.1;
                                       canvas.draw(renderer, sky, view, true);
                                       glFinish();
                                   }));
        }
        bench.report_result(
            fmt::format("`{}` through OpenGL, dragging the busiest sky: {:.0f} frames a second",
                        sky::style_names.at(static_cast<std::size_t>(style)), 1000 / max_time_ms),
            max_time_ms, "the console's frame", 1000.0 / 30, "ms");
    }
}

double measure_median_frame_ms(InProcessViewer& viewer) {
    return measure_median_ms(15, [&] { do_not_optimise(viewer.measure_turning_frame_ms()); });
}

void benchmark_mission_change(Bench& bench, InProcessViewer& viewer) {
    const double frame_ms = std::max(1000.0 / 60, measure_median_frame_ms(viewer));
    for (const auto& [name, step] :
         {std::pair("to the next mission", 1U), std::pair("to a far mission", 11U)}) {
        std::vector<double> times(15);
        std::ranges::generate(times, [&] { return viewer.measure_mission_change_ms(step); });
        bench.report_result(
            format_workload_name(fmt::format("`ac3view`: changing {}, with its terrain", name),
                                 DiscSize::full),
            compute_median(times), "one frame, at most 60 a second", frame_ms, "ms", Goal{3});
    }
}

/// Times from the change of a mod's file to the frame that shows it. The viewer polls every 50 ms.
void benchmark_mod_reload(Bench& bench, InProcessViewer& viewer) {
    view::Document& document = *viewer.session.document;
    const fs::path mod = bench.get_input_path("live-mod");
    document.set_mod_paths({mod});
    std::vector<double> change_times;
    std::vector<double> reload_times;
    for (int run = 0; run < 15; ++run) {
        change_times.push_back(viewer.measure_mission_change_ms(11));
        viewer.run_until_idle();
        const sky::SkyPtr unedited_sky = viewer.session.live_world.get_sky();
        Bytes sky_file = document.get_sky()->get_mission()->files.sky;
        sky_file.front() ^= 1;
        io::write_file(mod / document.get_sky()->get_entry().path / "0000.sky", sky_file, {.force = true});
        reload_times.push_back(viewer.measure_until_presented_ms(
            [&] { return viewer.session.live_world.get_sky() != unedited_sky; }));
    }
    bench.report_result(format_workload_name("`ac3view`: showing a mod's changed file", DiscSize::full),
                        compute_median(reload_times), "changing the mission, with its terrain",
                        compute_median(change_times), "ms", Goal{3});
}

void benchmark_long_lists(Bench& bench, InProcessViewer& viewer) {
    const double sky_frame_ms = measure_median_frame_ms(viewer);
    for (const auto& [name, page] :
         {std::pair("tree", view::Page::files), std::pair("contact sheet", view::Page::textures)}) {
        viewer.session.page = page;
        viewer.session.document->select_node("");
        viewer.run_until_idle();
        if (page == view::Page::files) {
            // Click "Expand all".
            test::run_program_checked(
                {"xdotool", "mousemove", "815", "55", "click", "1", "mousemove", "640", "715"});
            for (int frame = 0; frame < 8; ++frame) {
                viewer.app.run_frame();
            }
        }
        bench.report_result(fmt::format("`ac3view`: a frame of the {} of {} nodes", name,
                                        viewer.session.document->get_listing()->get_entries().size()),
                            measure_median_frame_ms(viewer), "a frame of the Sky page", sky_frame_ms, "ms");
    }
}

void benchmark_viewer_full_disc(Bench& bench) {
    const fs::path disc = bench.get_disc_path(DiscSize::full);
    const auto archive = source::open(disc).archive;
    const auto body = std::make_shared<CountingReader>(archive->body);
    InProcessViewer viewer;
    viewer.app.run_frame();
    io::Progress progress;
    const double open_ms = measure_milliseconds([&] {
        viewer.session.document = std::make_shared<view::Document>(
            viewer.session.tasks,
            view::load_initial_sky({disc}, source::open_archive({archive->index_bytes, body}), progress));
    });
    const double first_sky_ms = open_ms + viewer.measure_until_presented_ms(
                                              [&] { return viewer.app.get_displayed_sky() != nullptr; });
    constexpr double mebibyte = 1 << 20;
    bench.report_result(
        format_workload_name("`ac3view`: read before the first sky is on screen", DiscSize::full),
        body->bytes_read / mebibyte, "the whole archive", body->size() / mebibyte, "MiB", Goal{0.1});
    viewer.run_until_idle();
    bench.report_result(format_workload_name("`ac3view`: from opening to the first sky", DiscSize::full),
                        first_sky_ms, "the plain loop over its ULZ items",
                        measure_milliseconds(make_reference_decode_workload(disc).callback), "ms");
    benchmark_mission_change(bench, viewer);
    benchmark_mod_reload(bench, viewer);
    benchmark_long_lists(bench, viewer);
}

/// Times each page from its shortcut to the first frame without a loading placeholder, on a newly opened
/// disc.
void benchmark_pages(Bench& bench, DiscSize size) {
    InProcessViewer viewer;
    viewer.open_disc(bench.get_disc_path(size));
    const double sky_frame_ms = measure_median_frame_ms(viewer);
    for (const view::PageDescriptor& page : view::page_descriptors) {
        std::vector<double> times(3);
        std::ranges::generate(times, [&] {
            viewer.open_disc(bench.get_disc_path(size));
            // The Sky page is already open, so turn the camera to invalidate its cached frame.
            viewer.session.camera_controller.view.camera.heading += 0.1;
            InProcessViewer::push_key_events(view::make_ctrl_chord(page.key));
            return viewer.measure_until_presented_ms(
                [&] { return viewer.session.page == page.page && !view::ui::is_content_pending(); });
        });
        viewer.run_until_idle();
        for (const auto& [name, time_ms] : {std::pair("first show", compute_median(times)),
                                            std::pair("one frame", measure_median_frame_ms(viewer))}) {
            bench.report_result(
                format_workload_name(fmt::format("`ac3view`, {} page: {}", page.name, name), size), time_ms,
                "a frame of the Sky page", sky_frame_ms, "ms");
        }
    }
}

double measure_startup_ms(const fs::path& disc) {
    const test::TemporaryDirectory home;
    std::optional<test::BackgroundProcess> viewer;
    return measure_milliseconds([&] {
        const test::BackgroundProcess& process = viewer.emplace(
            std::vector<test::CommandArgument>{"env", "XDG_DATA_HOME=" + home.get_path().string(),
                                               test::get_built_program_path("ac3view"), disc, "--verbose"});
        test::wait_until("the first sky", [&] { return process.read_log().contains("showing:"); });
    });
}

/// Runs under Xvfb with Mesa's software rasteriser, so the times are an upper bound for a GPU.
const GroupRegistration view_group("view", [](Bench& bench) {
    const test::VirtualDisplay display;
    benchmark_gl_styles(bench);
    benchmark_viewer_full_disc(bench);
    const double small_disc_ms = measure_startup_ms(bench.get_disc_path(DiscSize::small));
    bench.report_result(format_workload_name("`ac3view` as a process, up to its first sky", DiscSize::full),
                        measure_startup_ms(bench.get_disc_path(DiscSize::full)), "the same on the small disc",
                        small_disc_ms, "ms");
});

const GroupRegistration pages_group("view-pages", [](Bench& bench) {
    const test::VirtualDisplay display;
    benchmark_pages(bench, DiscSize::small);
    benchmark_pages(bench, DiscSize::full);
});

} // namespace
} // namespace ac3::bench
