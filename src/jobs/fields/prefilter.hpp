#pragma once

#include "jobs/fields/known_values.hpp"

namespace ac3::jobs {

/// Bit i is set if the value in the i-th node is above the mean.
using Signature = std::uint64_t;
inline constexpr std::size_t signature_bit_count = 64;

/// Selects the few known values that a series can be related to, without computing a correlation. The nodes
/// in which a known value is highest must all be on one side of the series' mean, and those in which it is
/// lowest on the other.
class Prefilter {
public:
    /// `node_indices` are the nodes of a Signature. Relations that are more probable than `max_probability`
    /// need not be found.
    Prefilter(std::span<const KnownValue> known_values, std::span<const std::uint32_t> node_indices,
              double max_probability);

    /// No correlation of smaller magnitude over the nodes of a Signature gives a relation.
    [[nodiscard]] double get_min_correlation() const { return min_correlation_; }
    [[nodiscard]] bool empty() const { return known_indices_.empty(); }
    /// Replaces `candidates` with indices into the known values.
    void find_candidates(Signature signature, std::vector<std::size_t>& candidates) const;

private:
    std::size_t byte_count_;
    double min_correlation_;
    std::vector<std::size_t> known_indices_;
    /// Indexed by each 64 of `known_indices_`, each byte of a signature and each value of that byte: the bit
    /// set of the known values that the byte agrees with.
    std::vector<std::uint64_t> agreeing_sets_;
};

} // namespace ac3::jobs
