#include "demo/scenes.hpp"

namespace ac3::demo {
namespace {

using mission::SkyboxFile;
using mission::SkyMode;

/// From the top of the sky down.
struct Gradient {
    PSXRGB zenith;
    PSXRGB upper_sun;
    PSXRGB upper_away;
    PSXRGB lower_sun;
    PSXRGB lower_away;
    PSXRGB horizon;
    PSXRGB ground;
};

void set_gradient(SkyboxFile& sky, const Gradient& gradient) {
    sky.zenith = gradient.zenith;
    sky.upper_sun = gradient.upper_sun;
    sky.upper_away = gradient.upper_away;
    sky.lower_sun = gradient.lower_sun;
    sky.lower_away = gradient.lower_away;
    sky.horizon = gradient.horizon;
    sky.ground = gradient.ground;
}

void set_sun(SkyboxFile& sky, int heading_degrees, int elevation_degrees, std::array<std::int16_t, 3> light) {
    const auto to_file_angle = [](int degrees) {
        return static_cast<mission::FileAngle>(degrees * 4096 / 360);
    };
    sky.sun_heading = to_file_angle(heading_degrees);
    sky.sun_elevation = to_file_angle(elevation_degrees);
    sky.sun_light = light;
}

void set_mode(SkyboxFile& sky, SkyMode mode) {
    sky.flags = (sky.flags & ~SkyboxFile::mode_mask) | static_cast<std::uint16_t>(mode);
}

void set_effect(Scene& scene, sky::Effect effect) {
    scene.sky.effect = std::to_underlying(effect);
}

/// The base scene: ground fill, a cloud ring, and one cloud layer each below and above the default camera.
Scene make_open_sky_scene(std::string title) {
    Scene scene{.title = std::move(title)};
    scene.sky = {.flags = SkyboxFile::ring_flag | SkyboxFile::ground_fill_flag,
                 .fog_start = 18500,
                 .fog_end = 28600,
                 .lower_y = -500,
                 .upper_y = -5400,
                 .zenith_y = -16000,
                 .unknown_2c = {8, 8, 8, 8, 8, 8, 8, 8},
                 .ambient_light = {96, 100, 120},
                 .light2_angles = {900, 0},
                 .light2 = {500, 600, 900},
                 .sun_visible = 1,
                 .layers_on = 1};
    set_mode(scene.sky, SkyMode::sky);
    scene.clouds = {.header = {1, 8},
                    .ring_flags = mission::CloudFile::tall_ring_flag,
                    .ring_y = -2700,
                    .layers = {{{-400, 128, 6}, {-8600, 128, 14}}},
                    .particle_tint = {128, 128, 128},
                    .star_brightness = 128,
                    .point_count = 128,
                    .trail_colour = {200, 200, 210}};
    return scene;
}

Scene make_dawn_scene() {
    Scene scene = make_open_sky_scene("First Light");
    scene.flight = {{11.3, 10.4}, 2700, 178};
    set_gradient(scene.sky, {{36, 62, 128},
                             {136, 128, 176},
                             {92, 110, 168},
                             {238, 170, 138},
                             {190, 150, 176},
                             {150, 128, 160},
                             {78, 84, 130}});
    set_sun(scene.sky, 158, 5, {4096, 3200, 2500});
    scene.sky.reflection = {170, 112, 60};
    scene.cloud_cover = {.tower_height = 0.85, .streak_intensity = 0.4};
    scene.ring_ramp = {{{70, 52, 70}, {176, 120, 104}, {255, 210, 160}}};
    scene.clouds.ring_tint = {36, 36, 36};
    scene.cloud_underside_ramp = {{{96, 52, 40}, {184, 112, 76}, {255, 184, 130}}};
    scene.cloud_top_ramp = {{{84, 60, 56}, {170, 124, 104}, {255, 196, 160}}};
    scene.clouds.layer_tint = {40, 40, 40};
    scene.disc_ramp = {{{120, 90, 50}, {220, 190, 130}, {255, 250, 220}}};
    scene.ray_ramp = {{{41, 41, 16}, {107, 90, 49}, {190, 156, 96}}};
    return scene;
}

Scene make_noon_scene() {
    Scene scene = make_open_sky_scene("Northern Noon");
    scene.flight = {{12.0, -2.9}, 2000, -27};
    scene.has_script_variants = true;
    set_gradient(scene.sky, {{4, 48, 136},
                             {34, 98, 172},
                             {52, 112, 196},
                             {112, 154, 190},
                             {136, 176, 218},
                             {112, 158, 204},
                             {34, 92, 152}});
    set_sun(scene.sky, 172, 16, {4096, 4000, 3700});
    scene.sky.flare_mode = 2;
    set_effect(scene, sky::Effect::speed_streaks);
    scene.sky.reflection = {70, 74, 64};
    scene.cloud_cover = {.tower_height = 1, .streak_intensity = 0.15};
    scene.ring_ramp = {{{84, 62, 36}, {176, 132, 80}, {255, 196, 124}}};
    scene.clouds.ring_tint = {50, 50, 50};
    scene.cloud_underside_ramp = {{{85, 66, 42}, {170, 132, 84}, {255, 198, 126}}};
    scene.cloud_top_ramp = {{{85, 68, 50}, {170, 136, 100}, {255, 204, 150}}};
    scene.clouds.layer_tint = {54, 54, 54};
    scene.ray_ramp = {{{41, 41, 41}, {132, 123, 107}, {255, 240, 200}}};
    return scene;
}

Scene make_sunset_scene() {
    Scene scene = make_open_sky_scene("Ember Coast");
    scene.flight = {{4.9, 10.6}, 2500, 190};
    set_gradient(scene.sky, {{30, 30, 86},
                             {190, 84, 98},
                             {72, 62, 124},
                             {255, 170, 64},
                             {170, 98, 122},
                             {186, 78, 74},
                             {56, 34, 70}});
    // Any lower, and the sun's rays would reach the ground and mask its reflection.
    set_sun(scene.sky, -160, 5, {4096, 2300, 1200});
    scene.sky.upper_y = -5000;
    scene.sky.zenith_y = -14500;
    scene.sky.reflection = {235, 124, 24};
    scene.cloud_cover = {.streak_intensity = 0.9, .bank_intensity = 0.2};
    scene.ring_ramp = {{{85, 56, 22}, {170, 112, 48}, {255, 168, 78}}};
    scene.clouds.ring_subtract = 1;
    scene.clouds.ring_tint = {42, 42, 42};
    scene.clouds.ring_y = -4200;
    scene.cloud_underside_ramp = {{{110, 36, 12}, {200, 90, 24}, {255, 156, 52}}};
    scene.cloud_top_ramp = {{{84, 32, 24}, {170, 72, 40}, {250, 124, 60}}};
    scene.clouds.layer_tint = {44, 44, 44};
    scene.disc_ramp = {{{130, 60, 20}, {220, 150, 70}, {255, 230, 170}}};
    scene.ray_ramp = {{{41, 41, 8}, {132, 100, 33}, {255, 190, 90}}};
    return scene;
}

Scene make_overcast_scene() {
    Scene scene = make_open_sky_scene("Squall Line");
    scene.flight = {{2.6, -2.2}, 2200, 28};
    set_gradient(scene.sky, {{48, 58, 78},
                             {112, 124, 142},
                             {92, 104, 122},
                             {232, 222, 196},
                             {164, 174, 182},
                             {170, 180, 180},
                             {62, 86, 100}});
    set_sun(scene.sky, 24, 8, {1800, 1800, 1900});
    scene.sky.upper_y = -6600;
    scene.sky.reflection = {60, 54, 40};
    scene.sky.ambient_light = {140, 146, 156};
    scene.cloud_cover = {.tower_height = 0.9, .streak_intensity = 0.6, .bank_intensity = 0.45};
    scene.ring_ramp = {{{85, 78, 64}, {170, 156, 128}, {255, 234, 192}}};
    scene.clouds.ring_subtract = 1;
    scene.clouds.ring_tint = {46, 46, 46};
    scene.cloud_underside_ramp = scene.cloud_top_ramp = scene.ring_ramp;
    scene.clouds.layers = {{{-1000, 128, 6}, {-7000, 128, 14}}};
    scene.clouds.layer_subtract = 1;
    scene.clouds.layer_tint = {14, 14, 14};
    set_effect(scene, sky::Effect::rain);
    scene.clouds.precip_count = 85;
    // Low-intensity sun disc.
    scene.disc_ramp = {{{8, 8, 8}, {16, 16, 16}, {33, 33, 24}}};
    scene.ray_ramp = {{{41, 41, 33}, {82, 82, 66}, {115, 110, 90}}};
    return scene;
}

Scene make_night_scene() {
    Scene scene = make_open_sky_scene("Silver Watch");
    scene.flight = {{6.6, 8.0}, 2500, 142};
    set_gradient(
        scene.sky,
        {{4, 6, 22}, {14, 26, 60}, {8, 14, 40}, {40, 62, 104}, {22, 34, 68}, {24, 38, 72}, {8, 16, 38}});
    set_sun(scene.sky, 150, 10, {900, 1100, 1700});
    scene.sky.flags |= SkyboxFile::stars_flag;
    scene.sky.ambient_light = {30, 36, 60};
    scene.sky.reflection = {70, 88, 116};
    scene.has_moon = true;
    scene.cloud_cover = {.tower_height = 0.8, .streak_intensity = 0.25};
    scene.ring_ramp = {{{48, 60, 80}, {122, 140, 168}, {220, 234, 255}}};
    scene.clouds.ring_tint = {44, 44, 44};
    scene.clouds.star_brightness = 255;
    scene.clouds.point_count = 255;
    scene.clouds.layers[1].count = 64;
    // Snow fades out above layer 0.
    scene.clouds.layers[0] = {-4600, 72, 6};
    set_effect(scene, sky::Effect::snow);
    scene.clouds.precip_count = 255;
    scene.clouds.precip_fade = 700;
    scene.cloud_underside_ramp = scene.cloud_top_ramp = scene.ring_ramp;
    scene.clouds.layer_tint = {26, 26, 26};
    scene.disc_ramp = {{{64, 60, 48}, {134, 126, 100}, {212, 198, 156}}};
    scene.ray_ramp = {{{16, 24, 41}, {41, 56, 82}, {74, 90, 115}}};
    return scene;
}

/// Keeps the gradient fields of `scene`, as retail missions in the other modes do.
Scene make_scene_with_mode(SkyMode mode, Scene scene, std::string title) {
    scene.title = std::move(title);
    set_mode(scene.sky, mode);
    scene.sky.layers_on = 0;
    scene.sky.reflection = {};
    return scene;
}

Scene make_underground_scene() {
    Scene scene = make_scene_with_mode(SkyMode::underground, make_sunset_scene(), "The Deep Gallery");
    scene.sky.zenith = {12, 30, 26};
    scene.sky.horizon = {14, 36, 28};
    scene.sky.ground = {8, 16, 20};
    scene.sky.fog_start = 7500;
    scene.sky.fog_end = 26000;
    scene.sky.sun_visible = 0;
    scene.flight = {{4.2, -2.4}, 1700, 12};
    scene.terrain = Terrain::land_only;
    scene.ring_ramp = {{{46, 62, 80}, {104, 132, 156}, {255, 236, 200}}};
    // Cloud layer 0 is mist on the floor.
    scene.sky.layers_on = 1;
    scene.clouds.layers = {{{-200, 128, 2}, {}}};
    scene.cloud_underside_ramp = scene.cloud_top_ramp = {{{24, 74, 74}, {56, 150, 146}, {110, 230, 216}}};
    return scene;
}

Scene make_space_scene() {
    Scene scene = make_scene_with_mode(SkyMode::space, make_noon_scene(), "Low Orbit");
    scene.terrain = Terrain::none;
    scene.flight = {{8, 6}, 7500, 10};
    scene.has_script_variants = false;
    set_sun(scene.sky, 20, 13, {4096, 4096, 4096});
    set_effect(scene, sky::Effect::glowing_streaks);
    scene.clouds.star_brightness = 255;
    return scene;
}

Scene make_electrosphere_scene() {
    Scene scene = make_scene_with_mode(SkyMode::electrosphere, make_dawn_scene(), "Wire Garden");
    scene.terrain = Terrain::none;
    scene.flight = {{8, 6}, 4000, 0};
    scene.ring_ramp = {{{52, 64, 104}, {70, 150, 215}, {220, 250, 255}}};
    // Position the sun at the tunnel's vanishing point.
    set_sun(scene.sky, 0, 0, {1200, 2400, 4096});
    scene.disc_ramp = {{{16, 60, 130}, {80, 170, 230}, {220, 250, 255}}};
    scene.ray_ramp = {{{8, 24, 74}, {33, 107, 190}, {120, 210, 255}}};
    return scene;
}

Scene make_sprite_field_scene() {
    Scene scene = make_night_scene();
    scene.title = "Lantern Plain";
    scene.flight = {{13.2, -2.4}, 1900, -30};
    set_gradient(
        scene.sky,
        {{8, 12, 44}, {58, 70, 124}, {18, 26, 72}, {214, 130, 96}, {58, 54, 98}, {84, 52, 78}, {14, 14, 32}});
    set_sun(scene.sky, -30, 13, {1200, 1100, 1500});
    scene.sky.flags &= ~SkyboxFile::ring_flag;
    set_effect(scene, sky::Effect::sprite_field);
    scene.clouds.precip_count = 0;
    // The game draws the sprites before the terrain, so a sea would hide them.
    scene.terrain = Terrain::land_only;
    scene.ring_ramp = {{{120, 64, 20}, {230, 160, 70}, {255, 240, 190}}};
    scene.clouds.star_brightness = 150;
    scene.clouds.point_count = 176;
    scene.sky.upper_y = -4400;
    scene.sky.reflection = {};

    scene.clouds.layers[0].count = 0;
    scene.cloud_underside_ramp = {{{84, 52, 48}, {170, 108, 92}, {255, 170, 140}}};
    return scene;
}

} // namespace

Scene make_preset_scene(std::size_t index) {
    constexpr std::array<Scene (*)(), preset_scene_count> scene_factories{
        make_dawn_scene,     make_noon_scene,          make_sunset_scene,
        make_overcast_scene, make_night_scene,         make_underground_scene,
        make_space_scene,    make_electrosphere_scene, make_sprite_field_scene};
    return scene_factories.at(index)();
}

} // namespace ac3::demo
