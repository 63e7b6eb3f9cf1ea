#include "jobs/fields/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::jobs {
namespace {

struct Distribution {
    std::size_t distinct_count = 0;
    /// The number of values that differ from the most frequent one.
    std::size_t non_modal_count = 0;
    /// The probability that a random permutation leaves the series unchanged.
    double order_probability = 1;
    /// The probability that as many distinct values drawn from the range are the same ones.
    double value_probability = 1;

    [[nodiscard]] double get_equality_probability() const { return order_probability * value_probability; }
};

Distribution compute_distribution(Values series) {
    std::vector<std::int64_t> values(series.begin(), series.end());
    std::ranges::sort(values);
    Distribution result;
    std::size_t mode_count = 0;
    for (std::size_t i = 0, run_length = 0; i < values.size(); ++i) {
        run_length = i > 0 && values[i] == values[i - 1] ? run_length + 1 : 1;
        result.distinct_count += run_length == 1 ? 1 : 0;
        result.order_probability *= static_cast<double>(run_length) / static_cast<double>(i + 1);
        mode_count = std::max(mode_count, run_length);
    }
    result.non_modal_count = values.size() - mode_count;
    // Two values are often a flag, such as 0 and 255, whose range says nothing.
    for (std::size_t i = 0; result.distinct_count > 2 && i + 1 < result.distinct_count; ++i) {
        const double range = static_cast<double>(values.back()) - static_cast<double>(values.front()) + 1;
        result.value_probability *=
            static_cast<double>(i + 1) / std::max(range - static_cast<double>(i), 1.0);
    }
    result.value_probability = std::min(result.value_probability, 1.0);
    return result;
}

/// Subtracting the first value avoids catastrophic cancellation in the sums of squares.
double get_relative_value(Values values, std::size_t index) {
    return static_cast<double>(values[index]) - static_cast<double>(values.front());
}

CorrelationSums compute_correlation_sums(Values a, Values b) {
    CorrelationSums sums;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sums.add_pair(get_relative_value(a, i), get_relative_value(b, i));
    }
    return sums;
}

/// An upper bound of the two-sided p-value of Pearson's r, for at least one degree of freedom.
double bound_p_value(double correlation, std::size_t degrees_of_freedom) {
    return std::pow(1 - correlation * correlation, static_cast<double>(degrees_of_freedom) / 2);
}

} // namespace

double CorrelationSums::get_correlation() const {
    const double variances = (count * squares_a - sum_a * sum_a) * (count * squares_b - sum_b * sum_b);
    return variances > 0 ? std::clamp((count * products - sum_a * sum_b) / std::sqrt(variances), -1.0, 1.0)
                         : 0;
}

double estimate_equality_probability(Values values) {
    return compute_distribution(values).get_equality_probability();
}

double compute_correlation(Values a, Values b) {
    return compute_correlation_sums(a, b).get_correlation();
}

double estimate_correlation_probability(Values a, Values b) {
    const CorrelationSums sums = compute_correlation_sums(a, b);
    double weakest_correlation = 1;
    for (std::size_t i = 0; i < a.size(); ++i) {
        CorrelationSums without_pair = sums;
        without_pair.add_pair(get_relative_value(a, i), get_relative_value(b, i), -1);
        weakest_correlation = std::min(weakest_correlation, std::abs(without_pair.get_correlation()));
    }
    const Distribution first = compute_distribution(a);
    const Distribution second = compute_distribution(b);
    // The p-value assumes continuous values. Either count only distinct values, or count all of them but
    // accept that some permutation always matches the ties.
    const std::size_t distinct_count = std::min(first.distinct_count, second.distinct_count);
    const double by_distinct_values =
        distinct_count > 3 ? bound_p_value(weakest_correlation, distinct_count - 3) : 1;
    const std::size_t non_modal_count = std::min(first.non_modal_count, second.non_modal_count);
    const double by_all_values =
        std::max({non_modal_count > 1 ? bound_p_value(weakest_correlation, a.size() - 3) : 1,
                  first.order_probability, second.order_probability});
    return std::max({std::min(by_distinct_values, by_all_values), first.get_equality_probability(),
                     second.get_equality_probability()});
}

double get_required_correlation(std::size_t value_count, double probability) {
    return value_count <= 3 ? 1
                            : std::sqrt(1 - std::pow(probability, 2 / static_cast<double>(value_count - 3)));
}

} // namespace ac3::jobs
