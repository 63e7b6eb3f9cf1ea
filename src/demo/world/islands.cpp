#include "demo/world/islands.hpp"

#include <ac3/core/parallel.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace ac3::demo {
namespace {

constexpr int samples_per_cell = cell_sample_count - 1;
constexpr double sample_spacing = 2048.0 / samples_per_cell;
/// The value of Relief::inland at which the open sea begins.
constexpr double open_sea_level = -0.13;

GradientNoise make_ground_noise(std::uint64_t seed, double wavelength, int octave_count) {
    constexpr int cell_count = 64;
    RandomGenerator random(seed);
    return {random, wavelength * cell_count, cell_count, wavelength, octave_count};
}

/// Returns a value in [0, 1) that depends only on the arguments.
double hash_to_fraction(double x, double y) {
    const auto key =
        static_cast<std::int64_t>(std::floor(x)) * 7919 + static_cast<std::int64_t>(std::floor(y));
    return static_cast<double>(mix_bits(static_cast<std::uint64_t>(key) + 0x51) >> 48) / 65536;
}

/// Returns 1 at `centre`, and 0 on the ellipse with the semi-axes `radii`.
double compute_cone(const Vec2& position, const Vec2& centre, const Vec2& radii) {
    return 1 - glm::length((position - centre) / radii);
}

struct Relief {
    /// 0 at the shore, positive on land.
    double inland = 0;
    double height = 0;
    // Weights from 0 to 1.
    double desert = 0;
    double town = 0;
    bool is_river = false;
    bool is_runway = false;
};

/// In [0, 1], with sharp crests.
double sample_ridges(const Vec2& position) {
    static const std::array octaves{make_ground_noise(11, 3.4, 1), make_ground_noise(12, 1.5, 1),
                                    make_ground_noise(13, 0.62, 1), make_ground_noise(14, 0.27, 1)};
    double sum = 0;
    double weight = 0.56;
    for (const GradientNoise& octave : octaves) {
        const double crest = std::max(0.0, 1 - 2.4 * std::abs(octave(position.x, position.y)));
        sum += weight * crest * crest;
        weight *= 0.47;
    }
    return sum;
}

double sample_coast_noise(const Vec2& position) {
    static const GradientNoise noise = make_ground_noise(3, 3.1, 5);
    return noise(position.x, position.y);
}

/// Returns 0 in the cells of the city and its airfield, which must be level, and 1 far from them.
double compute_relief_weight(const Vec2& position) {
    const Vec2 minimum(city_cells.x, city_cells.y);
    const Vec2 maximum = minimum + Vec2(city_cells.width + 1, city_cells.height);
    return compute_smoothstep_between(0.05, 1.6,
                                      glm::distance(position, glm::clamp(position, minimum, maximum)));
}

double compute_peak_height(const Vec2& position) {
    struct Peak {
        Vec2 centre;
        double radius;
        double height;
    };
    constexpr std::array<Peak, 5> peaks{{{{8, 8.75}, 3.0, 2950},
                                         {{10, 8.5}, 2.3, 2300},
                                         {{6.25, 9}, 2.2, 2200},
                                         {{11.75, 8}, 1.7, 1250},
                                         {{9, 10}, 1.6, 1900}}};
    double height = 0;
    for (const Peak& peak : peaks) {
        const double cone = std::max(0.0, compute_cone(position, peak.centre, Vec2(peak.radius)));
        height = std::max(height, peak.height * cone * (0.55 + 0.45 * cone));
    }
    return height;
}

Relief compute_main_relief(const Vec2& position) {
    const double noise = sample_coast_noise(position);
    const double bay = compute_smoothstep_between(0, 0.8, compute_cone(position, {9.6, 1.2}, {2.3, 2.0}));
    const double town = compute_cone(position, {10, 4.4}, {3.1, 2.2}) + 0.3 * noise;
    Relief relief{.inland = std::max(compute_cone(position, {7.8, 6.7}, {6.5, 5.0}) + 0.26 * noise,
                                     0.5 * (town + 0.2)) -
                            0.5 * bay,
                  .town = compute_smoothstep_between(0, 0.2, town),
                  .is_runway = std::abs(position.x - 12.5) < 0.11 && std::abs(position.y - 5.1) < 0.8};
    const double shore_weight = compute_smoothstep_between(0.05, 0.3, relief.inland);
    const double ridges = sample_ridges(position);
    const double hills =
        (compute_peak_height(position) * (0.62 + 0.5 * ridges) + 460 * ridges) * shore_weight;
    const double mesa =
        compute_cone(position, {4.4, 5.0}, {2.9, 3.1}) + 0.22 * sample_coast_noise(position * 2.0);
    relief.desert = compute_smoothstep_between(-0.08, 0.1, mesa);
    const double plateau = (1000 + 220 * ridges) * compute_smoothstep_between(0.02, 0.24, mesa) *
                           compute_smoothstep_between(0.04, 0.17, relief.inland);
    // The canyon closes towards the river's source in the north.
    const double river_distance =
        compute_length(position.x - get_river_x(position.y), std::max(0.0, position.y - 7.2));
    relief.is_river = river_distance < 0.075;
    relief.height = std::max(hills, plateau) * compute_smoothstep_between(0.26, 0.66, river_distance) *
                    compute_relief_weight(position);
    return relief;
}

Cover choose_water_cover(double inland, int x, int y) {
    const double depth = inland / open_sea_level;
    const double dithered_depth = depth + 0.22 * (hash_to_fraction(x, y) - 0.5);
    if (depth < 0.05) {
        return Cover::foam;
    }
    if (dithered_depth > 0.88) {
        return get_open_sea_cover(x, y);
    }
    return dithered_depth > 0.56 ? Cover::shelf : (dithered_depth > 0.27 ? Cover::shallows : Cover::lagoon);
}

Colour paint_vegetation(const Vec2& position, const Relief& relief, double slope, double grain) {
    static const GradientNoise forest_noise = make_ground_noise(21, 1.1, 4);
    static constexpr std::array<Colour, 5> field_colours{
        {{112, 150, 66}, {168, 166, 86}, {88, 134, 62}, {136, 158, 72}, {150, 132, 84}}};
    const double noise = forest_noise(position.x, position.y);
    Colour colour = glm::mix(Colour(96, 140, 64), Colour(132, 146, 80),
                             compute_smoothstep_between(300, 1300, relief.height));
    if (slope < 0.2 && relief.height < 260 && relief.inland > 0.09) {
        const Vec2 field(position.x * 4.2 + position.y * 1.1, position.y * 3.2 - position.x * 0.8);
        colour = field_colours.at(
            static_cast<std::size_t>(hash_to_fraction(field.x, field.y) * field_colours.size()));
    }
    const double forest = compute_smoothstep_between(-0.02, 0.06, noise + 0.4 * std::min(slope, 0.5) - 0.1) *
                          compute_smoothstep_between(1250, 850, relief.height + 500 * noise);
    return glm::mix(colour, Colour(44, 92, 52) * (0.78 + 0.44 * grain), forest);
}

Colour paint_land(const Vec2& position, const Relief& relief, double slope, double grain) {
    static constexpr std::array<Colour, 4> strata{
        {{188, 108, 68}, {214, 150, 98}, {160, 86, 60}, {202, 128, 80}}};
    const double altitude = relief.height + 160 * (grain - 0.5);
    Colour colour = paint_vegetation(position, relief, slope, grain);
    colour = glm::mix(colour, Colour(128, 118, 110),
                      compute_smoothstep_between(1.35, 2.1, slope + altitude / 1500));
    colour = glm::mix(colour, Colour(240, 244, 252),
                      compute_smoothstep_between(1500, 1700, altitude - 170 * slope));
    const Colour desert =
        glm::mix(glm::mix(Colour(208, 164, 106), Colour(140, 136, 76), grain > 0.86 ? 0.7 : 0.0),
                 strata.at(static_cast<std::size_t>(relief.height / 130) % strata.size()),
                 compute_smoothstep_between(0.25, 0.6, slope));
    colour = glm::mix(colour, desert, relief.desert * compute_smoothstep_between(10, 90, relief.height));
    return glm::mix(Colour(228, 212, 160), colour, compute_smoothstep_between(0.02, 0.045, relief.inland));
}

/// Returns nullopt outside the built-up area.
std::optional<GroundSample> paint_town(const Relief& relief, int x, int y) {
    static constexpr std::array<io::Rgba, 5> roof_colours{
        {{188, 186, 180}, {150, 152, 158}, {176, 116, 92}, {212, 206, 192}, {124, 130, 138}}};
    constexpr int block_size = 8;
    const int cell_x = x % samples_per_cell;
    const int cell_y = y % samples_per_cell;
    if (relief.is_runway) {
        const bool is_marking = cell_x == samples_per_cell / 2 && y % 6 < 3;
        return GroundSample{0, Cover::land, is_marking ? roof_colours[3] : io::Rgba{84, 86, 92}};
    }
    if (relief.inland < 0.03 || relief.height > 120 ||
        hash_to_fraction(x - cell_x % block_size, y - cell_y % block_size) >= relief.town * 0.93) {
        return std::nullopt;
    }
    const auto roof_index =
        static_cast<std::size_t>(hash_to_fraction(x / 2.0, y / 2.0) * roof_colours.size());
    const bool is_street = cell_x % block_size == 0 || cell_y % block_size == 0;
    return GroundSample{relief.height, is_street ? Cover::street : Cover::land, roof_colours.at(roof_index)};
}

GroundSample paint_sample(const io::Raster<Relief>& reliefs, int x, int y) {
    const Relief& relief = reliefs.at(x, y);
    if (relief.inland < 0 || relief.is_river) {
        const Cover cover = choose_water_cover(std::min(relief.inland, 0.0), x, y);
        return {0, relief.is_river && cover > Cover::shallows ? Cover::shallows : cover};
    }
    if (const std::optional<GroundSample> town = paint_town(relief, x, y)) {
        return *town;
    }
    // Land never touches the raster's edge.
    const Vec2 gradient = Vec2(reliefs.at(x + 1, y).height - reliefs.at(x - 1, y).height,
                               reliefs.at(x, y + 1).height - reliefs.at(x, y - 1).height) /
                          (2 * sample_spacing);
    const double grain = hash_to_fraction(x, y);
    // The mesh is too coarse for gullies, so the texture shades them.
    const double shade = 0.96 + 0.08 * grain + std::clamp(0.13 * (gradient.y - gradient.x), -0.22, 0.1);
    const glm::ivec3 colour(glm::clamp(
        paint_land(Vec2(x, y) / double{samples_per_cell}, relief, glm::length(gradient), grain) * shade, 0.0,
        255.0));
    return {relief.height,
            Cover::land,
            {static_cast<std::uint8_t>(colour.r), static_cast<std::uint8_t>(colour.g),
             static_cast<std::uint8_t>(colour.b)}};
}

Island generate_island(int column_count, int row_count,
                       const std::function<Relief(const Vec2&)>& compute_relief) {
    constexpr double max_height = 3000;
    io::Raster<Relief> reliefs(column_count * samples_per_cell + 1, row_count * samples_per_cell + 1);
    parallel_for(reliefs.height, [&](std::size_t y) {
        for (int x = 0; x < reliefs.width; ++x) {
            const Vec2 position = Vec2(x, y) / double{samples_per_cell};
            const double edge_distance =
                std::min({position.x, position.y, column_count - position.x, row_count - position.y});
            Relief& relief = reliefs.at(x, static_cast<int>(y)) = compute_relief(position);
            relief.inland = std::min(relief.inland, open_sea_level + 0.45 * edge_distance);
            relief.height =
                std::min(relief.height * compute_smoothstep_between(0.02, 0.1, relief.inland), max_height);
        }
    });
    Island island{column_count, row_count, {reliefs.width, reliefs.height}};
    parallel_for(reliefs.height, [&](std::size_t y) {
        for (int x = 0; x < reliefs.width; ++x) {
            island.samples.at(x, static_cast<int>(y)) = paint_sample(reliefs, x, static_cast<int>(y));
        }
    });
    return island;
}

} // namespace

