#include "ac3tool/progress_bar.hpp"

namespace ac3::tool {

ProgressBar::ProgressBar(const io::Progress& progress)
    : progress_(progress),
      thread_([this](const std::stop_token& stop_token) { run_redraw_loop(stop_token); }) {}

std::unique_lock<std::mutex> ProgressBar::hide() {
    std::unique_lock lock(mutex_);
    erase();
    return lock;
}

void ProgressBar::run_redraw_loop(const std::stop_token& stop_token) {
    constexpr std::chrono::milliseconds redraw_interval(100);
    constexpr int bar_width = 30;
    std::condition_variable_any stop_condition;
    std::unique_lock lock(mutex_);
    while (!stop_condition.wait_for(lock, stop_token, redraw_interval,
                                    [&] { return stop_token.stop_requested(); })) {
        const double fraction = progress_.get_fraction();
        if (*progress_.get_stage() != '\0' && fraction < 1) {
            const std::string filled(static_cast<std::size_t>(fraction * bar_width), '#');
            std::fputs(fmt::format("\r\x1b[K{} [{:{}}] {:3.0f}%", progress_.get_stage(), filled, bar_width,
                                   100 * fraction)
                           .c_str(),
                       stderr);
            visible_ = true;
        }
    }
    erase();
}

void ProgressBar::erase() {
    if (std::exchange(visible_, false)) {
        std::fputs("\r\x1b[K", stderr);
    }
}

} // namespace ac3::tool
