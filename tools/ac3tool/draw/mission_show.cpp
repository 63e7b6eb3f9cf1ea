#include "ac3tool/draw/commands.hpp"
#include "ac3tool/draw/view_options.hpp"
#include "ac3tool/json.hpp"
#include "ac3tool/source_command.hpp"

#include "jobs/missions.hpp"

#include "core/text.hpp"

#include <fmt/ranges.h>

namespace ac3::tool {
namespace {

Json convert_position_to_json(const Vec3& position) {
    return {position.x, position.y, position.z};
}

Json convert_pose_to_json(const mission::Pose& pose) {
    return {{"position", convert_position_to_json(pose.position)},
            {"heading_degrees", pose.heading_degrees},
            {"pitch_degrees", pose.pitch_degrees},
            {"roll_degrees", pose.roll_degrees}};
}

std::optional<std::string> find_unit_model_path(const world::World& world, const mission::Unit& unit) {
    return world.get_content().find_unit_model(unit).transform(
        [&](const mission::ModelReference& model) { return world.get_model_path(model); });
}

Json convert_unit_to_json(const world::World& world, const mission::Unit& unit) {
    Json json = {{"id", unit.id},
                 {"kind", unit.is_aircraft ? "aircraft" : "ground"},
                 {"side", std::to_underlying(unit.side)},
                 {"side_name", mission::get_side_name(unit.side)},
                 {"type", unit.type},
                 {"model", unit.model},
                 {"model_path", convert_optional_to_json(find_unit_model_path(world, unit))},
                 {"health", convert_optional_to_json(unit.health)},
                 {"is_target", unit.is_target()},
                 {"is_protected", unit.is_protected()}};
    json.update(convert_pose_to_json(unit.pose));
    return json;
}

Json convert_variant_to_json(const world::World& world, const mission::ScriptVariant& variant) {
    const auto convert_area = [](const mission::MissionArea& area) {
        return Json{
            {"min_x", area.min_x}, {"max_x", area.max_x}, {"min_z", area.min_z}, {"max_z", area.max_z}};
    };
    Json json = {
        {"variant", world.get_variant_index()},
        {"variant_count", world.get_content().script.variants.size()},
        {"player", mission::get_player_start(variant).transform(convert_pose_to_json).value_or(Json())},
        {"ground_y", convert_optional_to_json(mission::get_ground_y(variant))},
        {"area", mission::get_mission_area(variant).transform(convert_area).value_or(Json())},
        {"units", Json::array()},
        {"routes", Json::array()}};
    for (const mission::Unit& unit : world.get_units()) {
        json["units"].push_back(convert_unit_to_json(world, unit));
    }
    for (const mission::Route& route : mission::get_routes(variant)) {
        Json points = Json::array();
        std::ranges::transform(route.points, std::back_inserter(points), convert_position_to_json);
        json["routes"].push_back({{"kind", mission::get_route_kind_name(route.kind)},
                                  {"index", route.index},
                                  {"units", route.unit_ids},
                                  {"points", points}});
    }
    return json;
}

std::string format_position(const Vec3& position) {
    return fmt::format("({:.0f}, {:.0f}, {:.0f})", position.x, position.y, position.z);
}

void print_units(Session& session, const world::World& world) {
    session.print("\n{:>4} {:<8} {:<8} {:>4} {:<15} {:<28} {:>7} {:>6} role\n", "unit", "kind", "side",
                  "type", "model", "position", "heading", "health");
    for (const mission::Unit& unit : world.get_units()) {

        session.print("{:>4} {:<8} {:<8} {:>4} {:<15} {:<28} {:>7.1f} {:>6} {}\n", unit.id,
                      unit.is_aircraft ? "aircraft" : "ground", mission::get_side_name(unit.side), unit.type,
                      find_unit_model_path(world, unit).value_or("-"),
                      unit.has_position() ? format_position(unit.pose.position) : "-",
                      unit.pose.heading_degrees, unit.health ? std::to_string(*unit.health) : "-",
                      unit.is_target()      ? "target"
                      : unit.is_protected() ? "protected"
                                            : "-");
    }
}

void print_variant(Session& session, const world::World& world, const mission::ScriptVariant& variant) {
    if (const std::optional<mission::Pose> start = mission::get_player_start(variant)) {
        session.print("player start  {}, heading {:.1f}\n", format_position(start->position),
                      start->heading_degrees);
    }
    if (const std::optional<double> ground_y = mission::get_ground_y(variant)) {
        session.print("ground level  y = {:.0f}\n", *ground_y);
    }
    if (const std::optional<mission::MissionArea> area = mission::get_mission_area(variant)) {
        session.print("area          x from {:.0f} to {:.0f}, z from {:.0f} to {:.0f}\n", area->min_x,
                      area->max_x, area->min_z, area->max_z);
    }
    print_units(session, world);
    std::string_view separator = "\n";
    for (const mission::Route& route : mission::get_routes(variant)) {
        session.print("{}{} {}: {} points", std::exchange(separator, ""),
                      mission::get_route_kind_name(route.kind), route.index, route.points.size());
        session.print(" from {} to {}", format_position(route.points.front()),
                      format_position(route.points.back()));
        session.print("{}{}\n", route.unit_ids.empty() ? "" : "; units: ", fmt::join(route.unit_ids, ", "));
    }
}

class MissionShowCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {
            "mission show",
            "Print a mission's player start, area, units and routes",
            "Positions are (x, y, z) in world units, with X east, Y down and Z north. They are the stored "
            "ones; the script can move or hide a unit during the mission.",
            {make_mission_option(mission_), make_variant_option(variant_index_)},
            {"ac3tool mission show game.cue -m Awakening",
             "ac3tool mission show game.cue -m 7 --variant 1 --json"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        const source::SkyEntry entry = source.skies->find_sky(mission_);
        const world::WorldPtr world = jobs::load_mission(source, entry, variant_index_).world;
        const mission::ScriptVariant* variant = world->get_variant();
        print_notes(session, world->collect_warnings());
        if (variant == nullptr) {
            throw FormatError("{} has no mission script that parses",
                              replace_control_characters(entry.label));
        }
        if (session.is_json_output()) {
            Json json = {{"record", convert_optional_to_json(entry.record)},
                         {"title", convert_optional_to_json(entry.title)}};
            json.update(convert_variant_to_json(*world, *variant));
            write_json(session, json);
            return;
        }
        const std::size_t variant_count = world->get_content().script.variants.size();
        session.print("{}{}\n", replace_control_characters(entry.label),
                      variant_count > 1
                          ? fmt::format(", variant {} (0 to {})", variant_index_, variant_count - 1)
                          : "");
        print_variant(session, *world, *variant);
    }

    std::string mission_;
    std::size_t variant_index_ = 0;
};

} // namespace

CommandPtr make_mission_show_command() {
    return std::make_unique<MissionShowCommand>();
}

} // namespace ac3::tool
