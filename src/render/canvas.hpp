#pragma once

#include "render/projection.hpp"

#include <ac3/render/draw_list.hpp>
#include <ac3/render/quad_list.hpp>

namespace ac3::render {

/// Projects and clips quads and appends them to a draw list.
class Canvas {
public:
    Canvas(const Projection& projection, DrawList& list);

    [[nodiscard]] const Projection& get_projection() const { return projection_; }

    void add_quads(const QuadList& geometry);
    void add_quad(const asset::Material& material, Quad quad);
    /// Positions come from Projection::to_homogeneous().
    void add_triangle(const asset::Material& material, const std::array<asset::Vertex, 3>& triangle);

private:
    /// Positions come from Projection::to_homogeneous().
    void add_polygon(const asset::Material& material, std::span<const asset::Vertex> polygon);
    /// Keeps the points with `dot(position, plane) >= offset`.
    void clip_to_plane(const Vec3& plane, double offset = 0);
    void clip_to_frustum();
    void emit_polygon(const asset::Material& material);

    Projection projection_;
    DrawList* list_;
    std::array<Vec3, 4> side_planes_;
    std::vector<asset::Vertex> polygon_;
    std::vector<asset::Vertex> clipped_polygon_;
    std::vector<ScreenVertex> vertices_;
};

} // namespace ac3::render
