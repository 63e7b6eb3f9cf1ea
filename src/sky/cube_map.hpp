#pragma once

#include "sky/view_projection.hpp"

/// Cube map views of a QuadList, shared by the exports.
namespace ac3::sky {

inline constexpr std::size_t cube_face_count = 6;

/// The sky camera at the position of `view`, with a square viewport of `face_size` pixels and `focal_length`.
[[nodiscard]] View make_export_view(const Sky& sky, View view, int face_size, double focal_length);
/// An export view with the angular resolution of a panorama `width` wide and a 1-pixel border for filtering.
[[nodiscard]] View make_padded_face_view(const Sky& sky, const View& view, int width);
/// Returns `view` rotated towards cube face `face`.
[[nodiscard]] View orient_to_face(View view, std::size_t face);
/// The index of the face that a ray from the cube's centre along `direction` intersects.
[[nodiscard]] std::size_t select_cube_face(const Vec3& direction);
[[nodiscard]] render::DrawList project_geometry(const render::QuadList& geometry,
                                                const render::Projection& projection);

} // namespace ac3::sky
