#include "ac3tool/field_output.hpp"
#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/core/parallel.hpp>

#include <ranges>

namespace ac3::tool {
namespace {

void report_maps(Session& session, std::span<const source::SkyEntry> entries) {
    if (session.is_json_output()) {
        Json objects = Json::array();
        for (const source::SkyEntry& entry : entries) {
            objects.push_back({{"map", entry.map.empty() ? Json() : Json(entry.map)},
                               {"sky", entry.texture},
                               {"uses_sky_flat", entry.uses_sky_flat}});
        }
        write_json(session, objects);
        return;
    }
    session.write("map       sky       uses the sky flat\n");
    for (const source::SkyEntry& entry : entries) {
        session.print("{:<9} {:<9} {}\n", entry.map, entry.texture, entry.uses_sky_flat ? "yes" : "no");
    }
}

/// The sky file is unset for a source without one, and if it is corrupt.
struct MissionRow {
    std::optional<mission::SkyboxFile> sky;
    std::string error_message;
};

std::vector<MissionRow> read_mission_rows(const source::Source& source,
                                          std::span<const source::SkyEntry> entries) {
    std::vector<MissionRow> rows(entries.size());
    parallel_for(source.kind == source::SourceKind::png ? 0 : rows.size(), [&](std::size_t i) {
        try {
            rows[i].sky =
                mission::parse_sky_file(mission::read_sky_file(*io::find_node(source.root, entries[i].path)));
        } catch (const FormatError& error) {
            rows[i].error_message = error.what();
        }
    });
    return rows;
}

Json convert_mission_to_json(const source::SkyEntry& entry, const MissionRow& row) {
    Json object{{"record", convert_optional_to_json(entry.record)},
                {"title", convert_optional_to_json(entry.title)}};
    if (row.sky) {
        object["mode"] = mission::get_mode_name(row.sky->get_mode());
        object["sun"] = convert_sun_to_json(*row.sky);
    }
    return object;
}

void print_mission(Session& session, const source::SkyEntry& entry, const MissionRow& row) {
    session.print("{:>6}  {:<28}", entry.record ? entry.key : "-",
                  replace_control_characters(entry.title.value_or("-")));
    if (row.sky) {
        session.print(" {:<14} {:>7.1f} {:>9.1f}", mission::get_mode_name(row.sky->get_mode()),
                      mission::to_degrees(row.sky->sun_heading), mission::to_degrees(row.sky->sun_elevation));
    }
    session.write("\n");
}

void report_missions(Session& session, const source::Source& source, source::SkyList& list) {
    const std::vector<MissionRow> rows = read_mission_rows(source, list.skies);
    Json objects = Json::array();
    if (!session.is_json_output()) {
        session.write("record  title                        sky        sun heading elevation\n");
    }
    for (const auto& [entry, row] : std::views::zip(list.skies, rows)) {
        session.is_json_output() ? objects.push_back(convert_mission_to_json(entry, row))
                                 : print_mission(session, entry, row);
        if (!row.error_message.empty()) {
            list.diagnostics.push_back({"", row.error_message});
        }
    }
    if (session.is_json_output()) {
        write_json(session, objects);
    }
}

class MissionsCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"missions",
                "List the missions with their titles and skies",
                "The sun's heading and elevation are in degrees. Titles are built in for the Japanese "
                "archive; for another, they are read from TITLES.TXT. For a WAD, this lists each map's sky.",
                {},
                {"ac3tool missions game.cue", "ac3tool missions freedoom2.wad --json"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        source::SkyList list = source.skies->list(session.get_progress());
        source.kind == source::SourceKind::wad ? report_maps(session, list.skies)
                                               : report_missions(session, source, list);
        session.report_diagnostics(source.path, source.diagnostics);
        session.report_diagnostics(source.path, list.diagnostics);
    }
};

} // namespace

CommandPtr make_missions_command() {
    return std::make_unique<MissionsCommand>();
}

} // namespace ac3::tool
