#include "sky/cylinder_sky.hpp"

#include "sky/filter.hpp"
#include "sky/shapes.hpp"

#include <ac3/core/error.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace ac3::sky {

/// One level of detail of a layer, with the skirt textures that blend its edges into the caps.
struct MipLevel {
    asset::TexturePtr texture;
    asset::TexturePtr top_skirt;
    asset::TexturePtr bottom_skirt;
};

namespace {

constexpr double cylinder_radius = 65536;
constexpr int min_segment_count = 192;
constexpr double max_repeat_count = 1024;
constexpr int skirt_row_count = 32;
/// Fraction of the angle between an edge and its pole over which the edge fades into the cap.
constexpr double skirt_angle_fraction = 0.3;

/// Repeats `row` of `image` with an increasing blur radius, ending in the row's mean colour.
asset::TexturePtr make_skirt_texture(const io::Image& image, int row, bool flip_vertically) {
    const RowPrefixSums sums(image, row);
    const Channels mean = sums.get_mean();
    io::Image skirt(image.width, skirt_row_count);
    for (int y = 0; y < skirt_row_count; ++y) {
        const double fraction = y / (skirt_row_count - 1.0);
        const auto blur_radius = static_cast<int>(fraction * fraction * image.width / 8);
        for (int x = 0; x < image.width; ++x) {
            skirt.at(x, flip_vertically ? skirt_row_count - 1 - y : y) = to_pixel(
                glm::mix(sums.get_window_mean(x, blur_radius), mean, glm::smoothstep(0.0, 1.0, fraction)));
        }
    }
    return std::make_shared<asset::Texture>(std::move(skirt), asset::WrapMode::repeat);
}

/// Mipmaps prevent aliasing when a large image is minified.
std::vector<MipLevel> build_mip_chain(io::Image image) {
    asset::premultiply_alpha(image);
    while (std::max(image.width, image.height) > asset::Texture::max_side) {
        image = downsample_by_two(image);
    }
    std::vector<MipLevel> levels;
    while (true) {
        MipLevel level{nullptr, make_skirt_texture(image, 0, true),
                       make_skirt_texture(image, image.height - 1, false)};
        level.texture = std::make_shared<asset::Texture>(std::move(image), asset::WrapMode::repeat);
        levels.push_back(level);
        if (level.texture->get_width() < 64) {
            return levels;
        }
        image = downsample_by_two(level.texture->get_premultiplied_image());
    }
}

/// A circle around the cylinder's axis, in cylinder radii, and its texture coordinate `v`.
struct VertexRing {
    double radius;
    double height;
    double v;
};

/// The ring at `skirt_angle_fraction` of the angle from the edge to the pole, as far from the origin as the
/// edge.
VertexRing compute_skirt_end_ring(double edge_height, double pole_degrees, double v) {
    const double angle = std::lerp(std::atan(edge_height), glm::radians(pole_degrees), skirt_angle_fraction);
    const double distance = std::hypot(1.0, edge_height);
    return {distance * std::cos(angle), distance * std::sin(angle), v};
}

/// The camera's position in the cylinder. It approaches `max_offset` asymptotically, so it stays inside.
Vec3 compute_camera_offset(const render::Camera& camera, double cap_distance) {
    const Vec3 displacement(camera.east, render::default_altitude - camera.altitude, camera.north);
    const double max_offset = 0.7 * cylinder_radius * std::clamp(cap_distance, 0.01, 1.0);
    return displacement / std::hypot(1.0, glm::length(displacement) / max_offset);
}

Rgb compute_row_mean(const asset::Texture& texture, double v) {
    const int row = std::clamp(static_cast<int>(v * texture.get_height()), 0, texture.get_height() - 1);
    const io::Rgba mean = to_pixel(RowPrefixSums(texture.get_premultiplied_image(), row).get_mean());
    return {mean.r, mean.g, mean.b};
}

} // namespace

struct CylinderSky::Cylinder {
    /// `layer.image` is empty: it was moved into `levels`.
    CylinderLayer layer;
    std::vector<MipLevel> levels;

    [[nodiscard]] const MipLevel& select_mip_level(double focal_length) const {
        const auto is_coarse_enough = [&](const MipLevel& level) {
            return level.texture->get_width() * layer.repeat_count <= 3 * pi * focal_length;
        };
        return *std::find_if(levels.begin(), levels.end() - 1, is_coarse_enough);
    }

    /// Horizontal positions of the segment edges, in image widths from the left edge.
    [[nodiscard]] std::vector<double> compute_segment_boundaries() const {
        const double segments_per_repeat = std::ceil(min_segment_count / layer.repeat_count);
        std::vector<double> boundaries;
        for (int i = 0; i / segments_per_repeat < layer.repeat_count; ++i) {
            boundaries.push_back(i / segments_per_repeat);
        }
        boundaries.push_back(layer.repeat_count);
        return boundaries;
    }

