#pragma once

#include <ac3/io/size.hpp>

#include <array>
#include <optional>
#include <string_view>

namespace ac3::render {

/// The European release is PAL, and the others are NTSC.
enum class VideoStandard { ntsc, pal };

/// In the order of VideoStandard.
inline constexpr std::array<std::string_view, 2> video_standard_names{"ntsc", "pal"};

/// The NTSC frame, which defines the game's field of view.
inline constexpr Size console_size{320, 240};
inline constexpr Size pal_console_size{320, 256};
inline constexpr double default_altitude = 3000;

/// In degrees. Heading 0 is north and 90 east; elevation 90 is straight up.
struct Direction {
    double heading = 0;
    double elevation = 0;

    bool operator==(const Direction&) const = default;
};

/// Angles are in degrees and may have any value; lengths are in world units.
struct Camera {
    double heading = 0;
    /// Positive is nose up.
    double pitch = 0;
    /// Positive is right wing down.
    double roll = 0;
    double east = 0;
    double north = 0;
    double altitude = default_altitude;
    /// Horizontal. Without it the vertical field of view is the game's 44.1°.
    std::optional<double> fov;

    /// Translates the camera by `distance` along its forward axis.
    void move_forward(double distance);
    bool operator==(const Camera&) const = default;
};

} // namespace ac3::render
