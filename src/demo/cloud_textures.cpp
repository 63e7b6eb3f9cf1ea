#include "demo/cloud_textures.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::demo {
namespace {

constexpr int ring_width = 512;
constexpr int ring_height = 64;
constexpr double cloud_base_y = 56;

struct CloudBlob {
    double x = 0;
    double y = 0;
    double radius = 0;
};

/// Appends a cluster of blobs whose width decreases with height.
void add_tower(std::vector<CloudBlob>& blobs, double centre_x, double height, RandomGenerator& random) {
    const double half_width = height * random.generate_real(0.8, 1.3) + 8;
    const double shear = random.generate_real(-0.4, 0.4);
    // Three large blobs on the axis prevent gaps in the cluster.
    for (const double height_fraction : {0.75, 0.55, 0.35}) {
        blobs.push_back({centre_x + shear * height_fraction * height, cloud_base_y - height_fraction * height,
                         height * (1 - height_fraction) * 0.6});
    }
    for (int i = 0; i < 6 + static_cast<int>(height * 2.2); ++i) {
        const double height_fraction = random.generate_real(0, 1);
        const double relative_x = random.generate_real(-1, 1) * (1 - height_fraction * 0.85);
        const double radius = random.generate_real(1.8, 3 + height / 7);
        blobs.push_back({centre_x + relative_x * half_width + shear * height_fraction * height,
                         cloud_base_y - height_fraction * height + radius * 0.6, radius});
    }
}

/// Alpha-blends `blob` over `intensities`, lit from the top left.
void draw_blob(IntensityMap& intensities, const CloudBlob& blob) {
    const double extent = blob.radius * 1.4;
    const double altitude_factor = compute_smoothstep_between(cloud_base_y + 4, cloud_base_y - 30, blob.y);
    for (int y = std::max(0, static_cast<int>(blob.y - extent));
         y < std::min<double>(ring_height, blob.y + extent); ++y) {
        for (auto x = static_cast<int>(std::floor(blob.x - extent)); x < blob.x + extent; ++x) {
            const double relative_x = (x - blob.x) / (blob.radius * 1.2);
            const double relative_y = (y - blob.y) / blob.radius;
            // Coverage has a sharp top edge and fades out towards the bottom.
            const double coverage =
                compute_smoothstep_between(1.1, 0.7, compute_length(relative_x, relative_y)) *
                compute_smoothstep_between(1.1, -0.3, relative_y);
            const double light =
                interpolate_linear(0.44, 0.68, altitude_factor) - 0.3 * relative_y - 0.18 * relative_x;
            double& intensity = intensities.at((x + 2 * ring_width) % ring_width, y);
            intensity = interpolate_linear(intensity, light, coverage);
        }
    }
}

IntensityMap generate_towers(double scale, RandomGenerator& random) {
    IntensityMap intensities(ring_width, ring_height);
    if (scale == 0) {
        return intensities;
    }
    constexpr std::array heights{44, 15, 26, 10, 35, 19, 9, 23, 13};
    std::vector<CloudBlob> blobs;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        const double centre_x =
            (static_cast<double>(i) + random.generate_real(0.2, 0.8)) * ring_width / heights.size();
        add_tower(blobs, centre_x, heights[i] * scale, random);
    }
    std::ranges::stable_sort(blobs, {}, &CloudBlob::y);
    for (const CloudBlob& blob : blobs) {
        draw_blob(intensities, blob);
    }
    return intensities;
}

IntensityMap generate_cloud(RandomGenerator& random) {
    const GradientNoise outline_noise(random, 64, 3, 14, 2);
    const GradientNoise detail_noise(random, 64, 6, 9, 3);
    return generate_intensity_map(64, 32, [&](double x, double y) {
        const double distance = compute_length((x - 32) / 31, (y - 16) / 15);
        return compute_smoothstep_between(1.02, 0.3, distance) *
               compute_smoothstep_between(-0.6, 1.4,
                                          1 - distance + outline_noise(x, y) + 0.6 * detail_noise(x, y));
    });
}

IntensityMap downsample_by_two(const IntensityMap& intensities) {
    return generate_intensity_map(intensities.width / 2, intensities.height / 2, [&](double x, double y) {
        return sample_bilinear(intensities, 2 * x, 2 * y);
    });
}

} // namespace

IntensityMap generate_ring_texture(const CloudCover& cloud_cover, RandomGenerator random) {
    const IntensityMap towers = generate_towers(cloud_cover.tower_height, random);
    const GradientNoise warp_x(random, ring_width, 72, 7, 2);
    const GradientNoise warp_y(random, ring_width, 96, 5, 2);
    const GradientNoise streak_noise(random, ring_width, 6, 9, 4);
    const GradientNoise bank_noise(random, ring_width, 10, 18, 4);
    const IntensityMap panorama = generate_intensity_map(ring_width, ring_height, [&](double x, double y) {
        const double dx = warp_x(x, y);
        const double dy = warp_y(x, y);
        const double tower = sample_bilinear(towers, x + 2.2 * dx, y + 2 * dy) *
                             compute_smoothstep_between(cloud_base_y + 5, cloud_base_y - 10, y);
        const double streak = cloud_cover.streak_intensity *
                              compute_smoothstep_between(-0.02, 0.52, streak_noise(x + 6 * dx, y + 0.7 * dy));
        const double haze = cloud_cover.bank_intensity == 0
                                ? 0
                                : cloud_cover.bank_intensity *
                                      compute_smoothstep_between(-0.1, 1.3, y / 48 + 0.75 * bank_noise(x, y));
        const double transmittance =
            (1 - tower) * (1 - streak * (1 - compute_smoothstep_between(0, 0.4, tower))) * (1 - haze);
        return (1 - transmittance) * compute_smoothstep_between(0.5, 14, y) *
               compute_smoothstep_between(ring_height - 0.5, ring_height - 8, y);
    });
    return generate_intensity_map(ring_width / 2, 2 * ring_height, [&](double x, double y) {
        const auto row = static_cast<int>(y);
        return panorama.at(static_cast<int>(x) + row / ring_height * ring_width / 2, row % ring_height);
    });
}

IntensityMap generate_layer_texture(RandomGenerator random) {
    IntensityMap atlas(256, 48);
    for (int i = 0; i < 4; ++i) {
        const IntensityMap cloud = generate_cloud(random);
        blit_raster(atlas, cloud, 64 * i, 0);
        blit_raster(atlas, downsample_by_two(cloud), 32 * i, 32);
    }
    return atlas;
}

IntensityMap generate_town_texture(RandomGenerator random) {
    const GradientNoise density_noise(random, 64, 4, 16, 2);
    return generate_intensity_map(64, 64, [&](double x, double y) {
        const double density = compute_smoothstep_between(1, 0.15, compute_length(x - 32, y - 32) / 31) *
                               compute_smoothstep_between(-0.6, 0.3, density_noise(x, y));
        const bool is_street = static_cast<int>(x) % 9 == 4 || static_cast<int>(y) % 11 == 5;
        const bool is_light = random.generate_real(0, 1) < density * (is_street ? 0.7 : 0.08);
        return 0.22 * density + (is_light ? random.generate_real(0.35, 0.8) : 0);
    });
}

} // namespace ac3::demo
