#include "sky/example.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

namespace ac3::test {
namespace {

using psx::Colour15;

/// Fills a 4-bit texture with `get_palette_index(x, y)`, where x and y are normalised to 0..63.
template <class IndexFunction>
void fill_texture(psx::Vram& vram, int page_x, int u, int v, int width, int height,
                  const IndexFunction& get_palette_index) {
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int index =
                std::clamp(get_palette_index(x * 63 / (width - 1), y * 63 / (height - 1)), 0, 15);
            vram.at(page_x + (u + x) / 4, 256 + v + y).word |= index << 4 * (x % 4);
        }
    }
}

void set_palette(psx::Vram& vram, int row, Rgb max_colour) {
    for (int i = 1; i < 16; ++i) {
        vram.at(352 + i, row) = Colour15::make_from_channels(max_colour.r * i / 15, max_colour.g * i / 15,
                                                             max_colour.b * i / 15, true);
    }
}

/// 15 at (x0, y0), falling quadratically to 0 at distance `radius`.
int compute_radial_falloff(int x, int y, int x0, int y0, int radius) {
    return 15 - 15 * ((x - x0) * (x - x0) + (y - y0) * (y - y0)) / (radius * radius);
}

/// A chequerboard with another hue on each of the four pages.
void fill_planet(psx::Vram& vram) {
    for (int y = 0; y < 256; ++y) {
        for (int x = 0; x < 512; ++x) {
            vram.at(512 + x, y).word = 0x101 * (x / 128 * 2 + (x / 16 + y / 32) % 2);
        }
    }
    for (int index = 0; index < 8; ++index) {
        const int level = index % 2 == 0 ? 31 : 20;
        vram.at(768 + index, 255) =
            Colour15::make_from_channels((index & 2) != 0 ? level : 8, (index & 4) != 0 ? level : 8, level);
    }
}

std::shared_ptr<const psx::Vram> make_example_vram() {
    auto vram = std::make_shared<psx::Vram>();
    for (int texture_index = 0; texture_index < 4; ++texture_index) {
        const auto get_cloud_index = [=](int x, int y) {
            return std::max(compute_radial_falloff(x, y, 24, 36, 22),
                            compute_radial_falloff(x, y, 46, 18, 10 + 2 * texture_index));
        };
        fill_texture(*vram, 576, 64 * texture_index, 0, 64, 32, get_cloud_index);
        fill_texture(*vram, 576, 32 * texture_index, 32, 32, 16, get_cloud_index);
    }
    for (int texture_index = 0; texture_index < 16; ++texture_index) {
        fill_texture(*vram, 576, 64 * (texture_index % 4), 128 + 32 * (texture_index / 4), 64, 32,
                     [=](int x, int y) {
                         return std::max(compute_radial_falloff(x, y, 22, 40, 20),
                                         compute_radial_falloff(x, y, 46, 24, 4 + texture_index * 3 / 4));
                     });
    }
    fill_texture(*vram, 576, 128, 32, 32, 32, [](int x, int y) {
        return 3 * compute_radial_falloff(x, y, 32, 32, 30) -
               3 * std::max(compute_radial_falloff(x, y, 44, 20, 12), 0);
    });
    fill_texture(*vram, 576, 160, 32, 32, 32,
                 [](int x, int y) { return compute_radial_falloff(x, y, 63, 63, y > 58 ? 62 : 36); });
    fill_texture(*vram, 512, 192, 32, 32, 32, [](int x, int y) {
        return 15 - 4 * std::abs(compute_radial_falloff(x, y, 63, 63, 62) - 5);
    });
    fill_texture(*vram, 512, 224, 32, 32, 32,
                 [](int x, int y) { return 2 * compute_radial_falloff(x, y, 63, 63, 62); });
    fill_texture(*vram, 512, 224, 0, 16, 16,
                 [](int x, int y) { return 30 - std::abs(x - 32) - std::abs(y - 32); });
    fill_texture(*vram, 512, 240, 0, 16, 16,
                 [](int x, int y) { return compute_radial_falloff(x, y, 32, 32, 30); });
    fill_texture(*vram, 512, 240, 16, 16, 16,
                 [](int x, int y) { return 2 * compute_radial_falloff(x, y, 32, 32, 32); });
    fill_texture(*vram, 448, 0, 192, 64, 64,
                 [](int x, int y) { return 2 * compute_radial_falloff(x, y, 32, 24, 32); });
    fill_planet(*vram);
    const std::array<std::pair<int, Rgb>, 14> palettes{{{259, {31, 31, 31}},
                                                        {280, {31, 31, 31}},
                                                        {265, {31, 31, 10}},
                                                        {266, {10, 31, 10}},
                                                        {267, {31, 10, 10}},
                                                        {268, {10, 10, 31}},
                                                        {269, {31, 10, 31}},
                                                        {311, {10, 8, 6}},
                                                        {312, {6, 8, 10}},
                                                        {313, {14, 6, 6}},
                                                        {314, {6, 14, 6}},
                                                        {315, {8, 8, 8}},
                                                        {316, {31, 24, 10}},
                                                        {317, {16, 16, 16}}}};
    for (const auto& [row, colour] : palettes) {
        set_palette(*vram, row, colour);
    }
    return vram;
}

} // namespace

