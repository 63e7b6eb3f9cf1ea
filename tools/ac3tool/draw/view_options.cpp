#include "ac3tool/draw/view_options.hpp"

#include "ac3tool/source_command.hpp"
#include "mission/script/script.hpp"

namespace ac3::tool {

std::vector<cli::Option> ViewOptions::make_options(std::span<const sky::LayerFlag> layer_flags) {
    return {
        make_enum_option("--style", "STYLE", sky::style_names, view.style,
                         "The rendering style; smooth by default"),
        cli::make_option("--altitude", "UNITS", altitude, "The camera's altitude"),
        cli::make_option("--east", "UNITS", east, "The camera's eastward position"),
        cli::make_option("--north", "UNITS", north, "The camera's northward position"),
        cli::make_option(
            "--movement", "SHARE", view.parallax,
            "The parallax factor applied to the camera position, from 0 to 1; by default 1 for a mission "
            "and 0 for an image"),
        cli::make_option("--time", "SECONDS", view.time,
                         "The time since the start, for the camera's flight, weather and other animation"),
        cli::make_option("--speed", "UNITS", view.motion.speed,
                         "The camera's forward speed per second; about 1500 is a jet's. 0 by default"),
        cli::make_option("--turn-rate", "DEGREES", view.motion.turn_rate,
                         "The change of heading per second; 0 by default"),
        make_enum_option(
            "--video", "STANDARD", render::video_standard_names, video_standard,
            "ntsc is 320x240 at 30 frames a second, and pal 320x256 at 25; by default the disc's"),
        make_layers_option(layer_flags, view.layers),
        cli::make_flag(
            "--stored-sky", view.stored_sky,
            "Show the ordinary sky that an underground, space or Electrosphere mission never uses")};
}

sky::View ViewOptions::make_view(const render::Camera& default_camera,
                                 render::VideoStandard default_video_standard) const {
    sky::View result = view;
    result.camera = {.heading = heading.value_or(default_camera.heading),
                     .pitch = pitch.value_or(default_camera.pitch),
                     .roll = roll.value_or(default_camera.roll),
                     .east = east.value_or(default_camera.east),
                     .north = north.value_or(default_camera.north),
                     .altitude = altitude.value_or(default_camera.altitude),
                     .fov = view.camera.fov};
    result.video_standard = video_standard.value_or(default_video_standard);
    sky::check_view(result);
    result.time = 0;
    return sky::advance_view(result, view.time);
}

cli::Option make_layers_option(std::span<const sky::LayerFlag> layer_flags, sky::Layers& target) {
    return {
        "--layers", "LIST", "Draw only these of " + sky::format_layer_names({}, layer_flags),
        [layer_flags, &target](const std::string& names) { target = sky::parse_layers(names, layer_flags); }};
}

cli::Option make_variant_option(std::size_t& target) {
    return cli::make_range_option<std::size_t>(
        "--variant", 0, mission::random_variant_count - 1, target,
        "The script variant, for a mission that has three; 0 by default");
}

void check_file_output(const std::filesystem::path& path, std::string_view extension,
                       const io::OutputPolicy& policy) {
    check_output_extension(path, {extension});
    if (!is_standard_output(path)) {
        policy.check_target(path);
    }
}

void check_mission_selection(const std::string& mission, bool selects_all) {
    if (selects_all && !mission.empty()) {
        throw UsageError("-m and --all are mutually exclusive; pass only one");
    }
}

void print_notes(Session& session, std::span<const std::string> notes) {
    for (const std::string& note : notes) {
        session.print_message("note: " + note);
    }
}

} // namespace ac3::tool
