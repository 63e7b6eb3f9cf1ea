#pragma once

#include <functional>
#include <vector>

namespace ac3::bench {

[[nodiscard]] double measure_milliseconds(const std::function<void()>& callback);
[[nodiscard]] double compute_median(std::vector<double> values);
[[nodiscard]] double measure_median_ms(std::size_t run_count, const std::function<void()>& callback);

} // namespace ac3::bench
