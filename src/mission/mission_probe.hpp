#pragma once

#include <ac3/archive/archive.hpp>
#include <ac3/core/bytes.hpp>

#include <optional>
#include <string>

namespace ac3::mission {

/// Tests the slot contents instead of the record index, since modded discs reorder missions.
[[nodiscard]] bool probe_mission(ByteSpan bytes);
/// Returns the cause if `bytes` has the slots of a mission but a corrupt slot count or offset table.
[[nodiscard]] std::optional<std::string> detect_mission_corruption(ByteSpan bytes);
/// True if a record has a mission's offset table, a sky file, and a ULZ signature in each slot that requires
/// one. It reads only those few sectors; if false, the record may still be a mission.
[[nodiscard]] bool has_regular_mission_slots(const archive::Archive& archive, std::size_t record);

} // namespace ac3::mission
