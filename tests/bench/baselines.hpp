#pragma once

#include "bench/bench.hpp"

namespace ac3::bench {

/// The stored bytes of every ULZ item of a source.
[[nodiscard]] std::vector<SharedBytes> collect_ulz_items(const fs::path& source);
/// Decodes every ULZ item of `source` in memory with the byte-at-a-time reference decoder.
[[nodiscard]] Workload make_reference_decode_workload(const fs::path& source);
/// Copies and flushes the .bin file of `cue`, which must come from Bench::get_disc_path().
[[nodiscard]] Workload make_image_copy_workload(Bench& bench, const fs::path& cue);

[[nodiscard]] inline std::string format_workload_name(std::string_view name, DiscSize size) {
    return std::string(name).append(size == DiscSize::full ? ", full disc" : ", small disc");
}

/// Goals apply only to DiscSize::full.
[[nodiscard]] inline std::optional<Goal> get_goal_for_size(DiscSize size, Goal goal) {
    return size == DiscSize::full ? std::optional(goal) : std::nullopt;
}

} // namespace ac3::bench
