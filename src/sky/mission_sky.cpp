#include "sky/mission_sky.hpp"

#include "sky/drawing_order.hpp"
#include "sky/electrosphere.hpp"
#include "sky/mission_warnings.hpp"

namespace ac3::sky {
namespace {

using mission::SkyMode;

std::shared_ptr<const MissionSkyData> parse_files_into(MissionSkyData data, const mission::SkyFiles& files) {
    data.sky = mission::parse_sky_file(files.sky);
    data.clouds = mission::parse_cloud_file(files.clouds);
    data.has_cloud_file = files.clouds.size() >= mission::CloudFile::size;
    return std::make_shared<const MissionSkyData>(std::move(data));
}

std::array<double, 3> normalise_intensity(const std::array<std::int16_t, 3>& light, double full_scale) {
    return {light[0] / full_scale, light[1] / full_scale, light[2] / full_scale};
}

} // namespace

MissionSky::MissionSky(const mission::Mission& mission)
    : data_(parse_files_into({.has_sunken_horizon = mission.has_sunken_horizon,
                              .video_standard = mission.video_standard,
                              .ground_altitude = mission.ground_altitude,
                              .textures = std::make_shared<SkyTextures>(mission.vram),
                              .diagnostics = mission.diagnostics},
                             mission.files)) {}

MissionSky MissionSky::copy_with_files(const mission::SkyFiles& files) const {
    MissionSky edited = *this;
    edited.data_ = parse_files_into(*data_, files);
    return edited;
}

render::QuadList MissionSky::build_geometry(const View& view) const {
    return build_mission_geometry(*data_, view);
}

void MissionSky::draw(const View& view, const WorldContext& world, render::DrawList& list) const {
    if (view.style == Style::dome) {
        Sky::draw(view, world, list);
    } else {
        draw_mission_frame(*data_, view, world, list);
    }
}

std::optional<render::Direction> MissionSky::get_sun_direction() const {
    return get_stored_sun_direction(data_->sky);
}

Lighting MissionSky::get_lighting() const {
    const mission::SkyboxFile& sky = data_->sky;
    const render::Direction second_light_direction{mission::to_degrees(sky.light2_angles[1]),
                                                   mission::to_degrees(sky.light2_angles[0])};
    return {.lights = {{{get_stored_sun_direction(sky), normalise_intensity(sky.sun_light, 4096)},
                        {second_light_direction, normalise_intensity(sky.light2, 4096)}}},
            .ambient = normalise_intensity(sky.ambient_light, 256),
            .ground = {sky.ground.r, sky.ground.g, sky.ground.b},
            .fog = {sky.horizon.r, sky.horizon.g, sky.horizon.b},
            .fog_start = static_cast<double>(sky.fog_start),
            .fog_end = static_cast<double>(sky.fog_end)};
}

double MissionSky::get_default_altitude() const {
    // The usual altitude is just under the ceiling.
    return data_->sky.get_mode() == SkyMode::underground ? 1200 : render::default_altitude;
}

int MissionSky::get_feedback_level(const View& view) const {
    return view.layers.gradient && get_drawn_mode(data_->sky, view) == SkyMode::electrosphere
               ? compute_feedback_level(get_frame_number(view))
               : 0;
}

render::VideoStandard MissionSky::get_video_standard() const {
    return data_->video_standard;
}

std::vector<std::string> MissionSky::collect_warnings(const View& view) const {
    return collect_mission_warnings(*data_, view);
}

std::vector<io::Diagnostic> MissionSky::get_diagnostics() const {
    return data_->diagnostics;
}

} // namespace ac3::sky
