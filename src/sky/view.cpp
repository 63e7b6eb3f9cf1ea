#include <ac3/sky/view.hpp>

#include "core/text.hpp"
#include "render/projection.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/png.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace ac3::sky {
namespace {

void check_range(std::string_view name, double value, double minimum, double maximum) {
    const bool is_in_range = value >= minimum && value <= maximum;
    if (!is_in_range) {
        throw UsageError("the {} must be from {} to {}, not {}", name, minimum, maximum, value);
    }
}

} // namespace

void check_view(const View& view) {
    const render::Camera& camera = view.camera;
    for (const auto& [name, value] :
         {std::pair("heading", camera.heading), std::pair("pitch", camera.pitch),
          std::pair("roll", camera.roll), std::pair("distance east", camera.east),
          std::pair("distance north", camera.north), std::pair("altitude", camera.altitude),
          std::pair("time", view.time), std::pair("speed", view.motion.speed),
          std::pair("turn rate", view.motion.turn_rate)}) {
        check_range(name, value, -max_coordinate, max_coordinate);
    }
    check_range("field of view", camera.fov.value_or(min_fov), min_fov, max_fov);
    check_range("movement (parallax factor)", view.parallax.value_or(0), 0, 1);
    check_range("draw distance", view.draw_distance.value_or(min_draw_distance), min_draw_distance,
                max_draw_distance);
    check_range("width", view.width, 1, max_image_dimension);
    check_range("height", view.height, 1, max_image_dimension);
    check_range("number of pixels", 1.0 * view.width * view.height, 1, io::max_png_pixels);
}

std::string format_layer_names(const Layers& layers, std::span<const LayerFlag> flags) {
    std::vector<std::string_view> names;
    for (const auto& [name, enabled] : flags) {
        if (layers.*enabled) {
            names.push_back(name);
        }
    }
    return names.empty() ? "none" : fmt::to_string(fmt::join(names, ","));
}

Layers parse_layers(std::string_view names, std::span<const LayerFlag> flags) {
    Layers layers;
    for (const LayerFlag& flag : flags) {
        layers.*flag.enabled = false;
    }
    const std::string lowercase_names = to_lower(names);
    for (const std::string_view name : split_text(lowercase_names, ",; \t")) {
        const auto found = std::ranges::find(flags, name, &LayerFlag::name);
        if (found != flags.end()) {
            layers.*found->enabled = true;
        } else if (name == "all") {
            layers = {};
        } else if (name != "none") {
            throw UsageError("unknown layer '{}'; choose from {}, all or none",
                             replace_control_characters(name), format_layer_names({}, flags));
        }
    }
    return layers;
}

Size get_frame_size(const View& view) {
    if (view.style != Style::console) {
        return {view.width, view.height};
    }
    return view.video_standard == render::VideoStandard::pal ? render::pal_console_size
                                                             : render::console_size;
}

int get_frame_rate(const View& view) {
    return view.video_standard == render::VideoStandard::pal ? 25 : 30;
}

std::int64_t get_frame_number(const View& view) {
    // The tolerance keeps a time of n / frame rate in frame n despite its rounding error.
    constexpr double tolerance = 1e-4;
    return static_cast<std::int64_t>(std::floor(view.time * get_frame_rate(view) + tolerance));
}

View advance_view(View view, double seconds) {
    render::Camera& camera = view.camera;
    const double turn = view.motion.turn_rate * seconds;
    const double half_turn = glm::radians(turn / 2);
    // The path is a helix, whose chord has the mean of the two headings.
    const double chord_ratio = half_turn == 0 ? 1 : std::sin(half_turn) / half_turn;
    const Vec3 step =
        render::to_unit_vector({camera.heading + turn / 2, camera.pitch}) * (view.motion.speed * seconds);
    camera.east += step.x * chord_ratio;
    camera.north += step.z * chord_ratio;
    camera.altitude -= step.y;
    camera.heading += turn;
    view.time += seconds;
    return view;
}

} // namespace ac3::sky
