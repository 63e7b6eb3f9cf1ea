#include "sky/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::sky {
namespace {

io::Image make_soft_disc_image() {
    constexpr int size = 64;
    constexpr double radius = (size - 1) / 2.0;
    io::Image image(size, size);
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const double falloff = glm::length(Vec2(x, y) - radius) / radius;
            const auto intensity = static_cast<std::uint8_t>(std::lround(255 * std::max(0.0, 1 - falloff)));
            image.at(x, y) = {intensity, intensity, intensity, 0};
        }
    }
    return image;
}

} // namespace

render::Quad make_parallelogram(const Vec3& origin, const Vec3& edge_u, const Vec3& edge_v, Colour colour) {
    return {{{origin, colour, {0, 0}},
             {origin + edge_u, colour, {1, 0}},
             {origin + edge_v, colour, {0, 1}},
             {origin + edge_u + edge_v, colour, {1, 1}}}};
}

render::Quad make_centred_quad(const Vec3& centre, const Vec3& right, const Vec3& down, Colour colour) {
    return make_parallelogram(centre - right - down, right * 2.0, down * 2.0, colour);
}

void add_sphere(std::vector<render::Quad>& quads, const SphereGrid& sphere,
                const std::function<std::vector<Colour>(double heading)>& get_ring_colours) {
    std::vector<Vec3> north_meridian;
    north_meridian.reserve(sphere.elevations.size());
    for (const double elevation : sphere.elevations) {
        north_meridian.push_back(render::to_unit_vector({0, elevation}) * sphere.radius);
        // cos(90°) is not exactly 0, so collapse each pole to one point.
        north_meridian.back().z *= std::abs(elevation) < 90 ? 1 : 0;
    }
    const auto make_meridian = [&](int sector) {
        const double heading =
            sphere.first_heading + 360.0 * (sector % sphere.sector_count) / sphere.sector_count;
        const Vec3 horizontal = render::to_unit_vector({heading, 0});
        const std::vector<Colour> colours = get_ring_colours(heading);
        std::vector<asset::Vertex> vertices(north_meridian.size());
        for (std::size_t ring = 0; ring < vertices.size(); ++ring) {
            vertices[ring] = {horizontal * north_meridian[ring].z + Vec3(0, north_meridian[ring].y, 0),
                              colours[ring]};
        }
        return vertices;
    };
    quads.reserve(quads.size() + north_meridian.size() * sphere.sector_count);
    std::vector<asset::Vertex> left = make_meridian(0);
    for (int sector = 1; sector <= sphere.sector_count; ++sector) {
        std::vector<asset::Vertex> right = make_meridian(sector);
        for (std::size_t ring = 1; ring < left.size(); ++ring) {
            quads.push_back({left[ring - 1], right[ring - 1], left[ring], right[ring]});
        }
        left = std::move(right);
    }
}

std::vector<double> make_uniform_elevations(int step_count) {
    std::vector<double> elevations(step_count + 1);
    for (int i = 0; i <= step_count; ++i) {
        elevations[i] = 90 - 180.0 * i / step_count;
    }
    return elevations;
}

const asset::Material& get_soft_disc_material() {
    static const asset::Material material{std::make_shared<asset::Texture>(make_soft_disc_image()),
                                          asset::BlendMode::add};
    return material;
}

} // namespace ac3::sky
