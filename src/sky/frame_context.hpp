#pragma once

#include "sky/effect.hpp"
#include "sky/painter.hpp"
#include "sky/shapes.hpp"

#include <ac3/mission/cloud_file.hpp>

namespace ac3::sky {

struct MissionSkyData {
    mission::SkyboxFile sky;
    mission::CloudFile clouds;
    bool has_cloud_file = false;
    bool has_sunken_horizon = false;
    render::VideoStandard video_standard = render::VideoStandard::ntsc;
    double ground_altitude = 0;
    std::shared_ptr<const SkyTextures> textures;
    std::vector<io::Diagnostic> diagnostics;
};

/// The inputs for drawing one view of a mission's sky, in the game's units.
struct FrameContext {
    FrameContext(const MissionSkyData& data, const View& view,
                 ProjectionMode projection_mode = ProjectionMode::single_frustum,
                 const WorldContext& world = {});

    /// Whether `background` is the sky's mode and the gradient layer is enabled.
    [[nodiscard]] bool has_background(mission::SkyMode background) const;
    [[nodiscard]] bool has_sun() const;
    [[nodiscard]] bool has_reflection() const;
    [[nodiscard]] bool has_flare() const;
    [[nodiscard]] bool has_stars() const;
    [[nodiscard]] bool has_ring() const;
    [[nodiscard]] bool has_layers() const;
    [[nodiscard]] bool has_effect(Effect effect) const;
    [[nodiscard]] const SkyTexture& get_ring_texture() const;
    [[nodiscard]] bool has_tall_ring() const;
    /// Applies the rotation whose forward axis points at the sun.
    [[nodiscard]] Vec3 rotate_to_sun(const Vec3& vector) const;

    const mission::SkyboxFile& sky;
    const mission::CloudFile& clouds;
    const SkyTextures& textures;
    bool has_sunken_horizon;
    bool has_terrain;
    mission::SkyMode mode;
    Layers layers;
    Projector projector;
    Arithmetic arithmetic;
    /// With exact arithmetic, these two are multiples of 1/4096.
    Vec3 camera_position;
    /// The camera's movement during the last game frame.
    Vec3 camera_displacement;
    /// The camera's change of heading during the last game frame, in degrees.
    double camera_turn;
    double altitude;
    double ground_altitude;
    /// The time in game frames.
    double frame;
};

[[nodiscard]] render::Direction get_stored_sun_direction(const mission::SkyboxFile& sky);
[[nodiscard]] mission::SkyMode get_drawn_mode(const mission::SkyboxFile& sky, const View& view);
/// The pseudo-random word that positions star, particle or cloud `index`; 0 for index -1.
[[nodiscard]] std::int32_t get_noise_word(int index);

} // namespace ac3::sky
