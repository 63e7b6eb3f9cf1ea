#include "sky/frame_context.hpp"

#include "sky/frame_sequence.hpp"

#include <utility>

namespace ac3::sky {
namespace {

using mission::SkyboxFile;
using mission::SkyMode;

/// Generated with seed 1. The game's seed depends on earlier play.
constexpr std::array<std::int32_t, 264> noise_table = [] {
    std::uint32_t seed = 1;
    const auto generate_random = [&] {
        seed = seed * 1103515245 + 12345;
        return seed >> 16 & 32767;
    };
    const auto generate_halfword = [&] {
        const std::uint32_t magnitude = generate_random();
        return (generate_random() % 2 == 0 ? magnitude : 0 - magnitude) & 0xFFFF;
    };
    std::array<std::int32_t, 264> words{};
    for (std::int32_t& word : words) {
        const std::uint32_t low = generate_halfword();
        word = static_cast<std::int32_t>(low | generate_halfword() << 16);
    }
    return words;
}();

Vec3 quantise_position(const Vec3& position, Arithmetic arithmetic) {
    return arithmetic.is_exact ? glm::round(position * fixed_one) / fixed_one : position;
}

Vec3 compute_frame_displacement(const View& view) {
    const render::Camera previous =
        advance_view({.camera = {view.camera.heading, view.camera.pitch, 0, 0, 0, 0}, .motion = view.motion},
                     -1.0 / get_frame_rate(view))
            .camera;
    return {-previous.east, previous.altitude, -previous.north};
}

} // namespace

FrameContext::FrameContext(const MissionSkyData& data, const View& view, ProjectionMode projection_mode,
                           const WorldContext& world)
    : sky(data.sky), clouds(data.clouds), textures(*data.textures),
      has_sunken_horizon(data.has_sunken_horizon), has_terrain(world.has_terrain),
      mode(get_drawn_mode(sky, view)), layers(view.layers), projector(make_projection(view), projection_mode),
      arithmetic(projector.get_arithmetic()),
      camera_position(quantise_position(projector.get_projection().camera_position, arithmetic)),
      camera_displacement(quantise_position(compute_frame_displacement(view), arithmetic)),
      camera_turn(view.motion.turn_rate / get_frame_rate(view)),
      altitude(arithmetic.round_down(-camera_position.y)),
      ground_altitude(arithmetic.round_down(world.ground_altitude.value_or(data.ground_altitude))),
      frame(get_frame_time(view)) {}

bool FrameContext::has_background(SkyMode background) const {
    return layers.gradient && mode == background;
}

bool FrameContext::has_sun() const {
    return layers.sun && sky.sun_visible != 0;
}

bool FrameContext::has_reflection() const {
    constexpr double max_altitude = 30720;
    const bool has_water = has_terrain || mode == SkyMode::sky || mode == SkyMode::underground;
    return layers.sun && has_water && sky.reflection != PSXRGB{} &&
           (sky.flare_mode != 0 || sky.sun_visible != 0) && altitude <= max_altitude;
}

bool FrameContext::has_flare() const {
    return layers.flare && sky.flare_mode != 0;
}

bool FrameContext::has_stars() const {
    return layers.stars &&
           (mode == SkyMode::space || (mode == SkyMode::sky && (sky.flags & SkyboxFile::stars_flag) != 0));
}

bool FrameContext::has_ring() const {
    return layers.clouds && mode == SkyMode::sky && (sky.flags & SkyboxFile::ring_flag) != 0;
}

bool FrameContext::has_layers() const {
    return layers.clouds && sky.layers_on != 0;
}

bool FrameContext::has_effect(Effect effect) const {
    return (effect == Effect::sprite_field ? layers.clouds : layers.effects) &&
           sky.effect == std::to_underlying(effect);
}

const SkyTexture& FrameContext::get_ring_texture() const {
    return has_tall_ring() ? textures.tall_ring : textures.short_ring;
}

bool FrameContext::has_tall_ring() const {
    return (clouds.ring_flags & mission::CloudFile::tall_ring_flag) != 0;
}

Vec3 FrameContext::rotate_to_sun(const Vec3& vector) const {
    const double se = arithmetic.compute_sin12(sky.sun_elevation);
    const double ce = arithmetic.compute_cos12(sky.sun_elevation);
    const double sh = arithmetic.compute_sin12(sky.sun_heading);
    const double ch = arithmetic.compute_cos12(sky.sun_heading);
    const auto multiply = [&](double a, double b) { return arithmetic.shift_right(a * b, 12); };
    return arithmetic.shift_right(Vec3(glm::dot(Vec3(ch, multiply(sh, se), multiply(sh, ce)), vector),
                                       glm::dot(Vec3(0, ce, -se), vector),
                                       glm::dot(Vec3(-sh, multiply(ch, se), multiply(ch, ce)), vector)),
                                  12);
}

render::Direction get_stored_sun_direction(const SkyboxFile& sky) {
    return {mission::to_degrees(sky.sun_heading), mission::to_degrees(sky.sun_elevation)};
}

SkyMode get_drawn_mode(const SkyboxFile& sky, const View& view) {
    return view.stored_sky || view.style == Style::dome ? SkyMode::sky : sky.get_mode();
}

std::int32_t get_noise_word(int index) {
    return index < 0 ? 0 : noise_table.at(index);
}

} // namespace ac3::sky
