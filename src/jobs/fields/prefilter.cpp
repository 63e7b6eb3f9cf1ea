#include "jobs/fields/prefilter.hpp"

#include "jobs/fields/statistics.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace ac3::jobs {
namespace {

constexpr std::size_t byte_value_count = 256;

struct ExtremeNodes {
    Signature highest = 0;
    Signature lowest = 0;
};

/// Returns nullopt if `known` is too probable in these nodes.
std::optional<ExtremeNodes> select_extreme_nodes(const KnownValue& known,
                                                 std::span<const std::uint32_t> node_indices,
                                                 double max_probability, double min_correlation) {
    std::vector<std::pair<std::int64_t, std::size_t>> values_and_bits;
    values_and_bits.reserve(node_indices.size());
    CorrelationSums sums;
    for (std::size_t bit = 0; bit < node_indices.size(); ++bit) {
        if (const std::optional<std::int64_t>& value = known.series[node_indices[bit]]) {
            values_and_bits.emplace_back(*value, bit);
            sums.add_pair(static_cast<double>(*value) - static_cast<double>(values_and_bits.front().first),
                          0);
        }
    }
    if (values_and_bits.empty()) {
        return std::nullopt;
    }
    const double mean = static_cast<double>(values_and_bits.front().first) + sums.sum_a / sums.count;
    std::ranges::sort(values_and_bits);
    const auto values = std::ranges::to<std::vector>(std::views::keys(values_and_bits));
    if (estimate_equality_probability(values) > max_probability) {
        return std::nullopt;
    }
    // At `min_correlation`, the whole residual cannot move a value that is farther than this across the mean.
    const double certain_deviation = std::sqrt((sums.squares_a - sums.sum_a * sums.sum_a / sums.count) *
                                               (1 - min_correlation * min_correlation));
    const std::size_t count_per_side = std::clamp<std::size_t>(values.size() / 4, 1, 10);
    ExtremeNodes extremes;
    for (std::size_t rank = 0; rank < values.size(); ++rank) {
        const double deviation = static_cast<double>(values[rank]) - mean;
        const bool is_certain =
            values.size() == node_indices.size() && std::abs(deviation) > certain_deviation;
        const Signature bit = Signature{1} << values_and_bits[rank].second;
        extremes.lowest |= deviation < 0 && (is_certain || rank < count_per_side) ? bit : 0;
        extremes.highest |= deviation > 0 && (is_certain || rank + count_per_side >= values.size()) ? bit : 0;
    }
    return extremes;
}

/// Fills `sets` for the 8 nodes from `first_bit`, and for up to 64 known values.
void fill_agreeing_sets(std::span<const ExtremeNodes> known_extremes, std::size_t first_bit,
                        std::span<std::uint64_t> sets) {
    sets[0] = ~std::uint64_t{0} >> (64 - known_extremes.size());
    for (std::size_t bit = 0; bit < 8; ++bit) {
        std::uint64_t requires_one = 0;
        std::uint64_t requires_zero = 0;
        for (std::size_t i = 0; i < known_extremes.size(); ++i) {
            requires_one |= (known_extremes[i].highest >> (first_bit + bit) & 1) << i;
            requires_zero |= (known_extremes[i].lowest >> (first_bit + bit) & 1) << i;
        }
        for (std::size_t value = 0; value < std::size_t{1} << bit; ++value) {
            sets[value | std::size_t{1} << bit] = sets[value] & ~requires_zero;
            sets[value] &= ~requires_one;
        }
    }
}

} // namespace

Prefilter::Prefilter(std::span<const KnownValue> known_values, std::span<const std::uint32_t> node_indices,
                     double max_probability)
    : byte_count_(divide_round_up(node_indices.size(), 8)) {
    // A full signature may be a sample of the nodes, whose statistics differ from those of all.
    const bool is_sample = node_indices.size() == signature_bit_count;
    const double rounding_tolerance = is_sample ? 0.1 : 1e-4;
    min_correlation_ =
        std::max(min_tracking_correlation, get_required_correlation(node_indices.size(), max_probability)) -
        rounding_tolerance;
    std::vector<ExtremeNodes> selected;
    for (std::size_t i = 0; i < known_values.size(); ++i) {
        if (const auto extremes = select_extreme_nodes(known_values[i], node_indices,
                                                       is_sample ? 0.5 : max_probability, min_correlation_)) {
            known_indices_.push_back(i);
            selected.push_back(*extremes);
        }
    }
    for (std::size_t first = 0; first < selected.size(); first += 64) {
        const std::span<const ExtremeNodes> group =
            std::span(selected).subspan(first, std::min<std::size_t>(64, selected.size() - first));
        for (std::size_t byte = 0; byte < byte_count_; ++byte) {
            agreeing_sets_.resize(agreeing_sets_.size() + byte_value_count);
            fill_agreeing_sets(group, 8 * byte, std::span(agreeing_sets_).last(byte_value_count));
        }
    }
}

void Prefilter::find_candidates(Signature signature, std::vector<std::size_t>& candidates) const {
    candidates.clear();
    const std::uint64_t* sets = agreeing_sets_.data();
    for (std::size_t first = 0; first < known_indices_.size(); first += 64) {
        std::uint64_t positive = ~std::uint64_t{0};
        std::uint64_t negative = positive;
        for (std::size_t byte = 0; byte < byte_count_; ++byte, sets += byte_value_count) {
            positive &= sets[signature >> 8 * byte & 0xFF];
            negative &= sets[~signature >> 8 * byte & 0xFF];
        }
        for (std::uint64_t set = positive | negative; set != 0; set &= set - 1) {
            candidates.push_back(known_indices_[first + std::countr_zero(set)]);
        }
    }
}

} // namespace ac3::jobs
