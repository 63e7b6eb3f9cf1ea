#pragma once

#include "gl/texture.hpp"
#include "ui/controls.hpp"
#include "world/map.hpp"

namespace ac3::view {

/// A north-up view of a mission with wheel zoom and drag panning. The draw functions apply to the rectangle
/// of the last begin_frame().
class MapCanvas {
public:
    /// Fills the available region as one ImGui item. Unless the user has moved the view, it fits `transform`.
    void begin_frame(const world::MapTransform& transform);
    void reset_to_fit() { is_fitted_ = true; }

    [[nodiscard]] const ImRect& get_area() const { return area_; }
    [[nodiscard]] ImVec2 convert_to_screen(const Vec3& position) const;
    /// The result's Y is 0.
    [[nodiscard]] Vec3 convert_to_world(ImVec2 point) const;

    void draw_terrain(const gl::Texture& texture, const world::MapTransform& transform) const;
    void draw_mission_area(const mission::MissionArea& area) const;
    void draw_route(const mission::Route& route, bool is_highlighted) const;
    /// An aircraft is an arrow along its heading, and a ground unit a square.
    void draw_unit(const mission::Unit& unit, bool is_selected) const;
    void draw_start(const render::Camera& start) const;
    void draw_camera(const render::Camera& camera, double fov_degrees) const;
    void draw_scale_bar() const;

private:
    ImRect area_;
    bool is_fitted_ = true;
    /// The world position at the centre of `area_`.
    Vec3 centre_{};
    double pixels_per_unit_ = 1;
};

[[nodiscard]] ImU32 get_side_imgui_colour(mission::Side side);

} // namespace ac3::view
