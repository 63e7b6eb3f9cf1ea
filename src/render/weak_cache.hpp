#pragma once

#include <memory>
#include <unordered_map>

namespace ac3::render {

/// Values derived from immutable shared objects, such as uploaded textures. It does not keep a key alive.
template <class Key, class Value>
class WeakCache {
public:
    /// Calls `make_value(*key)` unless a value for `key` is cached.
    template <class Factory>
    Value& get_or_make(const std::shared_ptr<const Key>& key, Factory make_value) {
        Entry& entry = entries_[key.get()];
        if (entry.key.expired()) {
            entry = {key, std::make_unique<Value>(make_value(*key))};
        }
        return *entry.value;
    }

    void erase_expired() {
        std::erase_if(entries_, [](const auto& pair) { return pair.second.key.expired(); });
    }

private:
    struct Entry {
        std::weak_ptr<const Key> key;
        std::unique_ptr<Value> value;
    };

    std::unordered_map<const Key*, Entry> entries_;
};

} // namespace ac3::render
