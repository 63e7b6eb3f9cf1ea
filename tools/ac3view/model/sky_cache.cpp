#include "model/sky_cache.hpp"

namespace ac3::view {

SkyCache::SkyCache(TaskRunner& tasks, const OpenedSource& opened) : tasks_(tasks), source_(opened.source) {
    if (opened.initial_sky) {
        slots_[opened.initial_sky->get_entry().key].sky = opened.initial_sky;
    }
}

const SkyCache::Slot& SkyCache::get_or_load(const source::SkyEntry& entry, const mod::EditHistory& edits) {
    // Fits the displayed sky, its two prefetched neighbours, the side-by-side sky and four recent ones.
    constexpr std::size_t capacity = 8;
    Slot& slot = slots_[entry.key];
    slot.last_use = ++use_count_;
    if (const std::uint64_t revision = edits.get_revision();
        !slot.task.is_running() && std::exchange(slot.revision, revision) != revision) {
        if (slot.sky && slot.sky->can_apply_edits(edits.get_overlay())) {
            slot.sky->apply_edits(edits.get_overlay());
        } else {
            start_load(slot, entry, edits.get_overlay());
        }
    }
    if (slots_.size() > capacity) {
        slots_.erase(
            std::ranges::min_element(slots_, {}, [](const auto& item) { return item.second.last_use; }));
    }
    return slot;
}

void SkyCache::start_load(Slot& slot, const source::SkyEntry& entry, const mod::EditOverlay& overlay) {
    const auto load_sky = [&slot, source = source_, entry, overlay](io::Progress&) -> CompletionCallback {
        return [&slot, sky = std::make_shared<jobs::LiveSky>(*source, entry, overlay)] {
            slot.sky = sky;
            slot.error.clear();
        };
    };
    slot.task = tasks_.start_task("Loading the sky", load_sky, [&slot](const std::string& message) {
        slot.sky.reset();
        slot.error = message;
    });
}

} // namespace ac3::view
