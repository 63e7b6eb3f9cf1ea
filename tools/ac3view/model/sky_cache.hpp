#pragma once

#include "model/async_value.hpp"
#include "model/open_request.hpp"

#include <map>

namespace ac3::view {

/// An LRU cache of skies, which are loaded on worker threads.
class SkyCache {
public:
    struct Slot {
        /// Null while loading and after an error.
        std::shared_ptr<jobs::LiveSky> sky;
        std::string error;
        TaskHandle task;
        std::uint64_t last_use = 0;
        /// The edit revision that `sky` or `error` reflects, or that `task` loads.
        std::optional<std::uint64_t> revision;
    };

    SkyCache(TaskRunner& tasks, const OpenedSource& opened);

    /// Starts the load on a cache miss, and applies `edits`. If they need a reload, the slot keeps its sky
    /// until that ends.
    const Slot& get_or_load(const source::SkyEntry& entry, const mod::EditHistory& edits);

private:
    void start_load(Slot& slot, const source::SkyEntry& entry, const mod::EditOverlay& overlay);

    TaskRunner& tasks_;
    std::shared_ptr<const source::Source> source_;
    /// Keyed by SkyEntry::key.
    std::map<std::string, Slot> slots_;
    std::uint64_t use_count_ = 0;
};

} // namespace ac3::view
