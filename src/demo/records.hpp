#pragma once

#include "demo/scenes.hpp"

/// The records of the demo's archive.
namespace ac3::demo {

/// The amount of non-sky data in a record.
enum class ContentSize { minimal, retail };

/// Record 0: the lens flare, which all missions share.
[[nodiscard]] Bytes make_shared_record(RandomGenerator random);
[[nodiscard]] Bytes make_overlay_record(ContentSize content_size, RandomGenerator random);
[[nodiscard]] Bytes make_mission_record(const Scene& scene, ContentSize content_size, RandomGenerator random);
/// One container of TIMs for each format edge case that occurs on retail discs.
[[nodiscard]] Bytes make_tim_edge_case_record(ContentSize content_size, RandomGenerator random);
/// Compressed and uncompressed textures and data, like the records of menus and briefings.
[[nodiscard]] Bytes make_asset_record(ContentSize content_size, RandomGenerator random);

} // namespace ac3::demo