const GroundSample& Island::get_sample(const Vec2& position) const {
    const glm::ivec2 index(glm::round(position * double{samples_per_cell}));
    return samples.at(std::clamp(index.x, 0, samples.width - 1), std::clamp(index.y, 0, samples.height - 1));
}

Island generate_main_island() {
    return generate_island(16, 13, compute_main_relief);
}

Island generate_islet(int column_count, int row_count, double peak_height, std::uint64_t seed) {
    const Vec2 centre = Vec2(column_count, row_count) / 2.0;
    return generate_island(column_count, row_count, [&](const Vec2& position) {
        const Vec2 noise_position = position * 1.8 + 9.0 * static_cast<double>(seed);
        const double cone =
            compute_cone(position, centre, centre * 0.62) + 0.62 * sample_coast_noise(noise_position);
        const double rise = std::clamp(cone - 0.2, 0.0, 1.0);
        return Relief{.inland = 0.3 * cone,
                      .height = peak_height * rise * (0.7 + 0.6 * sample_ridges(noise_position))};
    });
}

double get_river_x(double y) {
    static const GradientNoise noise = make_ground_noise(31, 2.3, 1);
    return 4.4 + 1.5 * noise(0.9, y);
}

Cover get_open_sea_cover(int x, int y) {
    // Short dashes from west to east.
    const int cell_y = y % samples_per_cell;
    return hash_to_fraction((x % samples_per_cell + cell_y * 5) / 3.0, cell_y) < 0.24 ? Cover::wave
                                                                                      : Cover::deep_water;
}

} // namespace ac3::demo
