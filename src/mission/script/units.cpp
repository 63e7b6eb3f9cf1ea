#include "mission/script/units.hpp"

#include <algorithm>

namespace ac3::mission {
namespace {

constexpr double fixed_point_one = 4096;
constexpr double degrees_per_script_angle = 360.0 / 16384;
constexpr std::size_t first_spawned_aircraft = 2;

template <class Record>
Pose make_pose(const Record& stored) {
    return {glm::dvec3(stored.position[0], stored.position[1], stored.position[2]) / fixed_point_one,
            stored.pitch * degrees_per_script_angle, stored.heading * degrees_per_script_angle,
            stored.roll * degrees_per_script_angle};
}

template <class Record>
Unit make_unit(const UnitTables& tables, const Record& stored, std::size_t id, bool has_lod_model) {
    Unit unit{.id = id,
              .is_aircraft = std::is_same_v<Record, record::Aircraft>,
              .side = static_cast<Side>(stored.side),
              .type = stored.type,
              .model = stored.model,
              .has_lod_model = has_lod_model,
              .pose = make_pose(stored),
              .flags = stored.flags};
    if (stored.attribute_index < tables.attributes.size()) {
        unit.health = tables.attributes[stored.attribute_index].health;
    }
    return unit;
}

std::size_t get_usable_aircraft_count(const UnitTables& tables) {
    return std::min(tables.aircraft.size(), first_ground_unit_id);
}

bool follows_route(const UnitTables& tables, const record::Aircraft& aircraft, const Route& route) {
    const std::uint8_t kind = route.kind == RouteKind::path ? path_behaviour : track_behaviour;
    const auto& indices = aircraft.behaviour_indices;
    return std::any_of(std::begin(indices), std::ranges::find(indices, no_index), [&](std::size_t index) {
        return index < tables.behaviours.size() && tables.behaviours[index].kind == kind &&
               tables.behaviours[index].route_index == route.index;
    });
}

template <class StoredRoutes>
void append_routes(std::vector<Route>& routes, const UnitTables& tables, const StoredRoutes& stored_routes,
                   RouteKind kind) {
    for (std::size_t index = 0; index < stored_routes.size(); ++index) {
        Route route{kind, index};
        for (const auto& point : stored_routes[index]) {
            if (const glm::dvec3 position = make_pose(point).position;
                kind == RouteKind::track || position != glm::dvec3(0)) {
                route.points.push_back(position);
            }
        }
        for (std::size_t id = first_spawned_aircraft; id < get_usable_aircraft_count(tables); ++id) {
            if (follows_route(tables, tables.aircraft[id], route)) {
                route.unit_ids.push_back(id);
            }
        }
        if (!route.points.empty()) {
            routes.push_back(std::move(route));
        }
    }
}

} // namespace

std::optional<Pose> get_player_start(const ScriptVariant& variant) {
    return variant.tables.aircraft.empty() ? std::nullopt
                                           : std::optional(make_pose(variant.tables.aircraft.front()));
}

std::vector<Unit> get_units(const ScriptVariant& variant) {
    const UnitTables& tables = variant.tables;
    std::vector<Unit> units;
    for (std::size_t id = first_spawned_aircraft; id < get_usable_aircraft_count(tables); ++id) {
        units.push_back(make_unit(tables, tables.aircraft[id], id, true));
    }
    for (std::size_t i = 0; i < tables.ground_objects.size(); ++i) {
        const record::GroundObject& object = tables.ground_objects[i];
        units.push_back(make_unit(tables, object, first_ground_unit_id + i, object.uses_aircraft_model == 1));
    }
    return units;
}

std::vector<Route> get_routes(const ScriptVariant& variant) {
    std::vector<Route> routes;
    append_routes(routes, variant.tables, variant.tables.paths, RouteKind::path);
    append_routes(routes, variant.tables, variant.tables.tracks, RouteKind::track);
    return routes;
}

std::optional<double> get_ground_y(const ScriptVariant& variant) {
    // A subtraction, so that level 0 does not print as -0.
    return variant.settings.transform(
        [](const ScriptSettings& settings) { return 0 - settings.values.ground_level / fixed_point_one; });
}

std::optional<MissionArea> get_mission_area(const ScriptVariant& variant) {
    return variant.settings.transform([](const ScriptSettings& settings) {
        const record::Settings& values = settings.values;
        return MissionArea{values.min_x / fixed_point_one, values.max_x / fixed_point_one,
                           values.min_z / fixed_point_one, values.max_z / fixed_point_one};
    });
}

std::string_view get_route_kind_name(RouteKind kind) {
    return kind == RouteKind::path ? "path" : "track";
}

std::string_view get_side_name(Side side) {
    switch (side) {
    case Side::friendly: return "friendly";
    case Side::enemy: return "enemy";
    case Side::neutral: return "neutral";
    }
    return "unknown";
}

std::string_view get_japanese_type_name(std::size_t type) {
    static constexpr auto names = std::to_array<std::string_view>(
        {"",        "F/A-18I", "F-16XF",  "F-16XA",  "F-15S/MT", "A/F-117X", "F-22C",  "F/A-32C",
         "XFA-36A", "RF-12A2", "EF2000E", "MiG-33",  "F/A-18U",  "F-16XFU",  "R-101U", "R-201U",
         "Su-37",   "Su-43",   "R-101",   "R-201",   "R-102",    "R-211",    "R-103",  "R-311",
         "R-352",   "XR-900",  "X-49",    "UI-4054", "XFA-36A",  "Su-43",    "R-103",  "KC777",
         "RF-12A2", "C-17B",   "B-1C",    "AH-66B",  "V-22B",    "EC-17U",   "R-505U", "R-352",
         "R-501",   "R-531",   "R-808",   "R-701",   "UI-4052",  "UI-4053",  "IRBM",   "SAM"});
    return type < names.size() ? names[type] : "";
}

} // namespace ac3::mission
