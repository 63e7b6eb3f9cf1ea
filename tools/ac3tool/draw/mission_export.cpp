#include "ac3tool/draw/commands.hpp"
#include "ac3tool/draw/view_options.hpp"
#include "ac3tool/source_command.hpp"

#include "jobs/missions.hpp"

#include "core/text.hpp"

namespace ac3::tool {
namespace {

class MissionExportCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {
            "mission export",
            "Export a mission's world as a scene or a map",
            "`gltf` is a .glb scene in metres with the terrain, the units, the lights and a camera at the "
            "player's start. "
            "`map` is a north-up PNG of the terrain with the units, routes and mission area. "
            "The default layers are terrain,units; add sky layers, or pass `all`, to put the sky into a "
            "scene.",
            {make_mission_option(mission_),
             cli::make_flag("--all", exports_all_,
                            "Export every mission under its number in the directory OUT"),
             make_enum_option("--format", "FORMAT", jobs::mission_format_names, request_.format,
                              "The output format")
                 .mark_required(),
             make_output_option("OUT", output_path_,
                                "The output file, or - for standard output; a directory for --all"),
             make_layers_option(sky::mission_layer_flags, request_.layers),
             {"--area", "AREA",
              "The terrain to export: mission (the default), all, or WEST,EAST,SOUTH,NORTH in world units",
              [this](const std::string& text) { parse_area(text); }},
             cli::make_range_option("--size", jobs::smallest_map_side, jobs::largest_map_side, map_side_,
                                    "The largest width and height of a map; 4096 by default"),
             cli::make_flag("--bake-tints", request_.bake_tints,
                            "In a scene, keep the faces that the game brightens as bright, with brighter "
                            "copies of the textures"),
             make_variant_option(request_.variant_index),
             make_force_option(force_)},
            {"ac3tool mission export game.cue -m 6 --format gltf -o awakening.glb",
             "ac3tool mission export game.cue -m 6 --format gltf --layers all --area -20000,20000,0,40000 -o "
             "bay.glb",
             "ac3tool mission export game.cue --all --format map -o maps"}};
    }

    void parse_area(const std::string& text) {
        if (const std::string name = to_lower(text); name == "mission" || name == "all") {
            request_.area_kind = name == "all" ? jobs::AreaKind::all : jobs::AreaKind::mission;
            return;
        }
        const std::vector<std::string_view> bounds = split_text(text, ",");
        if (bounds.size() != 4) {
            throw UsageError("invalid area '{}': expected mission, all or WEST,EAST,SOUTH,NORTH",
                             replace_control_characters(text));
        }
        const auto parse_bound = [&](std::size_t index) {
            return cli::parse_quantity(std::string(bounds[index]), "UNITS");
        };
        request_.rectangle = {parse_bound(0), parse_bound(1), parse_bound(2), parse_bound(3)};
        request_.area_kind = jobs::AreaKind::rectangle;
    }

    void run_on_source(const source::Source& source, Session& session) override {
        check_mission_selection(mission_, exports_all_);
        if (map_side_ && request_.format != jobs::MissionFormat::map) {
            throw UsageError("--size applies only to --format map");
        }
        if (request_.bake_tints && request_.format != jobs::MissionFormat::gltf) {
            throw UsageError("--bake-tints applies only to --format gltf");
        }
        request_.max_map_side = map_side_.value_or(request_.max_map_side);
        const io::OutputPolicy policy = source.output_policy(force_);
        if (exports_all_) {
            check_directory_output(output_path_);
            const jobs::MissionExportReport report =
                jobs::export_all_missions(source, request_, output_path_, policy, session.get_progress());
            print_notes(session, report.warnings);
            session.report_diagnostics(source.path, report.diagnostics);
            session.report_diagnostics(source.path, source.diagnostics);
            session.report_written_files(output_path_);
            return;
        }
        check_file_output(output_path_,
                          jobs::mission_format_extensions.at(std::to_underlying(request_.format)), policy);
        const jobs::LoadedMission mission =
            jobs::load_mission(source, source.skies->find_sky(mission_), request_.variant_index);
        const Bytes file = jobs::export_mission(mission, request_, session.get_progress());
        print_notes(session, mission.world->collect_warnings());
        session.report_diagnostics(source.path, mission.sky->get_diagnostics());
        write_output(session, output_path_, file, policy);
    }

    std::string mission_;
    std::filesystem::path output_path_;
    jobs::MissionExportRequest request_;
    std::optional<int> map_side_;
    bool exports_all_ = false;
    bool force_ = false;
};

} // namespace

CommandPtr make_mission_export_command() {
    return std::make_unique<MissionExportCommand>();
}

} // namespace ac3::tool
