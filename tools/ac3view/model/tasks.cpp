#include "model/tasks.hpp"

#include <algorithm>

namespace ac3::view {

using namespace std::chrono_literals;

namespace {

void dispatch_result(RunningTask& task) {
    if (std::exchange(task.result_discarded, true)) {
        return;
    }
    CompletionCallback on_complete;
    try {
        on_complete = task.result.get();
    } catch (const std::exception& error) {
        task.on_failure(error.what());
        return;
    }
    on_complete();
}

} // namespace

TaskHandle& TaskHandle::operator=(TaskHandle&& other) noexcept {
    cancel();
    task_ = std::move(other.task_);
    return *this;
}

bool TaskHandle::is_running() const {
    const auto task = task_.lock();
    return task && !task->result_discarded;
}

void TaskHandle::cancel() noexcept {
    if (const auto task = task_.lock()) {
        task->result_discarded = true;
        task->progress.cancel();
    }
}

TaskHandle TaskRunner::start_task(std::string title, TaskFunction task_function, FailureCallback on_failure) {
    const auto task = std::make_shared<RunningTask>();
    std::packaged_task<CompletionCallback(io::Progress&)> packaged(std::move(task_function));
    task->title = std::move(title);
    task->on_failure = std::move(on_failure);
    task->result = packaged.get_future();
    auto run_task = [this, &progress = task->progress, job = std::move(packaged)]() mutable {
        job(progress);
        wake_callback_();
    };
    threads_.push_back(
        std::make_unique<Thread>(Thread{task, std::async(std::launch::async, std::move(run_task))}));
    return TaskHandle(task);
}

bool TaskRunner::dispatch_results() {
    // A completion callback may start tasks and modify threads_, so remove the finished ones first.
    std::vector<std::shared_ptr<RunningTask>> finished;
    std::erase_if(threads_, [&](const std::unique_ptr<Thread>& thread) {
        const bool ready = thread->task->result.wait_for(0s) == std::future_status::ready;
        if (ready) {
            finished.push_back(thread->task);
        }
        return ready;
    });
    for (const auto& task : finished) {
        dispatch_result(*task);
    }
    return !finished.empty();
}

void TaskRunner::wait_for_tasks(std::chrono::milliseconds timeout) const {
    const auto deadline = std::chrono::steady_clock::now() + timeout;
    for (const auto& thread : threads_) {
        thread->task->result.wait_until(deadline);
    }
}

void TaskRunner::wait_for_new_tasks(std::chrono::milliseconds max_task_age,
                                    std::chrono::steady_clock::time_point deadline) const {
    for (const auto& thread : threads_) {
        if (const RunningTask& task = *thread->task; !task.title.empty() && !task.result_discarded) {
            task.result.wait_until(std::min(task.start_time + max_task_age, deadline));
        }
    }
}

void TaskRunner::cancel_and_join() {
    for (const auto& thread : threads_) {
        thread->task->progress.cancel();
    }
    threads_.clear();
}

RunningTask* TaskRunner::get_displayed_task() const {
    const auto latest_start_time = std::chrono::steady_clock::now() - 150ms;
    RunningTask* newest = nullptr;
    for (const auto& thread : threads_) {
        RunningTask& task = *thread->task;
        newest = !task.result_discarded && !task.title.empty() && task.start_time < latest_start_time
                     ? &task
                     : newest;
    }
    return newest;
}

} // namespace ac3::view
