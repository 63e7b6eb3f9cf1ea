#include "bench/bench.hpp"

#include "bench/timing.hpp"
#include "core/text.hpp"
#include "demo/demo.hpp"

#include <algorithm>
#include <fstream>

#include <fcntl.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ac3::bench {
namespace {

/// Repetition stops once a comparison has run this long, which also bounds its disk usage.
constexpr double time_budget_seconds = 8;

/// Spawns without a shell, whose start-up time would distort the shortest measurements.
void spawn_and_wait(const std::vector<test::CommandArgument>& command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (const test::CommandArgument& argument : command) {
        arguments.push_back(const_cast<char*>(argument.text.c_str()));
    }
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    pid_t child = 0;
    int status = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (status != 0 || waitpid(child, &status, 0) < 0 || status != 0) {
        throw Error("{} failed: {}", command[0].text, test::run_program(command).err);
    }
}

std::uint64_t read_process_status_bytes(std::string_view key) {
    std::ifstream status("/proc/self/status");
    std::uint64_t kibibytes = 0;
    for (std::string token; status >> token && token != key;) {
    }
    status >> kibibytes;
    return kibibytes << 10;
}

std::string format_number(double value) {
    return fmt::format("{:.{}f}", value, value >= 100 ? 0 : value >= 10 ? 1 : value >= 0.1 ? 2 : 3);
}

} // namespace

std::uint64_t measure_peak_memory(const Workload& workload) {
    if (workload.callback) {
        malloc_trim(0);
        std::ofstream("/proc/self/clear_refs") << "5";
        const std::uint64_t initial_rss = read_process_status_bytes("VmRSS:");
        workload.callback();
        return std::max(read_process_status_bytes("VmHWM:"), initial_rss) - initial_rss;
    }
    // A direct child would inherit this process's peak RSS, so it is spawned through GNU time.
    const test::TemporaryDirectory temporary_directory;
    std::vector<test::CommandArgument> timed_command{"/usr/bin/time", "-f", "%M", "-o",
                                                     temporary_directory / "peak"};
    timed_command.insert(timed_command.end(), workload.command.begin(), workload.command.end());
    spawn_and_wait(timed_command);
    return std::stoull(test::read_text(temporary_directory / "peak")) << 10;
}

Workload make_call_workload(std::string name, std::function<void()> function) {
    return {std::move(name), std::move(function)};
}

Workload make_process_workload(std::string name, std::vector<test::CommandArgument> command) {
    return {std::move(name), nullptr, std::move(command)};
}

Workload make_ac3tool_workload(std::string name, std::vector<test::CommandArgument> arguments) {
    arguments.insert(arguments.begin(), test::get_built_program_path("ac3tool"));
    return make_process_workload(std::move(name), std::move(arguments));
}

Bench::Bench(Settings settings) : settings_(std::move(settings)) {
    fs::create_directories(get_input_path(""));
    fs::create_directories(get_output_path(""));
    fmt::print("| Work | Measured | Baseline | Measured | Ratio | Reach / aim | Peak memory |\n"
               "|---|--:|---|--:|--:|---|--:|\n");
}

fs::path Bench::get_disc_path(DiscSize size) {
    const fs::path directory = get_input_path(size == DiscSize::full ? "full" : "small");
    if (!fs::exists(directory)) {
        io::Progress progress;
        demo::write_disc(directory, {settings_.seed, size == DiscSize::full ? 1U : 0U}, {}, progress);
    }
    return directory / "demo.cue";
}

void Bench::clear_output() {
    if (fs::is_empty(get_output_path(""))) {
        return;
    }
    // Rename a large output directory instead of deleting it: ext4 creates files slowly just after a mass
    // deletion.
    constexpr int rename_threshold = 100;
    fs::recursive_directory_iterator entry(get_output_path(""));
    if (std::ranges::advance(entry, rename_threshold, end(entry)) == 0) {
        fs::rename(settings_.directory / "out",
                   settings_.directory / fmt::format("old{}", renamed_output_count_++));
    }
    fs::remove_all(get_output_path(""));
    fs::create_directory(get_output_path(""));
    sync();
}

double Bench::measure_seconds(const Workload& workload) {
    clear_output();
    const auto run_workload = [&] {
        workload.callback ? workload.callback() : spawn_and_wait(workload.command);
        if (workload.includes_sync) {
            sync();
        }
    };
    return measure_milliseconds(run_workload) / 1000;
}

double Bench::compare_workloads(const Workload& workload, const Workload& baseline,
                                std::optional<Goal> goal) {
    clear_output();
    const std::uint64_t peak = measure_peak_memory(workload);
    std::vector<double> workload_times;
    std::vector<double> baseline_times;
    for (double elapsed_seconds = 0;
         std::ssize(workload_times) < settings_.max_run_count && elapsed_seconds < time_budget_seconds;) {
        elapsed_seconds += baseline_times.emplace_back(measure_seconds(baseline));
        elapsed_seconds += workload_times.emplace_back(measure_seconds(workload));
    }
    report_result(workload.name, 1000 * compute_median(workload_times), baseline.name,
                  1000 * compute_median(baseline_times), "ms", goal, peak);
    return compute_median(workload_times);
}

void Bench::report_result(const std::string& name, double value, const std::string& baseline_name,
                          double baseline, std::string_view unit, std::optional<Goal> goal,
                          std::optional<std::uint64_t> peak_bytes) {
    const double ratio = value / baseline;
    std::string goal_text;
    if (goal) {
        const bool missed = ratio > goal->required_ratio;
        missed_goal_count_ += missed ? 1 : 0;
        goal_text = fmt::format("{}{}{}", format_number(goal->required_ratio),
                                goal->target_ratio ? " / " + format_number(*goal->target_ratio) : "",
                                missed ? " MISSED" : "");
    }
    fmt::print("| {} | {} {} | {} | {} {} | {} | {} | {} |\n", name, format_number(value), unit,
               baseline_name, format_number(baseline), unit, format_number(ratio), goal_text,
               peak_bytes ? format_byte_size(*peak_bytes) : "");
    std::fflush(stdout);
}

GroupRegistration::GroupRegistration(const char* name, void (*run)(Bench&)) noexcept {
    get_groups()[name] = run;
}

std::map<std::string, void (*)(Bench&)>& get_groups() {
    static std::map<std::string, void (*)(Bench&)> registry;
    return registry;
}

} // namespace ac3::bench
