#pragma once

#include "sky/view_projection.hpp"

#include <functional>

namespace ac3::sky {

inline constexpr Colour black{0, 0, 0};

template <class RgbType>
[[nodiscard]] Colour to_colour(const RgbType& colour) {
    return {colour.r, colour.g, colour.b};
}

/// The texture coordinates run from 0 at `origin` to 1 at the ends of `edge_u` and `edge_v`.
[[nodiscard]] render::Quad make_parallelogram(const Vec3& origin, const Vec3& edge_u, const Vec3& edge_v,
                                              Colour colour);
/// `right` and `down` are half extents.
[[nodiscard]] render::Quad make_centred_quad(const Vec3& centre, const Vec3& right, const Vec3& down,
                                             Colour colour);

/// Latitude-longitude tessellation of all or part of a sphere around the camera.
struct SphereGrid {
    double radius = 65536;
    /// Ring elevations in degrees, from top to bottom.
    std::vector<double> elevations;
    int sector_count = 96;
    double first_heading = 0;
};

/// `get_ring_colours` is called for each meridian and returns one colour per ring.
void add_sphere(std::vector<render::Quad>& quads, const SphereGrid& sphere,
                const std::function<std::vector<Colour>(double heading)>& get_ring_colours);
/// From zenith to nadir in equal steps.
[[nodiscard]] std::vector<double> make_uniform_elevations(int step_count);

/// An additive white disc with linear falloff from its centre to its edge.
[[nodiscard]] const asset::Material& get_soft_disc_material();

} // namespace ac3::sky
