#pragma once

#include "demo/world/faces.hpp"

/// Buildings and ships.
namespace ac3::demo {

/// The entries of slot 5.
enum class Structure : std::uint8_t {
    frigate,
    carrier,
    freighter,
    lighthouse,
    spire,
    stepped_tower,
    bridge,
    radar,
    radar_wreck,
    hangar,
    control_tower
};
inline constexpr std::size_t structure_count = 11;

/// The origin is on the ground or the waterline, and a ship's bow points roughly north-east.
[[nodiscard]] Faces make_structure(Structure structure);
/// A box that stands on `base_centre`. `style` is 0, 1 or 2.
[[nodiscard]] Faces make_building(const Vec3& base_centre, const Vec3& size, std::size_t style);

/// Returns one TIM for all structures, with its colours multiplied by `tint`.
[[nodiscard]] Bytes make_structure_texture(const Vec3& tint, bool has_lit_windows);
/// Returns the index in the fog block of the palette entry of the warning lights.
[[nodiscard]] int get_beacon_palette_entry();

} // namespace ac3::demo
