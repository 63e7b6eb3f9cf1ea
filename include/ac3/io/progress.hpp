#pragma once

#include <ac3/core/error.hpp>

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace ac3::io {

/// Progress and cancellation state shared between threads: the job updates it, and an observer polls it and
/// may cancel.
class Progress {
public:
    /// Starts a stage of `total_steps` steps. `stage` must be a string literal.
    void begin_stage(const char* stage, std::uint64_t total_steps) {
        completed_steps_ = 0;
        total_steps_ = total_steps;
        stage_ = stage;
    }

    void advance(std::uint64_t step_count = 1) {
        completed_steps_.fetch_add(step_count, std::memory_order_relaxed);
        throw_if_cancelled();
    }

    void throw_if_cancelled() const {
        if (is_cancelled()) {
            throw Cancelled();
        }
    }

    /// Async-signal-safe.
    void cancel() { cancelled_ = true; }
    [[nodiscard]] bool is_cancelled() const { return cancelled_.load(std::memory_order_relaxed); }

    [[nodiscard]] const char* get_stage() const { return stage_; }
    [[nodiscard]] double get_fraction() const {
        const auto total_steps = static_cast<double>(total_steps_);
        return total_steps == 0 ? 0 : std::min(1.0, static_cast<double>(completed_steps_) / total_steps);
    }

private:
    std::atomic<const char*> stage_ = "";
    std::atomic<std::uint64_t> completed_steps_ = 0;
    std::atomic<std::uint64_t> total_steps_ = 0;
    std::atomic<bool> cancelled_ = false;
};

} // namespace ac3::io
