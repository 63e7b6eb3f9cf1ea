#pragma once

#include <cstdint>
#include <span>
#include <vector>

/// Estimates how likely two series are to agree by chance.
namespace ac3::jobs {

inline constexpr double min_tracking_correlation = 0.97;

using Values = std::span<const std::int64_t>;

struct CorrelationSums {
    double count = 0;
    double sum_a = 0;
    double sum_b = 0;
    double squares_a = 0;
    double squares_b = 0;
    double products = 0;

    /// A `weight` of -1 removes the pair.
    void add_pair(double a, double b, double weight = 1) {
        count += weight;
        sum_a += weight * a;
        sum_b += weight * b;
        squares_a += weight * a * a;
        squares_b += weight * b * b;
        products += weight * a * b;
    }
    /// Pearson's r, or 0 if either series is constant.
    [[nodiscard]] double get_correlation() const;
};

/// Returns the probability that an unrelated series of the same kind equals `values`: that it has the same
/// set of values from their range, in the same order. It is 1 for a constant series.
[[nodiscard]] double estimate_equality_probability(Values values);

[[nodiscard]] double compute_correlation(Values a, Values b);

/// Returns the probability that unrelated series correlate as strongly as `a` and `b` do without their most
/// influential pair. It is never below the probability of equality.
[[nodiscard]] double estimate_correlation_probability(Values a, Values b);

/// Returns the magnitude of r below which estimate_correlation_probability() exceeds `probability`.
[[nodiscard]] double get_required_correlation(std::size_t value_count, double probability);

} // namespace ac3::jobs
