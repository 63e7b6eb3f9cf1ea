#pragma once

#include "mission/records/record_io.hpp"

#include <array>

namespace ac3::mission {

/// The value of a one-byte index that selects nothing.
inline constexpr std::uint8_t no_index = 0xFF;
inline constexpr std::uint8_t path_behaviour = 5;
inline constexpr std::uint8_t track_behaviour = 6;

/// Child 0 of a script variant. A table or route that lies outside the file is empty.
struct UnitTables {
    std::vector<record::Formation> formations;
    std::vector<record::Link> links;
    /// Record 0 is the player's start, and record 1 is unused.
    std::vector<record::Aircraft> aircraft;
    std::vector<record::Attribute> attributes;
    std::vector<record::Behaviour> behaviours;
    std::vector<record::PilotSkill> pilot_skills;
    std::vector<record::Missile> missiles;
    std::vector<record::Gun> guns;
    std::vector<record::GroundObject> ground_objects;
    std::vector<record::GroundWeapon> ground_weapons;
    std::vector<record::GroundMotion> ground_motions;
    std::vector<record::GroundAnimation> ground_animations;
    /// Without their end markers.
    std::array<std::vector<record::PathPoint>, 16> paths;
    std::array<std::vector<record::TrackKey>, 4> tracks;
};

/// Fails if the header, the aircraft or the ground objects lie outside `bytes`.
[[nodiscard]] ParseResult<UnitTables> parse_unit_tables(ByteSpan bytes, ParseLog* log = nullptr);
[[nodiscard]] Bytes write_unit_tables(const UnitTables& tables);

} // namespace ac3::mission
