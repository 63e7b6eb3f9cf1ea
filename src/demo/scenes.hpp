#pragma once

#include "demo/cloud_textures.hpp"

#include "sky/effect.hpp"
#include <ac3/mission/cloud_file.hpp>

#include <glm/vec2.hpp>

#include <utility>

namespace ac3::demo {

enum class Terrain { islands_and_sea, land_only, none };

/// The player's start.
struct Flight {
    /// In cells east and north of the main island's south-west corner.
    glm::dvec2 position{};
    double altitude = 0;
    double heading_degrees = 0;
};

/// The parameters of one generated mission.
struct Scene {
    std::string title;
    mission::SkyboxFile sky;
    mission::CloudFile clouds;
    CloudCover cloud_cover;
    bool has_moon = false;
    ColourRamp ring_ramp = grey_ramp;
    ColourRamp cloud_underside_ramp = grey_ramp;
    ColourRamp cloud_top_ramp = grey_ramp;
    ColourRamp disc_ramp = grey_ramp;
    ColourRamp ray_ramp = grey_ramp;
    Terrain terrain = Terrain::islands_and_sea;
    Flight flight;
    bool has_script_variants = false;
};

/// One preset per constant in demo::record, in the same order.
inline constexpr std::size_t preset_scene_count = 9;
inline constexpr std::size_t open_sky_scene_count = 5;

[[nodiscard]] Scene make_preset_scene(std::size_t index);

} // namespace ac3::demo
