#include "format/decode_cache.hpp"

#include <algorithm>

namespace ac3::format {

std::shared_ptr<DecodeCache::Entry> DecodeCache::acquire_entry(const std::string& key) {
    constexpr std::size_t max_entry_count = 64;
    const std::scoped_lock lock(mutex_);
    auto entry = std::ranges::find(entries_, key, &Entry::key);
    if (entry == entries_.end()) {
        entries_.resize(std::min(entries_.size(), max_entry_count - 1));
        entry = entries_.insert(entries_.end(), std::make_shared<Entry>(key));
    }
    std::rotate(entries_.begin(), entry, std::next(entry));
    return entries_.front();
}

} // namespace ac3::format
