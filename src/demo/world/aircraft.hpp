#pragma once

#include "demo/world/faces.hpp"

/// Aircraft of our own design.
namespace ac3::demo {

/// A canard delta, a forward-swept fighter and a transport.
inline constexpr std::size_t aircraft_design_count = 3;
/// Design i is this LOD group plus i.
inline constexpr std::size_t first_aircraft_group = 2;

/// Returns slot 3 of a mission.
[[nodiscard]] Bytes make_unit_model_table(const BakedLight& light);
/// Returns slot 4, which has a missile in four sizes.
[[nodiscard]] Bytes make_weapon_model_table(const BakedLight& light);
/// Returns slot 12: the textures of both tables, with their colours multiplied by `tint`.
[[nodiscard]] Bytes make_unit_textures(const Vec3& tint);
/// `index` selects a design and its colours.
[[nodiscard]] Bytes make_player_aircraft_record(std::size_t index);

} // namespace ac3::demo