ExampleMission::ExampleMission()
    : sky{.flags = 0x0701,
          .ground = {56, 64, 48},
          .horizon = {200, 176, 160},
          .fog_start = 12000,
          .fog_end = 28000,
          .lower_y = -2400,
          .upper_sun = {168, 160, 184},
          .upper_away = {88, 112, 176},
          .zenith = {32, 56, 128},
          .upper_y = -7000,
          .zenith_y = -18000,
          .lower_sun = {255, 168, 88},
          .lower_away = {152, 144, 176},
          .sun_elevation = 128,
          .sun_heading = 1310,
          .sun_light = {4096, 3000, 2000},
          .ambient_light = {90, 90, 120},
          .flare_mode = 2,
          .sun_visible = 1,
          .layers_on = 1,
          .reflection = {120, 80, 30}},
      clouds{.ring_y = -7000,
             .layers = {{{-6000, 96, 8}, {-11000, 96, 8}}},
             .star_brightness = 128,
             .layer_tint = {128, 128, 128},
             .ring_tint = {128, 128, 128},
             .point_count = 255,
             .precip_count = 85} {
    static const std::shared_ptr<const psx::Vram> shared = make_example_vram();
    vram = shared;
}

void ExampleMission::set_mode(int mode) {
    sky.flags = (sky.flags & ~mission::SkyboxFile::mode_mask) | mode;
}

void ExampleMission::use_opaque_tile() {
    const auto edited_vram = std::make_shared<psx::Vram>(*vram);
    // The ring's texels remain as the tile's asymmetric pattern.
    fill_texture(*edited_vram, 576, 0, 128, 64, 64, [](int x, int y) { return x < 4 || y < 8 ? 15 : 4; });
    set_palette(*edited_vram, 315, {20, 26, 31});
    vram = edited_vram;
}

mission::SkyFiles ExampleMission::make_files() const {
    return {mission::write_sky_file(sky), mission::write_cloud_file(clouds)};
}

sky::MissionSky ExampleMission::make_sky() const {
    return sky::MissionSky({.files = make_files(),
                            .vram = vram,
                            .has_sunken_horizon = has_sunken_horizon,
                            .ground_altitude = ground_altitude});
}

sky::MissionSkyData ExampleMission::make_sky_data() const {
    return {
        sky, clouds, true, has_sunken_horizon, {}, ground_altitude, std::make_shared<sky::SkyTextures>(vram)};
}

sky::View make_example_view(sky::Style style, std::string_view layers) {
    return {.camera = {.heading = mission::to_degrees(1310)},
            .style = style,
            .width = render::console_size.width,
            .height = render::console_size.height,
            .layers = sky::parse_layers(layers)};
}

} // namespace ac3::test
