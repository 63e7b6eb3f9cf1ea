#pragma once

#include <ac3/io/progress.hpp>

#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <string>
#include <vector>

namespace ac3::view {

/// Runs on the main thread after the TaskFunction has returned it.
using CompletionCallback = std::function<void()>;
/// Runs on a worker thread, so it must own all the data that it reads.
using TaskFunction = std::function<CompletionCallback(io::Progress&)>;
using FailureCallback = std::function<void(const std::string& message)>;

struct RunningTask {
    /// Displayed in the status bar. Empty for a background task, which is hidden and never delays a frame.
    std::string title;
    io::Progress progress;
    std::chrono::steady_clock::time_point start_time = std::chrono::steady_clock::now();
    FailureCallback on_failure;
    std::future<CompletionCallback> result;
    /// Set when the handle is released or the result has been dispatched; no further callback runs.
    bool result_discarded = false;
};

/// Destroying or reassigning the handle cancels the task and suppresses its callbacks.
class TaskHandle {
public:
    TaskHandle() = default;
    explicit TaskHandle(const std::shared_ptr<RunningTask>& task) : task_(task) {}
    TaskHandle(TaskHandle&&) = default;
    TaskHandle& operator=(TaskHandle&& other) noexcept;
    ~TaskHandle() { cancel(); }

    [[nodiscard]] bool is_running() const;

private:
    void cancel() noexcept;

    std::weak_ptr<RunningTask> task_;
};

/// Runs each background task on its own thread.
class TaskRunner {
public:
    /// `wake_callback` is called on the worker thread when a task finishes.
    explicit TaskRunner(std::function<void()> wake_callback) : wake_callback_(std::move(wake_callback)) {}
    TaskRunner(const TaskRunner&) = delete;
    ~TaskRunner() { cancel_and_join(); }

    [[nodiscard]] TaskHandle start_task(std::string title, TaskFunction task_function,
                                        FailureCallback on_failure);
    /// Runs the callbacks of the finished tasks. Returns whether any task had finished.
    bool dispatch_results();
    /// Blocks until all tasks have finished or `timeout` expires.
    void wait_for_tasks(std::chrono::milliseconds timeout) const;
    /// Blocks until each task that has a title has finished or has run for `max_task_age`, or until
    /// `deadline`.
    void wait_for_new_tasks(std::chrono::milliseconds max_task_age,
                            std::chrono::steady_clock::time_point deadline) const;
    void cancel_and_join();

    [[nodiscard]] bool is_busy() const { return !threads_.empty(); }
    /// The most recent task that has a title and has run for more than 150 ms, or null.
    [[nodiscard]] RunningTask* get_displayed_task() const;

private:
    struct Thread {
        std::shared_ptr<RunningTask> task;
        /// Declared last, so that its destructor joins the thread before `task` is destroyed.
        std::future<void> completion;
    };

    std::function<void()> wake_callback_;
    std::vector<std::unique_ptr<Thread>> threads_;
};

} // namespace ac3::view
