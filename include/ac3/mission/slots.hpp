#pragma once

#include <ac3/archive/tree.hpp>
#include <ac3/mission/cloud_file.hpp>

/// The slot layout of a mission container, and mission detection.
namespace ac3::mission {

inline constexpr std::size_t slot_count = 17;
inline constexpr std::size_t sky_slot = 0;
inline constexpr std::size_t tile_map_slot = 1;
inline constexpr std::size_t tile_slot = 2;
inline constexpr std::size_t unit_model_slot = 3;
inline constexpr std::size_t weapon_model_slot = 4;
inline constexpr std::size_t object_slot = 5;
inline constexpr std::size_t normals_slot = 6;
inline constexpr std::size_t script_slot = 7;
inline constexpr std::size_t tile_patch_slot = 8;
inline constexpr std::size_t cloud_file_slot = 9;
inline constexpr std::size_t first_texture_slot = 11;
inline constexpr std::size_t sky_texture_slot = 14;
inline constexpr std::size_t last_texture_slot = 15;
/// The game requires this slot to be uncompressed and all lower slots to be ULZ-compressed.
inline constexpr std::size_t sound_slot = 16;

/// The container format of a mission. It is detected by the slot contents instead of the record index, since
/// modded discs reorder missions.
[[nodiscard]] const format::Format& get_mission_format();
[[nodiscard]] format::Slot get_mission_slot(std::size_t slot);

[[nodiscard]] bool is_mission(const io::Node& node);

inline constexpr std::size_t mission_prefix_size = 8;
/// Tests the first mission_prefix_size bytes of a stored record. If false, the rest need not be read.
[[nodiscard]] bool can_be_mission(ByteSpan stored_prefix);

} // namespace ac3::mission
