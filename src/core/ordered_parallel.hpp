#pragma once

#include <ac3/core/parallel.hpp>

#include <algorithm>
#include <type_traits>
#include <vector>

namespace ac3 {

/// Calls `produce(index)` for each index below `count` on the thread pool, and `consume(index, result)` on
/// the calling thread in index order. At most `window_size` results exist at a time.
template <class Produce, class Consume>
void produce_in_order(std::size_t count, std::size_t window_size, const Produce& produce,
                      const Consume& consume) {
    for (std::size_t first = 0; first < count; first += window_size) {
        std::vector<std::invoke_result_t<Produce, std::size_t>> results(std::min(window_size, count - first));
        parallel_for(results.size(), [&](std::size_t i) { results[i] = produce(first + i); });
        for (std::size_t i = 0; i < results.size(); ++i) {
            consume(first + i, results[i]);
        }
    }
}

} // namespace ac3
