#include "bench/bench.hpp"
#include "cli/program.hpp"

#include <random>

namespace ac3::bench {
namespace {

int run_benchmarks(int argc, char** argv) {
    Bench::Settings settings{.seed = std::random_device()() % 1'000'000};
    std::vector<std::string> group_names;
    for (const auto& [name, group] : get_groups()) {
        group_names.push_back(name);
    }
    std::vector<std::string> selected_groups;
    const cli::Program program{
        {"ac3bench",
         "Time every feature against a baseline from the same run",
         "Files are written to the temporary directory, so TMPDIR selects the disk that is measured.",
         {cli::make_positional("GROUP", selected_groups, "Run only these benchmark groups")
              .set_choices(group_names),
          cli::make_option("--seed", "N", settings.seed, "Seed of the demo discs (default: random)"),
          cli::make_range_option("--repeats", 1, 1000, settings.max_run_count,
                                 "Maximum runs per workload; the median is reported")},
         {"ac3bench", "ac3bench ulz --seed 7"}}};
    if (const std::optional<int> status = cli::parse_arguments(program, argc, argv).exit_status) {
        return *status;
    }
    const test::TemporaryDirectory temporary_directory;
    settings.directory = temporary_directory.get_path();
    fmt::print("Seed {}, median of up to {} runs.\n\n", settings.seed, settings.max_run_count);
    Bench bench(settings);
    for (const std::string& name : selected_groups.empty() ? group_names : selected_groups) {
        fmt::print("| **{}** | | | | | | |\n", name);
        get_groups().at(name)(bench);
    }
    fmt::print("\nRequired goals missed: {}\n", bench.get_missed_goal_count());
    return cli::exit_success;
}

} // namespace
} // namespace ac3::bench

int main(int argc, char** argv) {
    try {
        return ac3::bench::run_benchmarks(argc, argv);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "ac3bench: %s\n", error.what());
        return ac3::cli::exit_failure;
    }
}
