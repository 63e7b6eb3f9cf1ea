#include "bench/baselines.hpp"
#include "bench/world_cases.hpp"

#include <ac3/core/parallel.hpp>

namespace ac3::bench {
namespace {

const GroupRegistration world_group("world", [](Bench& bench) {
    const fs::path disc = bench.get_disc_path(DiscSize::full);
    const source::Source source = source::open(disc);
    {
        const ThreadLimit thread_limit(1);
        const WorldCase slowest = find_slowest_world_case(source, sky::Style::console);
        bench.report_result("`console` with terrain, busiest mission, one core", slowest.measure_frame_ms(21),
                            "the console's frame", 1000.0 / 30, "ms", Goal{0.1});
    }
    for (const char* format : {"gltf", "map"}) {
        bench.compare_workloads(
            make_ac3tool_workload(fmt::format("`mission export --format {}`", format),
                                  {"mission", "export", disc, "-m", "6", "--format", format, "-o",
                                   bench.get_output_path("mission")}),
            make_ac3tool_workload("`mission render`", {"mission", "render", disc, "-m", "6", "-o",
                                                       bench.get_output_path("start.png")}));
    }
});

} // namespace
} // namespace ac3::bench
