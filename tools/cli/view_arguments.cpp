#include "cli/view_arguments.hpp"

#include <fmt/format.h>

#include <utility>

namespace ac3::cli {
namespace {

/// `variant_index` is set for `mission render`, whose default camera is the player's start.
std::vector<std::string> format_view_options(const sky::View& view,
                                             std::optional<std::size_t> variant_index) {
    const bool is_mission = variant_index.has_value();
    using LayerFlags = std::span<const sky::LayerFlag>;
    const LayerFlags flags = is_mission ? LayerFlags(sky::mission_layer_flags) : LayerFlags(sky::layer_flags);
    std::vector<std::string> arguments;
    const auto add_option = [&](std::string_view option, const auto& value, bool is_needed = true) {
        if (is_needed) {
            arguments.emplace_back(option);
            arguments.push_back(fmt::format("{}", value));
        }
    };
    // The camera options describe time 0.
    const render::Camera camera = sky::advance_view(view, -view.time).camera;
    add_option("--style", sky::style_names[static_cast<std::size_t>(view.style)]);
    add_option("--size", fmt::format("{}x{}", view.width, view.height), view.style != sky::Style::console);
    add_option("--heading", camera.heading);
    add_option("--pitch", camera.pitch, is_mission || camera.pitch != 0);
    add_option("--roll", camera.roll, is_mission || camera.roll != 0);
    add_option("--east", camera.east, is_mission || camera.east != 0);
    add_option("--north", camera.north, is_mission || camera.north != 0);
    add_option("--fov", camera.fov.value_or(0), camera.fov.has_value());
    add_option("--time", view.time, view.time != 0);
    add_option("--speed", view.motion.speed, view.motion.speed != 0);
    add_option("--turn-rate", view.motion.turn_rate, view.motion.turn_rate != 0);
    // The defaults of these two depend on the sky.
    add_option("--altitude", camera.altitude);
    add_option("--video", render::video_standard_names.at(std::to_underlying(view.video_standard)));
    const std::string layer_names = sky::format_layer_names(view.layers, flags);
    add_option("--layers", layer_names, layer_names != sky::format_layer_names({}, flags));
    add_option("--draw-distance", view.draw_distance.value_or(0), is_mission && view.draw_distance);
    add_option("--variant", variant_index.value_or(0), variant_index > 0U);
    add_option("--movement", view.parallax.value_or(0), view.parallax.has_value());
    if (view.stored_sky) {
        arguments.emplace_back("--stored-sky");
    }
    if (view.foreground) {
        arguments.emplace_back("--foreground");
    }
    return arguments;
}

} // namespace

std::vector<std::string> format_render_arguments(const sky::View& view) {
    return format_view_options(view, std::nullopt);
}

std::vector<std::string> format_mission_render_arguments(const sky::View& view, std::size_t variant_index) {
    return format_view_options(view, variant_index);
}

} // namespace ac3::cli
