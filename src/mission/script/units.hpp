#pragma once

#include "mission/script/script.hpp"

#include <glm/vec3.hpp>

/// A script's records in world units and degrees. X is east, Y down and Z north.
namespace ac3::mission {

/// Ground object i is unit `first_ground_unit_id + i`; aircraft i is unit i.
inline constexpr std::size_t first_ground_unit_id = 32;
inline constexpr std::uint8_t target_unit_flag = 1;
inline constexpr std::uint8_t protected_unit_flag = 2;

/// A file may hold other values.
enum class Side : std::uint8_t { friendly, enemy, neutral };

struct Pose {
    glm::dvec3 position{};
    /// Positive is nose up.
    double pitch_degrees = 0;
    /// 0 is north and 90 is east.
    double heading_degrees = 0;
    /// Positive is right wing down.
    double roll_degrees = 0;
};

enum class RouteKind { path, track };

struct Route {
    RouteKind kind = RouteKind::path;
    /// In UnitTables::paths or UnitTables::tracks.
    std::size_t index = 0;
    /// Omits path points at (0, 0, 0), whose manoeuvres have no position.
    std::vector<glm::dvec3> points;
    /// The aircraft that have a behaviour which follows this route.
    std::vector<std::size_t> unit_ids;
};

struct Unit {
    std::size_t id = 0;
    bool is_aircraft = false;
    Side side = Side::friendly;
    std::uint8_t type = 0;
    /// A LOD group if `has_lod_model`; otherwise an entry of slot 5, or no_index.
    std::uint8_t model = 0;
    /// The game rotates only LOD models; it translates an entry of slot 5 whatever its angles.
    bool has_lod_model = false;
    Pose pose;
    std::uint8_t flags = 0;
    /// Unset if the unit's attribute record is missing.
    std::optional<int> health;

    /// False at (0, 0, 0), which is a placeholder for a position that the script sets later.
    [[nodiscard]] bool has_position() const { return pose.position != glm::dvec3(0); }
    [[nodiscard]] bool is_target() const { return (flags & target_unit_flag) != 0; }
    [[nodiscard]] bool is_protected() const { return (flags & protected_unit_flag) != 0; }
};

struct MissionArea {
    double min_x = 0;
    double max_x = 0;
    double min_z = 0;
    double max_z = 0;
};

[[nodiscard]] std::optional<Pose> get_player_start(const ScriptVariant& variant);
/// Returns every unit except 0 and 1, sorted by id.
[[nodiscard]] std::vector<Unit> get_units(const ScriptVariant& variant);
/// Returns the non-empty paths, then the non-empty tracks.
[[nodiscard]] std::vector<Route> get_routes(const ScriptVariant& variant);
/// The Y of the sea or base ground.
[[nodiscard]] std::optional<double> get_ground_y(const ScriptVariant& variant);
[[nodiscard]] std::optional<MissionArea> get_mission_area(const ScriptVariant& variant);

/// `path` or `track`.
[[nodiscard]] std::string_view get_route_kind_name(RouteKind kind);
/// `friendly`, `enemy`, `neutral` or `unknown`.
[[nodiscard]] std::string_view get_side_name(Side side);
/// The name on the HUD, or empty if unknown. The US and European releases number the types differently.
[[nodiscard]] std::string_view get_japanese_type_name(std::size_t type);

} // namespace ac3::mission
