#pragma once

#include <ac3/core/parallel.hpp>

#include <atomic>
#include <exception>
#include <vector>

namespace ac3::mod {

/// Like parallel_for(), but rethrows the exception with the lowest index, regardless of thread count.
inline void parallel_for_with_ordered_errors(std::size_t count,
                                             const std::function<void(std::size_t)>& callback) {
    std::vector<std::exception_ptr> exceptions(count);
    std::atomic<std::size_t> failed_index = count;
    parallel_for(count, [&](std::size_t i) {
        try {
            if (i < failed_index) {
                callback(i);
            }
        } catch (...) {
            exceptions[i] = std::current_exception();
            failed_index = i;
        }
    });
    for (const std::exception_ptr& exception : exceptions) {
        if (exception) {
            std::rethrow_exception(exception);
        }
    }
}

} // namespace ac3::mod
