#pragma once

#include "mod/preview.hpp"
#include "model/poller.hpp"

#include <mutex>

namespace ac3::view {

class ModLoader;

/// What a document's mods held at one time.
struct ModState {
    const ModLoader* loader = nullptr;
    /// Orders the states of one loader, from 1.
    std::uint64_t sequence_number = 0;
    mod::EditOverlay overlay;
    std::vector<io::Diagnostic> errors;
    std::vector<io::Diagnostic> warnings;
};

/// A mod::ModWatcher that the monitor's thread and the save tasks share. Thread-safe.
class ModLoader {
public:
    ModLoader(std::shared_ptr<const source::Source> source, std::vector<std::filesystem::path> mod_paths,
              mod::EditOptions options)
        : watcher_(std::move(source), std::move(mod_paths), options) {}

    [[nodiscard]] ModState load_state(io::Progress& progress);
    /// Returns nullopt if nothing changed since the last state. A non-empty `node_path` limits the check to
    /// its record.
    [[nodiscard]] std::optional<ModState> poll_state(io::Progress& progress, std::string_view node_path);

private:
    [[nodiscard]] ModState make_state();

    std::mutex mutex_;
    mod::ModWatcher watcher_;
    std::uint64_t state_count_ = 0;
    bool has_unreported_changes_ = true;
};

/// Follows the files of mods in the background.
class ModMonitor {
public:
    explicit ModMonitor(std::shared_ptr<ModLoader> loader) : loader_(std::move(loader)) {}

    [[nodiscard]] const std::shared_ptr<ModLoader>& get_loader() const { return loader_; }
    /// Returns the newest state that has not been returned yet. From now on, the record that contains
    /// `visible_path` is checked at every poll, and the others as often as the size of the mods allows.
    [[nodiscard]] std::optional<ModState> consume_state(std::string visible_path);

private:
    bool poll_files(io::Progress& progress);

    std::shared_ptr<ModLoader> loader_;
    std::mutex mutex_;
    std::string visible_path_;
    std::optional<ModState> pending_state_;
    std::chrono::steady_clock::time_point next_full_scan_time_;
    /// Declared last, because its thread uses the other members.
    Poller poller_{[this](io::Progress& progress) { return poll_files(progress); }};
};

} // namespace ac3::view
