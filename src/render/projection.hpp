#pragma once

#include <ac3/asset/vertex.hpp>
#include <ac3/render/camera.hpp>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <algorithm>
#include <array>

namespace ac3::render {

inline constexpr double near_plane_depth = 0.01;
/// In the game's pixels.
inline constexpr double game_focal_length = 296;

/// Orthonormal basis of a camera or billboard.
struct Basis {
    Vec3 right;
    Vec3 down;
    Vec3 forward;
};

[[nodiscard]] Basis make_basis(Direction direction, double roll_degrees = 0);
[[nodiscard]] Vec3 to_unit_vector(Direction direction);
[[nodiscard]] Direction to_direction(const Vec3& vector);

/// The perspective projection of a view. Screen points are relative to the image centre, x right and y down.
struct Projection {
    /// `for_console` selects geometry for the console's GPU.
    Projection(const Camera& camera, Size size, bool for_console = false);

    /// Returns (screen x × depth, screen y × depth, depth).
    [[nodiscard]] Vec3 to_homogeneous(const Vec3& position) const {
        return {focal_length * glm::dot(position, basis.right), focal_length * glm::dot(position, basis.down),
                get_depth(position)};
    }
    [[nodiscard]] double get_depth(const Vec3& position) const { return glm::dot(position, basis.forward); }
    /// Empty behind the camera.
    [[nodiscard]] std::optional<Vec2> project(const Vec3& position) const;

    /// The left, right, top and bottom planes, in to_homogeneous() coordinates, with inward normals.
    [[nodiscard]] std::array<Vec3, 4> get_side_planes() const {
        return {{{1, 0, half_size.x}, {-1, 0, half_size.x}, {0, 1, half_size.y}, {0, -1, half_size.y}}};
    }

    /// Output pixels per game pixel.
    [[nodiscard]] double get_pixel_scale() const { return focal_length / game_focal_length; }
    /// Screen-space unit vector perpendicular to the horizon, towards the ground.
    [[nodiscard]] Vec2 get_screen_down() const;

    /// The camera's direction, normalised to an elevation within ±90°, and the corresponding roll.
    Direction orientation;
    double roll = 0;
    Basis basis;
    Vec2 half_size;
    double focal_length;
    bool is_console;
    /// True on the console with the game's field of view, to which the game's integer arithmetic applies.
    bool matches_game;
    /// In world coordinates. The member functions take positions relative to it.
    Vec3 camera_position;
};

/// The visible volume of a projection up to a depth.
class Frustum {
public:
    Frustum(const Projection& projection, double far_depth);

    /// `centre` is relative to the camera. May be true for a sphere that is just outside a corner.
    [[nodiscard]] bool intersects_sphere(const Vec3& centre, double radius) const {
        const double depth = glm::dot(centre, forward_);
        return depth > -radius && depth - radius < far_depth_ &&
               std::ranges::all_of(
                   side_normals_, [&](const Vec3& normal) { return glm::dot(centre, normal) > -radius; });
    }

private:
    std::array<Vec3, 4> side_normals_;
    Vec3 forward_;
    double far_depth_;
};

/// The distance from the camera to the image plane, in pixels.
[[nodiscard]] double compute_focal_length(const Camera& camera, Size size);

} // namespace ac3::render
