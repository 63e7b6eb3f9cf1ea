#include "sky/projector.hpp"

namespace ac3::sky {
namespace {

psx::GteVector to_gte_vector(const Vec3& vector) {
    return {floor_to_int64(vector.x), floor_to_int64(vector.y), floor_to_int64(vector.z)};
}

render::Projection reorient_projection(render::Projection projection, render::Direction orientation,
                                       double roll) {
    projection.orientation = orientation;
    projection.roll = roll;
    projection.basis = render::make_basis(orientation, roll);
    return projection;
}

} // namespace

Projector::Projector(const render::Projection& projection, ProjectionMode mode)
    : projection_(projection), mode_(mode), arithmetic_{projection.matches_game && !is_omnidirectional()} {
    const Vec2 game_half_size = Vec2(render::console_size.width, render::console_size.height) / 2.0;
    cull_half_size_ =
        arithmetic_.is_exact ? game_half_size : glm::max(game_half_size, get_screen_half_size());
    if (arithmetic_.is_exact) {
        const auto to_angle = [&](double degrees) {
            return floor_to_int64(arithmetic_.to_camera_angle(degrees));
        };
        view_matrix_ =
            psx::make_view_matrix(to_angle(projection.orientation.heading),
                                  to_angle(projection.orientation.elevation), to_angle(projection.roll));
    }
}

Projector Projector::copy_with_heading(double heading) const {
    return Projector(
        reorient_projection(projection_, {heading, projection_.orientation.elevation}, projection_.roll),
        mode_);
}

render::Projection Projector::make_view_space_projection() const {
    return reorient_projection(projection_, {}, 0);
}

Vec3 Projector::rotate(const Vec3& vector) const {
    if (arithmetic_.is_exact) {
        return view_matrix_.rotate(to_gte_vector(vector));
    }
    const render::Basis& basis = projection_.basis;
    return is_omnidirectional() ? vector
                                : Vec3(glm::dot(vector, basis.right), glm::dot(vector, basis.down),
                                       glm::dot(vector, basis.forward));
}

ProjectedPoint Projector::project_rotated(const Vec3& point, double distance) const {
    const double zoom = is_omnidirectional() ? 1 : distance / render::game_focal_length;
    const Vec3 position(Vec2(point) * zoom, point.z);
    if (arithmetic_.is_exact) {
        const psx::GtePoint result = psx::project_point(to_gte_vector(point), static_cast<int>(distance));
        return {position,
                {result.x, result.y},
                static_cast<double>(result.depth),
                static_cast<double>(result.quotient),
                result.is_valid};
    }
    const double depth = is_omnidirectional() ? glm::length(point) : point.z;
    const double scale = distance / std::max(depth, render::near_plane_depth);
    return {position, is_omnidirectional() ? Vec2() : Vec2(point) * scale, depth,
            std::min<double>(65536 * scale, psx::max_gte_quotient), 2 * depth > distance};
}

Vec3 Projector::compute_anchor(double depth) const {
    if (arithmetic_.is_exact) {
        return arithmetic_.shift_right(Vec3(view_matrix_.rows[2]) * depth, 12);
    }
    return is_omnidirectional() ? Vec3() : projection_.basis.forward * depth;
}

ProjectedPoint Projector::project_from_anchor(const Vec3& offset, double depth, double distance) const {
    return project_rotated(rotate(offset) + Vec3(0, 0, is_omnidirectional() ? 0 : depth), distance);
}

ProjectedPoint Projector::offset_point(ProjectedPoint point, Vec2 offset) const {
    point.screen += offset;
    if (is_omnidirectional()) {
        const render::Basis basis = render::make_basis(render::to_direction(point.position));
        point.position +=
            (basis.right * offset.x + basis.down * offset.y) * (point.depth / render::game_focal_length);
    } else {
        point.position += Vec3(offset * (point.position.z / render::game_focal_length), 0);
    }
    return point;
}

bool Projector::is_on_screen(const ProjectedPoint& point, Vec2 margin) const {
    const Vec2 limit = cull_half_size_ + margin;
    return point.depth > 0 && std::abs(point.screen.x) <= limit.x && std::abs(point.screen.y) <= limit.y;
}

ProjectedPoint make_screen_point(Vec2 screen) {
    return {.position = {screen, render::game_focal_length},
            .screen = screen,
            .depth = render::game_focal_length,
            .is_valid = true};
}

} // namespace ac3::sky
