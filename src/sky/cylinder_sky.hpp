#pragma once

#include <ac3/sky/sky.hpp>

namespace ac3::sky {

/// An image mapped to the inside of a cylinder, with x increasing with the heading.
struct CylinderLayer {
    /// At least 1 × 1. Where alpha is below 255, the layers behind show through.
    io::Image image;
    /// Repetitions of `image` per 360°. If fractional, the last repetition is truncated.
    double repeat_count = 1;
    /// The heading of its left edge at time 0, in degrees.
    double left_heading = 180;
    /// Degrees per second added to `left_heading`.
    double scroll_speed = 0;
    /// Heights of the top and bottom edges above the camera, in radii (tangents of the elevations).
    double top = 1;
    double bottom = -1;
};

/// Maps `image` with square pixels, centred on the horizon at heading 0. `repeat_count` is the smallest
/// integer that keeps the top and bottom edges within 60° of the horizon.
[[nodiscard]] CylinderLayer make_wrapping_layer(io::Image image);

/// Images on the inside of a cylinder. Beyond its top and bottom edges each fades seamlessly into a cap of
/// that edge's mean colour. Layers::gradient enables the first layer and Layers::clouds the others.
class CylinderSky : public Sky {
public:
    /// `layers` is ordered back to front. Throws UsageError if it or one of its images is empty.
    explicit CylinderSky(std::vector<CylinderLayer> layers);

    [[nodiscard]] render::QuadList build_geometry(const View& view) const override;
    [[nodiscard]] Lighting get_lighting() const override;

private:
    struct Cylinder;
    std::shared_ptr<const std::vector<Cylinder>> cylinders_;
};

} // namespace ac3::sky
