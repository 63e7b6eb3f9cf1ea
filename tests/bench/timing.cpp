#include "bench/timing.hpp"

#include <algorithm>
#include <chrono>

namespace ac3::bench {

double measure_milliseconds(const std::function<void()>& callback) {
    const auto start = std::chrono::steady_clock::now();
    callback();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double compute_median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double measure_median_ms(std::size_t run_count, const std::function<void()>& callback) {
    std::vector<double> times(run_count);
    std::ranges::generate(times, [&] { return measure_milliseconds(callback); });
    return compute_median(std::move(times));
}

} // namespace ac3::bench
