#pragma once

#include <ac3/io/progress.hpp>

#include <condition_variable>
#include <mutex>
#include <thread>

namespace ac3::tool {

/// Redraws `progress` on standard error every 100 ms, so a shorter operation displays no bar.
class ProgressBar {
public:
    explicit ProgressBar(const io::Progress& progress);

    /// Erases the bar and suspends redrawing while the returned lock is held.
    [[nodiscard]] std::unique_lock<std::mutex> hide();

private:
    void run_redraw_loop(const std::stop_token& stop_token);
    void erase();

    const io::Progress& progress_;
    std::mutex mutex_;
    bool visible_ = false;
    std::jthread thread_;
};

} // namespace ac3::tool
