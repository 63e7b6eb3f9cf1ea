#pragma once

#include "model/tasks.hpp"

#include <optional>

namespace ac3::view {

/// The load state of an AsyncValue, independent of its key and value types.
class AsyncState {
public:
    AsyncState() = default;
    AsyncState(const AsyncState&) = delete;

    [[nodiscard]] bool is_running() const { return task_.is_running(); }
    /// Empty unless the task failed or was cancelled.
    [[nodiscard]] const std::string& get_error() const { return error_; }
    void retry() { retry_requested_ = true; }

protected:
    TaskHandle task_;
    std::string error_;
    bool retry_requested_ = false;
};

/// A value computed on a worker thread, and recomputed when its key changes.
template <class Key, class Value>
class AsyncValue : public AsyncState {
public:
    /// Called every frame. Returns the previous value until the new one is ready, to avoid flicker.
    /// `load_value` takes an io::Progress& and returns a Value.
    template <class Loader>
    Value* get_or_load(TaskRunner& tasks, const Key& key, std::string_view title, const Loader& load_value) {
        if (std::exchange(retry_requested_, false) || key_ != key) {
            key_ = key;
            error_.clear();
            const auto run_task = [this, load_value](io::Progress& progress) -> CompletionCallback {
                return [this, loaded_value = std::make_shared<Value>(load_value(progress))] {
                    value_ = loaded_value;
                };
            };
            task_ = tasks.start_task(std::string(title), run_task, [this](const std::string& message) {
                error_ = message;
                value_.reset();
            });
        }
        return value_.get();
    }

    [[nodiscard]] const std::shared_ptr<Value>& get_value() const { return value_; }

private:
    std::optional<Key> key_;
    std::shared_ptr<Value> value_;
};

} // namespace ac3::view
