#include "mission/script/units.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace ac3::mission {
namespace {

std::string format_position(const glm::dvec3& position) {
    return fmt::format("({:.1f}, {:.1f}, {:.1f})", position.x, position.y, position.z);
}

std::string format_pose(const Pose& pose) {
    return fmt::format("{}, heading {:.1f}, pitch {:.1f}, roll {:.1f}", format_position(pose.position),
                       pose.heading_degrees, pose.pitch_degrees, pose.roll_degrees);
}

std::string list_settings(const ScriptVariant& variant) {
    std::string text;
    if (const std::optional<Pose> start = get_player_start(variant)) {
        text += fmt::format("player start: {}\n", format_pose(*start));
    }
    if (const std::optional<double> ground_y = get_ground_y(variant)) {
        text += fmt::format("ground y: {:.1f}\n", *ground_y);
    }
    if (const std::optional<MissionArea> area = get_mission_area(variant)) {
        text += fmt::format("area: x from {:.1f} to {:.1f}, z from {:.1f} to {:.1f}\n", area->min_x,
                            area->max_x, area->min_z, area->max_z);
    }
    return text;
}

std::string list_units(const ScriptVariant& variant) {
    std::string text;
    for (const Unit& unit : get_units(variant)) {
        text += fmt::format("unit {}: {} {}{}{}, type {}, {} {}, health {}, at {}\n", unit.id,
                            get_side_name(unit.side), unit.is_aircraft ? "aircraft" : "ground object",
                            unit.is_target() ? ", target" : "", unit.is_protected() ? ", protected" : "",
                            unit.type, unit.has_lod_model ? "LOD group" : "object", unit.model,
                            unit.health ? std::to_string(*unit.health) : "unknown", format_pose(unit.pose));
    }
    for (const record::Formation& formation : variant.tables.formations) {
        const std::size_t count = std::min<std::size_t>(formation.member_count, std::size(formation.units));
        text += fmt::format("formation: units {}\n", fmt::join(std::span(formation.units, count), ", "));
    }
    for (const record::Link& link : variant.tables.links) {
        text += fmt::format("link: unit {} follows unit {}\n", link.child_unit, link.parent_unit);
    }
    return text;
}

std::string list_routes(const ScriptVariant& variant) {
    std::string text;
    for (const Route& route : get_routes(variant)) {
        text += fmt::format("{} {}{}{}:\n", get_route_kind_name(route.kind), route.index,
                            route.unit_ids.empty() ? "" : ", for units ", fmt::join(route.unit_ids, ", "));
        for (const glm::dvec3& point : route.points) {
            text += fmt::format("  {}\n", format_position(point));
        }
    }
    return text;
}

std::string list_messages(const Messages& messages) {
    std::string text;
    for (std::size_t language = 0; language < messages.size(); ++language) {
        for (std::size_t index = 0; index < message_count; ++index) {
            std::string lines;
            for (const TextLine& line : messages[language][index]) {
                lines += fmt::format(" \"{}\"", replace_control_characters(line.text));
            }
            if (!lines.empty()) {
                text += fmt::format("language {}, message {}:{}\n", language, index, lines);
            }
        }
    }
    return text;
}

} // namespace

std::string format_script_listing(const Script& script) {
    std::string listing =
        "# Positions are in world units (X east, Y down, Z north), and angles in degrees.\n";
    for (std::size_t index = 0; index < script.variants.size(); ++index) {
        const ScriptVariant& variant = script.variants[index];
        const auto append_section = [&](std::string_view title, const std::string& text) {
            if (!text.empty()) {
                listing += fmt::format("\n[variant {}: {}]\n{}", index, title, text);
            }
        };
        append_section("settings", list_settings(variant));
        append_section("units", list_units(variant));
        append_section("routes", list_routes(variant));
        if (variant.events) {
            append_section("events", format_event_listing(*variant.events, variant.instruction_set));
        }
        if (variant.messages) {
            append_section("messages", list_messages(*variant.messages));
        }
    }
    return listing;
}

} // namespace ac3::mission
