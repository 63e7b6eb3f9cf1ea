#pragma once

#include <ac3/io/size.hpp>
#include <ac3/render/camera.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ac3::sky {

enum class Style {
    /// What the PlayStation draws.
    console,
    /// The same sky at any size in full colour.
    smooth,
    /// The five rings of the Skies article.
    dome,
};

/// In the order of Style.
inline constexpr std::array<std::string_view, 3> style_names{"console", "smooth", "dome"};

inline constexpr int max_image_dimension = 16384;
inline constexpr double min_fov = 1;
inline constexpr double max_fov = 170;
/// Maximum absolute value of the camera's coordinates and motion, and of View::time.
inline constexpr double max_coordinate = 1e9;
/// The range of View::draw_distance: one cell of a mission's map, and the map's diagonal.
inline constexpr double min_draw_distance = 2048;
inline constexpr double max_draw_distance = 750000;

struct Layers {
    /// The background of every mode.
    bool gradient = true;
    bool stars = true;
    /// The disc, its rays and its reflection.
    bool sun = true;
    /// The ring, both layers and the sprite field.
    bool clouds = true;
    /// Ghosts and glare.
    bool flare = true;
    /// Rain, snow and streaks.
    bool effects = true;
    /// These two affect only a sky that has a mission's world.
    bool terrain = true;
    bool units = true;

    bool operator==(const Layers&) const = default;
};

struct LayerFlag {
    std::string_view name;
    bool Layers::* enabled;
};

inline constexpr std::array<LayerFlag, 8> mission_layer_flags{{{"gradient", &Layers::gradient},
                                                               {"stars", &Layers::stars},
                                                               {"sun", &Layers::sun},
                                                               {"clouds", &Layers::clouds},
                                                               {"flare", &Layers::flare},
                                                               {"effects", &Layers::effects},
                                                               {"terrain", &Layers::terrain},
                                                               {"units", &Layers::units}}};
/// The layers of a sky without a world.
inline constexpr std::span<const LayerFlag, 6> layer_flags = std::span(mission_layer_flags).first<6>();

/// Flight at a constant pitch and roll.
struct CameraMotion {
    /// World units per second along the camera's forward axis.
    double speed = 0;
    /// Degrees of heading per second.
    double turn_rate = 0;

    bool operator==(const CameraMotion&) const = default;
};

/// All inputs to rendering a sky. Equal views give identical images.
struct View {
    /// The camera at `time`.
    render::Camera camera;
    Style style = Style::smooth;
    /// Style::console has its own size and ignores these.
    int width = 1280;
    int height = 720;
    /// In seconds. Drives weather, the reflection, the Electrosphere, palettes and scrolling image skies.
    double time = 0;
    Layers layers;
    /// Draws the standard sky that a mission in another SkyMode stores but never uses.
    bool stored_sky = false;
    /// A ground grid and blocks, drawn over the sky.
    bool foreground = false;
    /// Fraction of the camera's translation applied to the sky camera, from 0 to 1.
    /// Defaults to Sky::get_default_parallax().
    std::optional<double> parallax;
    /// The depth to which a mission's world is drawn; the fog is scaled with it. Defaults to the game's,
    /// which Style::console always uses.
    std::optional<double> draw_distance;
    /// Determines the direction and length of rain and streaks. Only advance_view() moves the camera.
    CameraMotion motion;
    /// Selects the game's frame rate, and the frame size of Style::console.
    render::VideoStandard video_standard = render::VideoStandard::ntsc;

    bool operator==(const View&) const = default;
};

/// Throws UsageError if a number is not finite or is out of its range.
void check_view(const View& view);
/// Parses a comma-separated list of names from `flags`, `all` or `none`. Layers that are not in `flags`
/// stay enabled. Throws UsageError.
[[nodiscard]] Layers parse_layers(std::string_view names, std::span<const LayerFlag> flags = layer_flags);
/// The inverse of parse_layers().
[[nodiscard]] std::string format_layer_names(const Layers& layers,
                                             std::span<const LayerFlag> flags = layer_flags);
/// The console's frame size for Style::console, otherwise the size in `view`.
[[nodiscard]] Size get_frame_size(const View& view);
/// Game frames per second: 30 for NTSC and 25 for PAL.
[[nodiscard]] int get_frame_rate(const View& view);
/// The number of whole game frames in View::time.
[[nodiscard]] std::int64_t get_frame_number(const View& view);
/// Adds `seconds`, which may be negative, to View::time, and moves the camera by View::motion.
[[nodiscard]] View advance_view(View view, double seconds);

/// Pixels from the image's top left corner.
struct ScreenPoint {
    double x = 0;
    double y = 0;
};

/// The distance from the camera to the image plane, in pixels.
[[nodiscard]] double get_focal_length(const View& view);
[[nodiscard]] render::Direction unproject_point(const View& view, ScreenPoint point);
/// Empty if `direction` is behind the camera. The point may lie outside the image.
[[nodiscard]] std::optional<ScreenPoint> project_direction(const View& view, render::Direction direction);

} // namespace ac3::sky
