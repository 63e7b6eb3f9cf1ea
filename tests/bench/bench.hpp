#pragma once

#include "support/process.hpp"

#include <functional>
#include <optional>

/// Times a workload against a baseline in the same run. Linux only, since it reads peak memory from /proc.
namespace ac3::bench {

namespace fs = std::filesystem;

/// Either an in-process `callback` or an external `command`.
struct Workload {
    std::string name;
    std::function<void()> callback;
    std::vector<test::CommandArgument> command;
    /// Include sync() in the time, since the kernel defers writeback for small outputs but not for large
    /// ones.
    bool includes_sync = false;
};

[[nodiscard]] Workload make_call_workload(std::string name, std::function<void()> function);
/// Standard output is discarded. A non-zero exit status aborts the benchmark.
[[nodiscard]] Workload make_process_workload(std::string name, std::vector<test::CommandArgument> command);
[[nodiscard]] Workload make_ac3tool_workload(std::string name, std::vector<test::CommandArgument> arguments);

/// Runs `workload`, and returns in bytes the peak RSS of a process, or the increase in this process's RSS for
/// a callback.
[[nodiscard]] std::uint64_t measure_peak_memory(const Workload& workload);

/// Upper bounds on the ratio of workload time to baseline time.
struct Goal {
    double required_ratio = 0;
    std::optional<double> target_ratio;
};

/// Prevents the compiler from eliminating the computation of `value`.
template <class T>
void do_not_optimise(const T& value) {
    asm volatile("" : : "r"(&value) : "memory");
}

enum class DiscSize { small, full };

class Bench {
public:
    struct Settings {
        std::uint32_t seed = 0;
        int max_run_count = 9;
        /// Parent of the input and output directories; determines which disk is measured.
        fs::path directory;
    };

    explicit Bench(Settings settings);

    [[nodiscard]] std::uint32_t get_seed() const { return settings_.seed; }
    /// Returns the cue sheet of the demo disc for this run's seed, generating it on first use.
    [[nodiscard]] fs::path get_disc_path(DiscSize size);
    [[nodiscard]] fs::path get_input_path(const fs::path& name) const {
        return settings_.directory / "in" / name;
    }
    /// Returns a path in the output directory, which is emptied before every timed run.
    [[nodiscard]] fs::path get_output_path(const fs::path& name) const {
        return settings_.directory / "out" / name;
    }

    /// Alternates `baseline` and `workload`, and prints their median times, the ratio and the workload's peak
    /// memory. Returns the workload's median time in seconds.
    double compare_workloads(const Workload& workload, const Workload& baseline,
                             std::optional<Goal> goal = {});
    /// Prints a result row for `value` and `baseline`, both measured by the caller in `unit`.
    void report_result(const std::string& name, double value, const std::string& baseline_name,
                       double baseline, std::string_view unit, std::optional<Goal> goal = {},
                       std::optional<std::uint64_t> peak_bytes = {});

    [[nodiscard]] int get_missed_goal_count() const { return missed_goal_count_; }

private:
    [[nodiscard]] double measure_seconds(const Workload& workload);
    void clear_output();

    Settings settings_;
    int renamed_output_count_ = 0;
    int missed_goal_count_ = 0;
};

/// Define one at namespace scope in each benchmark file. `ac3bench NAME` runs only that group.
struct GroupRegistration {
    GroupRegistration(const char* name, void (*run)(Bench&)) noexcept;
};

[[nodiscard]] std::map<std::string, void (*)(Bench&)>& get_groups();

} // namespace ac3::bench
