#include "ac3tool/draw/commands.hpp"
#include "ac3tool/draw/view_options.hpp"
#include "ac3tool/source_command.hpp"

#include <ac3/jobs/export_skies.hpp>

namespace ac3::tool {
namespace {

class SkyExportCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        std::vector<cli::Option> options{
            make_mission_option(mission_),
            cli::make_flag("--all", request_.export_all,
                           "Export every sky under its own name in the directory OUT"),
            make_enum_option("--format", "FORMAT", jobs::sky_format_names, request_.format,
                             "The output format")
                .mark_required(),
            make_output_option("OUT", request_.output_path,
                               "The output file, or - for standard output; a directory for --all or for a "
                               "cube map's six images"),
            cli::make_option(
                "--size", "N", request_.width,
                "The width: by default 4096 for equirect and gltf, 1024 for a cube's face, 1920 for a sheet"),
            cli::make_option("--iwad", "WAD", request_.iwad,
                             "For --format wad: the game, such as DOOM2.WAD")};
        options.append_range(view_options_.make_options(sky::layer_flags));
        options.push_back(make_force_option(force_));
        return {
            "sky export",
            "Export a complete sky for other programs",
            "`equirect` is a 2:1 panorama with north in the middle. `cubemap` is a directory of six faces as "
            "OpenGL names them, or with -o NAME.png one column of faces for Godot and Unity. `gltf` is a "
            ".glb scene of unlit meshes with the mission's lights. `sheet` is one image of all the "
            "skies with their titles. `wad` is a PWAD that puts the sky into Doom.",
            std::move(options),
            {"ac3tool sky export game.cue -m 6 --format equirect -o dawn.png",
             "ac3tool sky export game.cue -m 6 --format cubemap -o skybox.png",
             "ac3tool sky export game.cue --all --format gltf -o scenes",
             "ac3tool sky export game.cue --format sheet -o skies.png",
             "ac3tool sky export game.cue -m 6 --format wad --iwad doom2.wad -o dawn.wad"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        check_mission_selection(mission_, request_.export_all);
        request_.view = view_options_.make_view({});
        request_.make_sky_view = [this](const sky::Sky& sky) {
            return view_options_.make_view({.altitude = sky.get_default_altitude()},
                                           sky.get_video_standard());
        };
        request_.export_all |= request_.format == jobs::SkyFormat::sheet && mission_.empty();
        const io::OutputPolicy policy = source.output_policy(force_);
        if (jobs::has_directory_output(request_)) {
            check_directory_output(request_.output_path);
        } else {
            check_file_output(request_.output_path, jobs::get_sky_format_extension(request_.format), policy);
        }
        if (is_standard_output(request_.output_path)) {
            request_.output_sink = [&](ByteSpan chunk) {
                write_output(session, request_.output_path, chunk, policy);
            };
        }
        source::SkyList selection =
            request_.export_all ? source.skies->list(session.get_progress()) : source::SkyList{};
        if (selection.skies.empty()) {
            selection.skies = {source.skies->find_sky(mission_)};
        }

        std::vector<jobs::NamedSky> skies;
        skies.reserve(selection.skies.size());
        for (const source::SkyEntry& entry : selection.skies) {
            const std::string name = entry.record ? io::format_slot_name(*entry.record) : entry.key;
            skies.push_back(
                {name.empty() ? "sky" : name, entry.label, [&] { return source.skies->open(entry); }});
        }
        if (!request_.export_all) {
            const sky::SkyPtr sky = skies.front().open_sky();
            skies.front().open_sky = [sky] { return sky::SkyPtr(sky); };
            print_sky_warnings(*sky, session);
        }
        for (std::string& message : jobs::export_skies(skies, request_, policy, session.get_progress())) {
            selection.diagnostics.push_back({"", std::move(message)});
        }
        session.report_diagnostics(source.path, selection.diagnostics);
        if (request_.export_all) {
            session.report_diagnostics(source.path, source.diagnostics);
        }
        if (!request_.output_sink) {
            session.report_written_files(request_.output_path);
        }
    }

    void print_sky_warnings(const sky::Sky& sky, Session& session) const {
        sky::View view = request_.make_sky_view(sky);
        view.layers.flare = false;
        view.layers.effects = false;
        sky::check_view(view);
        print_notes(session, sky.collect_warnings(view));
    }

    std::string mission_;
    jobs::SkyExportRequest request_;
    ViewOptions view_options_;
    bool force_ = false;
};

} // namespace

CommandPtr make_sky_export_command() {
    return std::make_unique<SkyExportCommand>();
}

} // namespace ac3::tool
