#include "model/mod_monitor.hpp"

namespace ac3::view {

ModState ModLoader::load_state(io::Progress& progress) {
    const std::scoped_lock lock(mutex_);
    // A cancelled scan may have read some records, which the next poll must still report.
    has_unreported_changes_ = true;
    watcher_.reload_changed_files(progress);
    return make_state();
}

std::optional<ModState> ModLoader::poll_state(io::Progress& progress, std::string_view node_path) {
    const std::scoped_lock lock(mutex_);
    const bool was_unreported = std::exchange(has_unreported_changes_, true);
    has_unreported_changes_ =
        watcher_.reload_changed_files(progress, was_unreported ? "" : node_path) || was_unreported;
    return has_unreported_changes_ ? std::optional(make_state()) : std::nullopt;
}

ModState ModLoader::make_state() {
    has_unreported_changes_ = false;
    return {this, ++state_count_, watcher_.get_overlay(), watcher_.get_errors(), watcher_.get_warnings()};
}

std::optional<ModState> ModMonitor::consume_state(std::string visible_path) {
    const std::scoped_lock lock(mutex_);
    visible_path_ = std::move(visible_path);
    return std::exchange(pending_state_, std::nullopt);
}

bool ModMonitor::poll_files(io::Progress& progress) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start_time = Clock::now();
    std::unique_lock lock(mutex_);
    const std::string node_path = start_time < next_full_scan_time_ ? visible_path_ : "";
    if (start_time < next_full_scan_time_ && node_path.empty()) {
        return false;
    }
    lock.unlock();
    std::optional<ModState> state;
    try {
        state = loader_->poll_state(progress, node_path);
    } catch (const std::exception&) {
        // A directory can vanish while it is listed. The next poll scans everything again.
        progress.throw_if_cancelled();
    }
    if (node_path.empty()) {
        // A mod can be a whole extraction, so full scans get 5% of the time, and run at least every 3
        // seconds.
        next_full_scan_time_ = Clock::now() + std::min<Clock::duration>(20 * (Clock::now() - start_time),
                                                                        std::chrono::seconds(3));
    }
    if (!state) {
        return false;
    }
    lock.lock();
    pending_state_ = std::move(state);
    return true;
}

} // namespace ac3::view
