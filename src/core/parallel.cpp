#include <ac3/core/parallel.hpp>

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

namespace ac3 {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& callback) {
    if (count == 1) {
        callback(0);
    } else if (count > 1) {
        // Use an isolated context: otherwise an exception in an outer loop cancels this loop, which then
        // returns normally with iterations skipped.
        tbb::task_group_context context(tbb::task_group_context::isolated);
        tbb::parallel_for(std::size_t{0}, count, callback, context);
    }
}

ThreadLimit::ThreadLimit(std::size_t thread_count)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     thread_count)) {}

} // namespace ac3