    void add_to_scene(render::QuadList& geometry, std::string_view name, const View& view,
                      const Vec3& camera) const {
        const std::vector<double> boundaries = compute_segment_boundaries();
        const double left_heading = std::remainder(layer.left_heading + layer.scroll_speed * view.time, 360);
        std::vector<Vec3> radial_directions(boundaries.size());
        std::ranges::transform(boundaries, radial_directions.begin(), [&](double boundary) {
            return render::to_unit_vector({left_heading + 360 * boundary / layer.repeat_count, 0});
        });
        radial_directions.back() = radial_directions.front();

        const auto add_band = [&](const asset::TexturePtr& texture, VertexRing upper, VertexRing lower) {
            std::vector<render::Quad>& quads = geometry.get_or_add_quads(name, {texture});
            for (std::size_t i = 1; i < boundaries.size(); ++i) {
                const auto make_vertex = [&](std::size_t boundary_index, VertexRing ring) {
                    return asset::Vertex{
                        (radial_directions[boundary_index] * ring.radius - Vec3(0, ring.height, 0)) *
                                cylinder_radius -
                            camera,
                        asset::neutral_tint,
                        {boundaries[boundary_index] - std::floor(boundaries[i - 1]), ring.v}};
                };
                quads.push_back({make_vertex(i - 1, upper), make_vertex(i, upper), make_vertex(i - 1, lower),
                                 make_vertex(i, lower)});
            }
        };
        const MipLevel& level = select_mip_level(get_focal_length(view));
        const VertexRing top_cap = compute_skirt_end_ring(layer.top, 90, 0);
        const VertexRing bottom_cap = compute_skirt_end_ring(layer.bottom, -90, 1);
        add_band(level.top_skirt, {0, top_cap.height, 0}, top_cap);
        add_band(level.top_skirt, top_cap, {1, layer.top, 1});
        // The console's affine texture mapping distorts tall quads, so subdivide them.
        const int band_count = view.style == Style::console ? 16 : 1;
        const auto make_ring = [&](double v) {
            return VertexRing{1, std::lerp(layer.top, layer.bottom, v), v};
        };
        for (int band = 0; band < band_count; ++band) {
            add_band(level.texture, make_ring(1.0 * band / band_count), make_ring((band + 1.0) / band_count));
        }
        add_band(level.bottom_skirt, {1, layer.bottom, 0}, bottom_cap);
        add_band(level.bottom_skirt, bottom_cap, {0, bottom_cap.height, 1});
    }
};

CylinderLayer make_wrapping_layer(io::Image image) {
    const double unrepeated_half_height = pi * image.height / image.width;
    const double max_half_height = std::tan(glm::radians(60.0));
    const double repeat_count =
        std::min(std::ceil(unrepeated_half_height / max_half_height), max_repeat_count);
    const double top = std::min(unrepeated_half_height / repeat_count, max_half_height);
    return {.image = std::move(image),
            .repeat_count = repeat_count,
            .left_heading = -180 / repeat_count,
            .top = top,
            .bottom = -top};
}

CylinderSky::CylinderSky(std::vector<CylinderLayer> layers) {
    if (layers.empty()) {
        throw UsageError("a cylinder sky needs at least one layer");
    }
    std::vector<Cylinder> cylinders;
    for (CylinderLayer& layer : layers) {
        if (layer.image.pixels.empty()) {
            throw UsageError("the image of cylinder layer {} is empty", cylinders.size());
        }
        std::vector<MipLevel> levels = build_mip_chain(std::exchange(layer.image, {}));
        layer.repeat_count = std::clamp(layer.repeat_count, 1 / max_repeat_count, max_repeat_count);
        cylinders.push_back({std::move(layer), std::move(levels)});
    }
    cylinders_ = std::make_shared<const std::vector<Cylinder>>(std::move(cylinders));
}

render::QuadList CylinderSky::build_geometry(const View& view) const {
    render::QuadList geometry;
    for (const Cylinder& cylinder : *cylinders_) {
        const bool is_first_layer = &cylinder == &cylinders_->front();
        const double cap_distance = std::min(compute_skirt_end_ring(cylinder.layer.top, 90, 0).height,
                                             -compute_skirt_end_ring(cylinder.layer.bottom, -90, 0).height);
        if (is_first_layer ? view.layers.gradient : view.layers.clouds) {
            cylinder.add_to_scene(geometry, is_first_layer ? "cylinder" : "front", view,
                                  compute_camera_offset(view.camera, cap_distance));
        }
    }
    return geometry;
}

Lighting CylinderSky::get_lighting() const {
    const Cylinder& cylinder = cylinders_->front();
    const asset::Texture& texture = *cylinder.levels.back().texture;
    const double layer_height = std::max(cylinder.layer.top - cylinder.layer.bottom, 1e-6);
    // The ground fades out about a tenth of a radius below the horizon.
    return {.ground = compute_row_mean(texture, 1),
            .fog =
                compute_row_mean(texture, std::clamp((cylinder.layer.top + 0.1) / layer_height, 0.0, 1.0))};
}

} // namespace ac3::sky
