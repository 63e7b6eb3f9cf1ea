#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace ac3 {

/// Calls `callback(0)` to `callback(count - 1)` on the thread pool. Calls may nest; exceptions propagate to
/// the caller.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& callback);

/// Limits the process-wide thread pool to `thread_count` threads for the lifetime of this object.
class ThreadLimit {
public:
    explicit ThreadLimit(std::size_t thread_count);

private:
    std::shared_ptr<void> control_;
};

} // namespace ac3
