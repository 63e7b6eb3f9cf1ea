#pragma once

#include <ac3/io/node.hpp>

#include <deque>
#include <mutex>

namespace ac3::format {

/// Shares data between the decoders of one tree's nodes, such as the VRAM that all models of a mission
/// sample. Thread-safe. It keeps the most recently used values, so create one for each job or document.
class DecodeCache {
public:
    explicit DecodeCache(io::NodePtr root) : root_(std::move(root)) {}

    [[nodiscard]] const io::NodePtr& get_root() const { return root_; }

    /// Calls `make_value` unless `key` is cached. Each key must always be used with the same `T`. Other
    /// callers with that key block meanwhile, so `make_value` must not use the thread pool.
    template <class T>
    [[nodiscard]] std::shared_ptr<const T>
    get_value(const std::string& key, const std::function<std::shared_ptr<const T>()>& make_value) {
        const std::shared_ptr<Entry> entry = acquire_entry(key);
        const std::scoped_lock lock(entry->mutex);
        if (!entry->has_value) {
            entry->value = make_value();
            entry->has_value = true;
        }
        return std::static_pointer_cast<const T>(entry->value);
    }

private:
    struct Entry {
        std::string key;
        std::mutex mutex;
        bool has_value = false;
        std::shared_ptr<const void> value;
    };

    [[nodiscard]] std::shared_ptr<Entry> acquire_entry(const std::string& key);

    io::NodePtr root_;
    std::mutex mutex_;
    /// The most recently used first.
    std::deque<std::shared_ptr<Entry>> entries_;
};

} // namespace ac3::format
