#pragma once

#include <ac3/render/draw_list.hpp>

#include <glm/geometric.hpp>

/// The vertex stage of the software back ends: culling, transformation, lighting and clipping. Fog is left to
/// the rasteriser. The resulting lists contain only triangles.
namespace ac3::render {

/// Whether a triangle is anticlockwise as seen from the origin. The triple product gives the screen winding
/// even if a vertex is behind the camera.
[[nodiscard]] inline bool is_front_facing(const Vec3& a, const Vec3& b, const Vec3& c) {
    return glm::dot(a, glm::cross(b - a, c - a)) < 0;
}

/// `normal` is in world axes.
[[nodiscard]] Colour compute_lit_colour(const Lights& lights, Colour colour, const Vec3& normal);

/// Opaque triangles first, from the nearest instance to the farthest, and then blended triangles.
[[nodiscard]] DrawList project_for_depth_test(const ScenePass& pass, Size size);
/// Triangles from far to near by their maximum depth. At equal depth the earlier triangle is drawn last.
[[nodiscard]] DrawList project_sorted(const ScenePass& pass, Size size);

} // namespace ac3::render
