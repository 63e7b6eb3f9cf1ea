#include "bench/baselines.hpp"

#include <ac3/jobs/fields.hpp>
#include <ac3/jobs/find.hpp>
#include <ac3/jobs/list.hpp>

namespace ac3::bench {
namespace {

void benchmark_tree_api(Bench& bench, DiscSize size, const Workload& baseline) {
    const fs::path disc = bench.get_disc_path(size);
    io::Progress progress;
    bench.compare_workloads(
        make_call_workload(format_workload_name("`jobs::list`", size),
                           [&] {
                               do_not_optimise(jobs::list_nodes(*source::open(disc).root,
                                                                jobs::RecursionMode::descendants, progress));
                           }),
        baseline);
    bench.compare_workloads(
        make_call_workload(format_workload_name("`jobs::find`", size),
                           [&] {
                               do_not_optimise(
                                   jobs::find_pattern(*source::open(disc).root, as_bytes("Erich"), progress));
                           }),
        baseline);
    bench.compare_workloads(
        make_call_workload(format_workload_name("`jobs::compare_fields`", size),
                           [&] { do_not_optimise(jobs::compare_fields(source::open(disc), "", progress)); }),
        baseline);
}

void benchmark_recursive_commands(Bench& bench, DiscSize size, const Workload& baseline) {
    const fs::path disc = bench.get_disc_path(size);
    const Workload list_workload = make_ac3tool_workload("`ls -r`", {"ls", disc, "-r"});
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name(list_workload.name, size), {"ls", disc, "-r"}), baseline,
        get_goal_for_size(size, {1 / 3.0, 1 / 5.0}));
    bench.compare_workloads(make_ac3tool_workload(format_workload_name("`ls -r -l --json`", size),
                                                  {"ls", disc, "-r", "-l", "--json"}),
                            list_workload);
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("`find --text`", size), {"find", disc, "--text", "Erich"}),
        list_workload, get_goal_for_size(size, {1.5, 1.1}));
    bench.compare_workloads(make_ac3tool_workload(format_workload_name("`find --hex 00002311`", size),
                                                  {"find", disc, "--hex", "00002311"}),
                            list_workload, get_goal_for_size(size, {1.5, 1.1}));
    bench.compare_workloads(make_ac3tool_workload(format_workload_name("`fields`", size), {"fields", disc}),
                            list_workload);
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("`fields 1 --csv`, 131,072 rows", size),
                              {"fields", disc, "1", "--csv"}),
        list_workload);
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("`diff` with itself", size), {"diff", disc, disc}),
        list_workload);
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("`verify`", size), {"verify", disc}),
        make_process_workload("`md5sum` of the image", {"md5sum", fs::path(disc).replace_extension(".bin")}),
        get_goal_for_size(size, {1.6, 1.1}));
}

void benchmark_single_node_commands(Bench& bench, DiscSize size) {
    const fs::path disc = bench.get_disc_path(size);
    const Workload startup_baseline = make_ac3tool_workload("`--version`", {"--version"});
    const fs::path tim = bench.get_input_path("clouds.tim");
    io::write_file(tim, as_bytes(test::run_ac3tool_checked({"cat", disc, "5/14/0"})), {.force = true});
    for (const Workload& workload :
         {make_ac3tool_workload("`info`", {"info", disc}),
          make_ac3tool_workload("`missions`", {"missions", disc}),
          make_ac3tool_workload("`cat`", {"cat", disc, "5/14/0"}),
          make_ac3tool_workload("`sky show`", {"sky", "show", disc, "-m", "5"}),
          make_ac3tool_workload("`sky set`", {"sky", "set", disc, "-m", "5", "zenith=#102030", "-o",
                                              bench.get_output_path("mod")}),
          make_ac3tool_workload("`tim to-png`",
                                {"tim", "to-png", tim, "-o", bench.get_output_path("clouds.png")})}) {
        bench.compare_workloads(
            make_process_workload(format_workload_name(workload.name, size), workload.command),
            startup_baseline);
    }
}

const GroupRegistration tree_group("tree", [](Bench& bench) {
    for (const DiscSize size : {DiscSize::small, DiscSize::full}) {
        const Workload baseline = make_reference_decode_workload(bench.get_disc_path(size));
        benchmark_tree_api(bench, size, baseline);
        benchmark_recursive_commands(bench, size, baseline);
        benchmark_single_node_commands(bench, size);
    }
});

} // namespace
} // namespace ac3::bench
