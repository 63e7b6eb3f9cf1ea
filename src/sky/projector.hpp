#pragma once

#include "render/projection.hpp"
#include "sky/arithmetic.hpp"

/// A game pixel is a pixel of the console's frame. Screen points are in game pixels from the screen centre.
namespace ac3::sky {

/// Selects geometry for one camera frustum, or for an omnidirectional export.
enum class ProjectionMode { single_frustum, omnidirectional };

struct ProjectedPoint {
    /// Along the camera's right, down and forward axes, or along the world's axes if omnidirectional.
    Vec3 position{};
    Vec2 screen{};
    double depth = 0;
    /// The projection distance divided by `depth`, with 16 fraction bits.
    double quotient = 0;
    /// False if the point is too near or behind the camera, or if exact arithmetic saturated.
    bool is_valid = false;
};

/// Projects camera-relative positions. It uses the GTE's arithmetic if Projection::matches_game, and
/// otherwise real arithmetic. If omnidirectional, it projects each point as if the camera faced it.
class Projector {
public:
    explicit Projector(const render::Projection& projection,
                       ProjectionMode mode = ProjectionMode::single_frustum);

    /// `heading` is in degrees.
    [[nodiscard]] Projector copy_with_heading(double heading) const;

    [[nodiscard]] const render::Projection& get_projection() const { return projection_; }
    /// The projection for ProjectedPoint::position: the same frustum, with no rotation.
    [[nodiscard]] render::Projection make_view_space_projection() const;
    [[nodiscard]] Arithmetic get_arithmetic() const { return arithmetic_; }
    [[nodiscard]] bool is_omnidirectional() const { return mode_ == ProjectionMode::omnidirectional; }
    /// In game pixels.
    [[nodiscard]] Vec2 get_screen_half_size() const {
        return projection_.half_size / projection_.get_pixel_scale();
    }
    /// In game pixels. The game's half screen, enlarged to contain an output with a wider field of view.
    [[nodiscard]] Vec2 get_cull_half_size() const { return cull_half_size_; }

    /// Multiplies by the view matrix.
    [[nodiscard]] Vec3 rotate(const Vec3& vector) const;
    /// `point` is a result of rotate(), plus any translation. `distance` is the projection distance.
    [[nodiscard]] ProjectedPoint project_rotated(const Vec3& point,
                                                 double distance = render::game_focal_length) const;
    [[nodiscard]] ProjectedPoint project(const Vec3& position) const {
        return project_rotated(rotate(position));
    }

    /// The position at `depth` on the camera's forward axis, or the origin if omnidirectional.
    [[nodiscard]] Vec3 compute_anchor(double depth) const;
    /// Projects the position at `offset` from compute_anchor(`depth`).
    [[nodiscard]] ProjectedPoint project_from_anchor(const Vec3& offset, double depth,
                                                     double distance = render::game_focal_length) const;

    /// Moves `point` across the screen by `offset` game pixels.
    [[nodiscard]] ProjectedPoint offset_point(ProjectedPoint point, Vec2 offset) const;
    /// Whether `point` is in front of the camera and at most `margin` outside get_cull_half_size().
    [[nodiscard]] bool is_on_screen(const ProjectedPoint& point, Vec2 margin) const;
    /// Whether a primitive with `point` as a vertex is skipped. Real arithmetic clips it instead.
    [[nodiscard]] bool is_rejected(const ProjectedPoint& point) const {
        return arithmetic_.is_exact && !point.is_valid;
    }

private:
    render::Projection projection_;
    ProjectionMode mode_;
    Arithmetic arithmetic_;
    psx::GteMatrix view_matrix_{};
    Vec2 cull_half_size_{};
};

/// For a single frustum only.
[[nodiscard]] ProjectedPoint make_screen_point(Vec2 screen);

} // namespace ac3::sky
