#include "bench/baselines.hpp"

#include "bench/timing.hpp"
#include "sky/frame_sequence.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/source/source.hpp>

namespace ac3::bench {
namespace {

using sky::Style;

constexpr double console_frame_ms = 1000.0 / 30;

struct RenderCase {
    sky::SkyPtr sky;
    sky::View view;
    std::string label;

    /// Renders consecutive game frames, as a clip and the viewer do.
    [[nodiscard]] double measure_frame_ms(int frame_count) const {
        sky::FrameRenderer renderer;
        sky::View frame_view = view;
        do_not_optimise(renderer.render(*sky, frame_view));
        return measure_median_ms(frame_count, [&] {
            frame_view = sky::advance_view(frame_view, 1.0 / sky::get_frame_rate(frame_view));
            do_not_optimise(renderer.render(*sky, frame_view));
        });
    }
};

/// Returns the sky and view with the longest frame time in `style`, over all skies and five pitch/altitude
/// pairs. The camera flies fast enough for every effect to appear.
RenderCase find_slowest_case(const source::Source& source, Style style) {
    RenderCase slowest;
    double max_time_ms = 0;
    for (const source::SkyEntry& entry : source.skies->list().skies) {
        const sky::SkyPtr sky = source.skies->open(entry);
        for (const auto& [pitch, altitude] :
             {std::pair(0, 3000), {15, 1200}, {40, 1200}, {-20, 7500}, {-45, -9000}}) {
            const RenderCase render_case{sky,
                                         {.camera = {.heading = sky::default_view(*sky).camera.heading,
                                                     .pitch = 1.0 * pitch,
                                                     .altitude = 1.0 * altitude},
                                          .style = style,
                                          .width = 960,
                                          .height = 540,
                                          .motion = {.speed = 2000}},
                                         entry.label};
            if (const double time_ms = render_case.measure_frame_ms(5); time_ms > max_time_ms) {
                max_time_ms = time_ms;
                slowest = render_case;
            }
        }
    }
    return slowest;
}

void report_frame_rate(Bench& bench, std::string_view label, const RenderCase& render_case,
                       std::optional<Goal> goal = {}) {
    const double time_ms = render_case.measure_frame_ms(21);
    bench.report_result(fmt::format("{}, busiest sky ({}), one core: {:.0f} frames a second", label,
                                    render_case.label, 1000 / time_ms),
                        time_ms, "the console's frame", console_frame_ms, "ms", goal);
}

void benchmark_single_thread_rendering(Bench& bench, const source::Source& source) {
    const ThreadLimit thread_limit(1);
    report_frame_rate(bench, "`console`", find_slowest_case(source, Style::console), Goal{1.0 / 30});
    for (const Style style : {Style::smooth, Style::dome}) {
        RenderCase render_case = find_slowest_case(source, style);
        const std::string_view name = sky::style_names[static_cast<std::size_t>(style)];
        for (const int height : {720, 2160}) {
            render_case.view.width = height * 16 / 9;
            render_case.view.height = height;
            report_frame_rate(bench, fmt::format("`{}` at {}p in software", name, height), render_case);
        }
    }
}

void benchmark_sky_commands(Bench& bench, DiscSize size) {
    const fs::path disc = bench.get_disc_path(size);
    const Workload baseline = make_reference_decode_workload(disc);
    const auto benchmark_command = [&](const char* subcommand, const std::vector<std::string>& options,
                                       std::optional<Goal> goal = {}) {
        std::vector<test::CommandArgument> arguments{"sky", subcommand, disc, "-o",
                                                     bench.get_output_path("sky")};
        std::string name = fmt::format("`sky {}", subcommand);
        for (const std::string& option : options) {
            arguments.emplace_back(option);
            name += ' ' + option;
        }
        bench.compare_workloads(make_ac3tool_workload(format_workload_name(name + '`', size), arguments),
                                baseline, goal);
    };
    benchmark_command("render", {"-m", "6", "--style", "console"}, get_goal_for_size(size, {0.2, 0.1}));
    benchmark_command("render", {"-m", "6"});
    benchmark_command("render", {"-m", "6", "--size", "3840x2160"});
}

const GroupRegistration sky_group("sky", [](Bench& bench) {
    const source::Source source = source::open(bench.get_disc_path(DiscSize::small));
    benchmark_single_thread_rendering(bench, source);
    benchmark_sky_commands(bench, DiscSize::small);
    benchmark_sky_commands(bench, DiscSize::full);
});

} // namespace
} // namespace ac3::bench
