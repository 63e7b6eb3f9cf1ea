#pragma once

#include "ac3tool/session.hpp"
#include "cli/option.hpp"

#include <ac3/io/output.hpp>
#include <ac3/sky/view.hpp>

/// Options and checks that the drawing commands share.
namespace ac3::tool {

/// An option for an enumeration, or an optional one. `choices[i]` is the name of the enumerator with value i.
template <class Target, std::size_t Count>
[[nodiscard]] cli::Option make_enum_option(std::string names, std::string value_name,
                                           const std::array<std::string_view, Count>& choices, Target& target,
                                           std::string help) {
    using Enum = decltype(std::optional(target))::value_type;
    const auto store_value = [&](const std::string& text) {
        target = static_cast<Enum>(std::ranges::find(choices, text) - choices.begin());
    };
    return cli::Option{std::move(names), std::move(value_name), std::move(help), store_value}.set_choices(
        {choices.begin(), choices.end()});
}

/// A view whose camera is only partly given on the command line.
struct ViewOptions {
    /// Of its camera, only the field of view is used.
    sky::View view;
    std::optional<double> heading;
    std::optional<double> pitch;
    std::optional<double> roll;
    std::optional<double> east;
    std::optional<double> north;
    std::optional<double> altitude;
    std::optional<render::VideoStandard> video_standard;

    /// The options for the style, the camera's position and motion, the time and the layers.
    [[nodiscard]] std::vector<cli::Option> make_options(std::span<const sky::LayerFlag> layer_flags);
    /// The options give the camera at time 0, from which it flies until the view's time.
    [[nodiscard]] sky::View
    make_view(const render::Camera& default_camera,
              render::VideoStandard default_video_standard = render::VideoStandard::ntsc) const;
};

/// `layer_flags` must reference static storage.
[[nodiscard]] cli::Option make_layers_option(std::span<const sky::LayerFlag> layer_flags,
                                             sky::Layers& target);
[[nodiscard]] cli::Option make_variant_option(std::size_t& target);
/// Throws before any work is done if write_output() would refuse `path`, or if it has another extension.
void check_file_output(const std::filesystem::path& path, std::string_view extension,
                       const io::OutputPolicy& policy);
/// Throws UsageError if both -m and --all were given.
void check_mission_selection(const std::string& mission, bool selects_all);
void print_notes(Session& session, std::span<const std::string> notes);

} // namespace ac3::tool
