#include "render/projection.hpp"

#include <cmath>

namespace ac3::render {

Basis make_basis(Direction direction, double roll_degrees) {
    const double heading = glm::radians(direction.heading);
    const double elevation = glm::radians(direction.elevation);
    const double roll = glm::radians(roll_degrees);
    const Vec3 horizontal(std::sin(heading), 0, std::cos(heading));
    const Vec3 right(horizontal.z, 0, -horizontal.x);
    const Vec3 down = horizontal * std::sin(elevation) + Vec3(0, std::cos(elevation), 0);
    return {right * std::cos(roll) + down * std::sin(roll), down * std::cos(roll) - right * std::sin(roll),
            horizontal * std::cos(elevation) - Vec3(0, std::sin(elevation), 0)};
}

Vec3 to_unit_vector(Direction direction) {
    return make_basis(direction).forward;
}

Direction to_direction(const Vec3& vector) {
    return {glm::degrees(std::atan2(vector.x, vector.z)),
            glm::degrees(std::atan2(-vector.y, std::hypot(vector.x, vector.z)))};
}

Projection::Projection(const Camera& camera, Size size, bool for_console)
    : orientation{std::remainder(camera.heading, 360), std::remainder(camera.pitch, 360)},
      roll(std::remainder(camera.roll, 360)), half_size(Vec2(size.width, size.height) / 2.0),
      focal_length(for_console && !camera.fov ? game_focal_length : compute_focal_length(camera, size)),
      is_console(for_console), matches_game(for_console && !camera.fov),
      camera_position(camera.east, -camera.altitude, camera.north) {
    // A pitch beyond ±90° is equivalent to the opposite heading with a roll of 180°.
    if (std::abs(orientation.elevation) > 90) {
        orientation = {orientation.heading + 180,
                       std::copysign(180, orientation.elevation) - orientation.elevation};
        roll += 180;
    }
    basis = make_basis(orientation, roll);
}

std::optional<Vec2> Projection::project(const Vec3& position) const {
    const Vec3 point = to_homogeneous(position);
    return point.z > 1e-9 ? std::optional(Vec2(point) / point.z) : std::nullopt;
}

Vec2 Projection::get_screen_down() const {
    return {std::sin(glm::radians(roll)), std::cos(glm::radians(roll))};
}

Frustum::Frustum(const Projection& projection, double far_depth)
    : side_normals_(projection.get_side_planes()), forward_(projection.basis.forward), far_depth_(far_depth) {
    const Basis& basis = projection.basis;
    for (Vec3& normal : side_normals_) {
        normal = glm::normalize((basis.right * normal.x + basis.down * normal.y) * projection.focal_length +
                                basis.forward * normal.z);
    }
}

void Camera::move_forward(double distance) {
    const Vec3 step = to_unit_vector({heading, pitch}) * distance;
    east += step.x;
    north += step.z;
    altitude -= step.y;
}

double compute_focal_length(const Camera& camera, Size size) {
    return camera.fov ? size.width / 2.0 / std::tan(glm::radians(*camera.fov) / 2)
                      : game_focal_length * size.height / console_size.height;
}

} // namespace ac3::render
