#include "ac3tool/draw/commands.hpp"
#include "ac3tool/draw/view_options.hpp"
#include "ac3tool/source_command.hpp"

#include "jobs/missions.hpp"

#include <ac3/io/png.hpp>
#include <ac3/jobs/render_clip.hpp>

namespace ac3::tool {
namespace {

/// What `sky render` and `mission render` share.
class RenderCommand : public SourceCommand {
protected:
    struct Subject {
        sky::SkyPtr sky;
        render::Camera default_camera;
    };

    [[nodiscard]] virtual Subject open_subject(const source::Source& source,
                                               const source::SkyEntry& entry) const = 0;

    /// `layer_flags` must reference static storage.
    [[nodiscard]] std::vector<cli::Option> make_render_options(std::span<const sky::LayerFlag> layer_flags) {
        std::vector<cli::Option> options{
            make_mission_option(mission_),
            make_output_option("OUT", output_path_,
                               "A PNG image, or - for standard output. With --duration, an .mp4, .webm or "
                               ".gif file, or a directory for numbered PNGs"),
            {"--size", "WxH", "In pixels; 1280x720 by default",
             [this](const std::string& text) { size_ = cli::parse_size(text); }},
            cli::make_option("--heading", "DEGREES", view_options_.heading, "0 is north and 90 east"),
            cli::make_option("--pitch", "DEGREES", view_options_.pitch, "Positive is up"),
            cli::make_option("--roll", "DEGREES", view_options_.roll, "Positive is right wing down"),
            cli::make_option("--fov", "DEGREES", view_options_.view.camera.fov,
                             "The horizontal field of view; by default the vertical one is the game's 44.1")};
        options.append_range(view_options_.make_options(layer_flags));
        options.push_back(
            cli::make_option("--duration", "SECONDS", duration_,
                             "Render a clip of this length; --speed and --turn-rate move its camera"));
        options.push_back(
            cli::make_option("--fps", "N", frame_rate_,
                             "The clip's frames per second; by default the game's 30, or 25 for PAL"));
        options.push_back(cli::make_flag("--foreground", view_options_.view.foreground,
                                         "Add a ground grid and blocks in the sky's light and fog"));
        options.push_back(make_force_option(force_));
        return options;
    }

    [[nodiscard]] sky::View& get_view() { return view_options_.view; }

private:
    void run_on_source(const source::Source& source, Session& session) final {
        if (size_) {
            get_view().width = (*size_)[0];
            get_view().height = (*size_)[1];
        }
        sky::check_view(view_options_.make_view({}));
        const io::OutputPolicy policy = source.output_policy(force_);
        check_output(policy);
        const Subject subject = open_subject(source, source.skies->find_sky(mission_));
        const sky::View view =
            view_options_.make_view(subject.default_camera, subject.sky->get_video_standard());
        check_console_options(*subject.sky, view);
        print_notes(session, subject.sky->collect_warnings(view));
        session.report_diagnostics(source.path, subject.sky->get_diagnostics());
        if (duration_) {
            jobs::render_clip(*subject.sky, {view, *duration_, frame_rate_, output_path_}, policy,
                              session.get_progress());
            session.report_written_files(output_path_);
        } else {
            write_output(session, output_path_, io::encode_png(sky::render(*subject.sky, view)), policy);
        }
    }

    void check_output(const io::OutputPolicy& policy) const {
        if (duration_) {
            check_directory_output(output_path_);
        } else if (frame_rate_ || jobs::has_video_extension(output_path_)) {
            throw UsageError("a clip needs a length; add --duration SECONDS");
        } else {
            check_file_output(output_path_, ".png", policy);
        }
    }

    void check_console_options(const sky::Sky& sky, const sky::View& view) const {
        if (view.draw_distance && view.style == sky::Style::console) {
            throw UsageError("the console style has the game's draw distance; omit --draw-distance, or "
                             "choose --style smooth");
        }
        if (!size_) {
            return;
        }
        if (const Size size = jobs::measure_frame_size(sky, view); size != Size{view.width, view.height}) {
            throw UsageError("the console style is always {}x{}; omit --size, or choose --style smooth",
                             size.width, size.height);
        }
    }

    std::string mission_;
    std::filesystem::path output_path_;
    ViewOptions view_options_;
    std::optional<std::array<int, 2>> size_;
    std::optional<double> duration_;
    std::optional<double> frame_rate_;
    bool force_ = false;
};

class SkyRenderCommand final : public RenderCommand {
    cli::Usage build_command_usage() override {
        return {"sky render",
                "Render an image or a clip of a sky",
                "By default the camera faces the sun from altitude 3000. "
                "The style `console` is what the PlayStation draws: 320x240, 15-bit colour, dithered. "
                "`smooth` is "
                "the same sky at any size in full colour. `dome` is the five-ring approximation of the Skies "
                "article. The same arguments produce the same image. A video clip needs the program ffmpeg.",
                make_render_options(sky::layer_flags),
                {"ac3tool sky render game.cue -m Awakening -o dawn.png",
                 "ac3tool sky render game.cue -m 6 --size 3840x2160 --pitch 10 -o wallpaper.png",
                 "ac3tool sky render game.cue -m 6 --style console --layers gradient,sun -o psx.png",
                 "ac3tool sky render game.cue -m 6 --duration 10 --speed 1500 --turn-rate 3 -o flight.mp4"}};
    }

    [[nodiscard]] Subject open_subject(const source::Source& source,
                                       const source::SkyEntry& entry) const override {
        const sky::SkyPtr sky = source.skies->open(entry);
        return {sky, sky::default_view(*sky).camera};
    }
};

class MissionRenderCommand final : public RenderCommand {
    cli::Usage build_command_usage() override {
        std::vector<cli::Option> options = make_render_options(sky::mission_layer_flags);
        options.push_back(cli::make_option(
            "--draw-distance", "UNITS", get_view().draw_distance,
            fmt::format("How far terrain is drawn, up to {}; the fog moves with it. The game's {} by default",
                        sky::max_draw_distance, world::game_draw_distance)));
        options.push_back(make_variant_option(variant_index_));
        return {
            "mission render",
            "Render a mission's terrain and units under its sky",
            "By default the camera is at the player's start; each camera option replaces one of its values. "
            "The styles are those of `sky render`. Positions are in world units, of which 5 are about a "
            "metre.",
            std::move(options),
            {"ac3tool mission render game.cue -m Awakening -o start.png",
             "ac3tool mission render game.cue -m 6 --altitude 20000 --pitch -25 --draw-distance 200000 -o "
             "vista.png",
             "ac3tool mission render game.cue -m 6 --style console -o psx.png",
             "ac3tool mission render game.cue -m 6 --duration 5 --speed 1500 -o frames"}};
    }

    [[nodiscard]] Subject open_subject(const source::Source& source,
                                       const source::SkyEntry& entry) const override {
        const jobs::LoadedMission mission = jobs::load_mission(source, entry, variant_index_);
        return {mission.sky, world::make_start_view(*mission.world, *mission.sky).camera};
    }

    std::size_t variant_index_ = 0;
};

} // namespace

CommandPtr make_sky_render_command() {
    return std::make_unique<SkyRenderCommand>();
}

CommandPtr make_mission_render_command() {
    return std::make_unique<MissionRenderCommand>();
}

} // namespace ac3::tool
