#pragma once

#include "disc/patch_plan.hpp"

namespace ac3::disc {

/// Overwrites the sectors that `plan` changes in `out`, a relocated copy of the image; null for a dry run.
/// Returns the source numbers, ascending, of the rewritten sectors that had failed their EDC check.
std::vector<std::uint64_t> rewrite_sectors(const Disc& disc, const PatchPlan& plan, io::FileWriter* out,
                                           io::Progress& progress);

/// Stages in `outputs` a copy of the data track's file with `plan` applied. Returns as rewrite_sectors().
std::vector<std::uint64_t> write_patched_image(const Disc& disc, const PatchPlan& plan,
                                               const std::filesystem::path& target, io::OutputFiles& outputs,
                                               io::Progress& progress);

} // namespace ac3::disc
