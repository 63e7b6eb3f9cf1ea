#include "demo/backdrop_textures.hpp"

#include "psx/tim_edit.hpp"

namespace ac3::demo {
namespace {

constexpr int tile_side = 64;
constexpr int planet_page_side = 256;
constexpr int planet_noise_side = 256;
/// A palette index of the planet is 16 × the cloud level + the surface level.
constexpr int planet_level_count = 16;

/// From the deep ocean, over the coast at level 8, to the mountains.
constexpr std::array<Rgb, planet_level_count> planet_surface_colours{{{14, 44, 104},
                                                                      {16, 50, 112},
                                                                      {18, 56, 120},
                                                                      {20, 64, 128},
                                                                      {22, 74, 138},
                                                                      {26, 88, 148},
                                                                      {34, 108, 158},
                                                                      {58, 138, 164},
                                                                      {142, 144, 100},
                                                                      {84, 122, 62},
                                                                      {64, 106, 52},
                                                                      {80, 110, 56},
                                                                      {116, 120, 66},
                                                                      {152, 134, 82},
                                                                      {182, 154, 104},
                                                                      {198, 180, 142}}};

/// 1 within `half_width` of `distance` 0, with an edge of about one texel.
double compute_line_coverage(double distance, double half_width) {
    return compute_smoothstep_between(half_width + 0.7, half_width - 0.7, std::abs(distance));
}

std::vector<psx::Colour15> make_planet_palette() {
    constexpr Rgb cloud_colour{244, 242, 236};
    std::vector<psx::Colour15> palette;
    for (int cloud_level = 0; cloud_level < planet_level_count; ++cloud_level) {
        for (const Rgb surface : planet_surface_colours) {
            const auto mix_channel = [&](std::uint8_t Rgb::* channel) {
                return static_cast<int>(interpolate_linear(surface.*channel, cloud_colour.*channel,
                                                           cloud_level / (planet_level_count - 1.0))) >>
                       3;
            };
            palette.push_back(psx::Colour15::make_from_channels(mix_channel(&Rgb::r), mix_channel(&Rgb::g),
                                                                mix_channel(&Rgb::b)));
        }
    }
    return palette;
}

/// Repeats `noise` horizontally and mirrors it vertically. `x` and `y` are in texels from its centre.
double sample_planet_noise(const IntensityMap& noise, double x, double y) {
    constexpr double period = 2 * planet_noise_side;
    const double row = y + planet_noise_side / 2.0;
    return sample_bilinear(noise, x, std::abs(row - period * std::floor(row / period + 0.5)));
}

} // namespace

IntensityMap generate_ceiling_texture(RandomGenerator random) {
    const GradientNoise stain_noise(random, tile_side, 4, 16, 3);
    return generate_intensity_map(tile_side, tile_side, [&](double x, double y) {
        const double dx = std::abs(x - tile_side / 2.0);
        const double dy = std::abs(y - tile_side / 2.0);
        const double edge_distance = tile_side / 2.0 - std::max(dx, dy);
        // A coffer that is darkest next to its girders, with diagonal braces and a lamp in the middle.
        double intensity =
            0.16 + 0.17 * compute_smoothstep_between(3, 20, edge_distance) + 0.05 * stain_noise(x, y);
        intensity = interpolate_linear(intensity, 0.42, compute_line_coverage(dx - dy, 1.2));
        intensity = interpolate_linear(intensity, 0.52, compute_line_coverage(edge_distance, 3.5));
        const double lamp_distance = compute_length(dx, dy);
        return intensity + 0.25 * compute_smoothstep_between(15, 3, lamp_distance) +
               0.5 * compute_smoothstep_between(5.5, 3, lamp_distance);
    });
}

IntensityMap generate_tunnel_texture() {
    return generate_intensity_map(tile_side, tile_side, [](double x, double y) {
        const double dx = std::abs(x - tile_side / 2.0);
        const double dy = std::abs(y - tile_side / 2.0);
        // Glowing ribs around the tunnel, dimmer seams along it, and a diamond in each panel.
        const double rib =
            compute_smoothstep_between(19, 32, dy) * 0.12 + 0.3 * compute_line_coverage(32 - dy, 1.6);
        const double seam = 0.16 * compute_line_coverage(32 - dx, 1.2);
        const double diamond = 0.2 * compute_line_coverage(dx + 0.6 * dy - 9, 0.9) +
                               0.5 * compute_smoothstep_between(3.5, 1, dx + 0.6 * dy);
        return 0.27 + std::max({rib, seam, diamond});
    });
}

Bytes make_planet_tim(RandomGenerator random) {
    const IntensityMap land_noise = generate_intensity_map(
        planet_noise_side, planet_noise_side, GradientNoise(random, planet_noise_side, 4, 64, 5));
    const IntensityMap cloud_noise = generate_intensity_map(
        planet_noise_side, planet_noise_side, GradientNoise(random, planet_noise_side, 7, 30, 5));
    io::Raster<std::uint8_t> indices(4 * planet_page_side, planet_page_side);
    for (int v = 0; v < 2 * planet_page_side; ++v) {
        for (int u = 0; u < 2 * planet_page_side; ++u) {
            const double x = (u + 0.5) / planet_page_side - 1;
            const double y = (v + 0.5) / planet_page_side - 1;
            const double squared_radius = x * x + y * y;
            if (squared_radius > 1) {
                continue;
            }
            // The game's mesh hardly foreshortens the map, so the map itself is compressed towards the limb.
            const double scale = 90 / std::sqrt(1 - 0.9 * squared_radius);
            const double height = sample_planet_noise(land_noise, x * scale, y * scale);
            const double cloud = compute_smoothstep_between(
                -0.02, 0.55, sample_planet_noise(cloud_noise, x * scale + 14 * height, y * scale));
            const double haze = 0.3 * compute_smoothstep_between(0.45, 1, squared_radius);
            const auto to_level = [](double fraction) {
                return std::clamp(static_cast<int>(fraction * planet_level_count), 0, planet_level_count - 1);
            };
            indices.at(u + v / planet_page_side * 2 * planet_page_side, v % planet_page_side) =
                static_cast<std::uint8_t>(planet_level_count * to_level(interpolate_linear(cloud, 1, haze)) +
                                          to_level(0.42 + 1.1 * height));
        }
    }
    const Bytes colours = psx::pack_words(make_planet_palette());
    const Bytes texels = psx::pack_indices(indices, psx::Depth::bits8);
    return psx::write_tim({.depth = psx::Depth::bits8,
                           .palettes = {{{768, 255, 256, 1}, colours}},
                           .pixels = {{512, 0, indices.width / 2, indices.height}, texels}});
}

} // namespace ac3::demo
