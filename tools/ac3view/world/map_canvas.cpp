#include "world/map_canvas.hpp"

#include "ui/images.hpp"
#include "ui/opaque_drawing.hpp"

#include <glm/trigonometric.hpp>

namespace ac3::view {
namespace {

constexpr ImU32 marker_outline_colour = IM_COL32(10, 12, 16, 255);

ImVec2 make_heading_offset(double heading_degrees, float length) {
    const auto angle = static_cast<float>(glm::radians(heading_degrees));
    return ImVec2(std::sin(angle), -std::cos(angle)) * length;
}

void draw_arrow(ImVec2 centre, double heading_degrees, float length, ImU32 colour) {
    const ImVec2 nose = centre + make_heading_offset(heading_degrees, length);
    const ImVec2 right = centre + make_heading_offset(heading_degrees + 142, length);
    const ImVec2 left = centre + make_heading_offset(heading_degrees - 142, length);
    ImGui::GetWindowDrawList()->AddTriangleFilled(nose, right, left, colour);
    ImGui::GetWindowDrawList()->AddTriangle(nose, right, left, marker_outline_colour, ui::scale_px(1));
}

/// The north-west and south-east corners.
std::pair<Vec3, Vec3> get_map_corners(const world::MapTransform& transform) {
    const Size size = transform.get_image_size();
    return {transform.convert_to_world({0, 0}), transform.convert_to_world({size.width, size.height})};
}

} // namespace

ImU32 get_side_imgui_colour(mission::Side side) {
    const Rgb colour = world::get_side_colour(side);
    return IM_COL32(colour.r, colour.g, colour.b, 255);
}

void MapCanvas::begin_frame(const world::MapTransform& transform) {
    area_ = ui::get_available_rect();
    ImGui::InvisibleButton("map", area_.GetSize());
    const auto [north_west, south_east] = get_map_corners(transform);
    const double fit_scale = 0.96 * std::min(area_.GetWidth() / std::max(south_east.x - north_west.x, 1.0),
                                             area_.GetHeight() / std::max(north_west.z - south_east.z, 1.0));
    if (is_fitted_) {
        centre_ = (north_west + south_east) / 2.0;
        pixels_per_unit_ = fit_scale;
    }
    const ImGuiIO& input = ImGui::GetIO();
    if (ImGui::IsItemHovered() && input.MouseWheel != 0) {
        constexpr double max_pixels_per_unit = 0.25;
        const Vec3 anchor = convert_to_world(input.MousePos);
        pixels_per_unit_ = std::clamp(pixels_per_unit_ * std::pow(1.25, input.MouseWheel), fit_scale / 4,
                                      std::max(fit_scale, max_pixels_per_unit));
        centre_ += anchor - convert_to_world(input.MousePos);
        is_fitted_ = false;
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, ui::scale_px(4))) {
        centre_ = convert_to_world(area_.GetCenter() - input.MouseDelta);
        is_fitted_ = false;
    }
}

ImVec2 MapCanvas::convert_to_screen(const Vec3& position) const {
    const Vec3 offset = (position - centre_) * pixels_per_unit_;
    return area_.GetCenter() + ImVec2(static_cast<float>(offset.x), static_cast<float>(-offset.z));
}

Vec3 MapCanvas::convert_to_world(ImVec2 point) const {
    const ImVec2 offset = point - area_.GetCenter();
    return centre_ + Vec3(offset.x, 0, -offset.y) / pixels_per_unit_;
}

void MapCanvas::draw_terrain(const gl::Texture& texture, const world::MapTransform& transform) const {
    const auto [north_west, south_east] = get_map_corners(transform);
    const ImRect rect(convert_to_screen(north_west), convert_to_screen(south_east));
    ui::fill_opaque_rect(rect, ui::colour::panel);
    ui::draw_texture(texture, rect);
}

void MapCanvas::draw_mission_area(const mission::MissionArea& area) const {
    ImGui::GetWindowDrawList()->AddRect(convert_to_screen({area.min_x, 0, area.max_z}),
                                        convert_to_screen({area.max_x, 0, area.min_z}), ui::colour::highlight,
                                        0, 0, ui::scale_px(1));
}

void MapCanvas::draw_route(const mission::Route& route, bool is_highlighted) const {
    const ImU32 colour =
        is_highlighted ? ui::colour::highlight : ui::colour::replace_alpha(ui::colour::text, 150);
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    for (const Vec3& point : route.points) {
        draw_list.PathLineTo(convert_to_screen(point));
    }
    draw_list.PathStroke(colour, 0, ui::scale_px(is_highlighted ? 2 : 1));
}

void MapCanvas::draw_unit(const mission::Unit& unit, bool is_selected) const {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const ImVec2 centre = ImFloor(convert_to_screen(unit.pose.position));
    if (unit.is_aircraft) {
        draw_arrow(centre, unit.pose.heading_degrees, ui::scale_px(8), get_side_imgui_colour(unit.side));
    } else {
        draw_list.AddRectFilled(centre - ui::scale_px(4, 4), centre + ui::scale_px(4, 4),
                                marker_outline_colour);
        draw_list.AddRectFilled(centre - ui::scale_px(3, 3), centre + ui::scale_px(3, 3),
                                get_side_imgui_colour(unit.side));
    }
    if (is_selected) {
        draw_list.AddCircle(centre, ui::scale_px(12), ui::colour::highlight, 0, ui::scale_px(2));
    }
}

void MapCanvas::draw_start(const render::Camera& start) const {
    const ImVec2 centre = convert_to_screen({start.east, 0, start.north});
    draw_arrow(centre, start.heading, ui::scale_px(9), ui::colour::success);
    ui::draw_badge(centre + ui::scale_px(0, 14), "Start", {0.5F, 0});
}

void MapCanvas::draw_camera(const render::Camera& camera, double fov_degrees) const {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const ImVec2 centre = convert_to_screen({camera.east, 0, camera.north});
    // ImGui's angles start at the +X axis.
    const auto get_edge_angle = [&](double side) {
        return static_cast<float>(glm::radians(camera.heading - 90 + side * fov_degrees / 2));
    };
    draw_list.PathLineTo(centre);
    draw_list.PathArcTo(centre, ui::scale_px(54), get_edge_angle(-1), get_edge_angle(1));
    draw_list.PathFillConvex(ui::colour::replace_alpha(ui::colour::text, 80));
    draw_list.AddCircleFilled(centre, ui::scale_px(5), marker_outline_colour);
    draw_list.AddCircleFilled(centre, ui::scale_px(4), ui::colour::text);
}

void MapCanvas::draw_scale_bar() const {
    const double max_length = ui::scale_px(160) / pixels_per_unit_;
    const double power = std::pow(10, std::floor(std::log10(max_length)));
    const double length = power * (max_length >= 5 * power ? 5 : max_length >= 2 * power ? 2 : 1);
    const ImVec2 end = area_.Max - ui::scale_px(14, 12);
    const ImVec2 start = end - ImVec2(static_cast<float>(length * pixels_per_unit_), ui::scale_px(3));
    ImGui::GetWindowDrawList()->AddRectFilled(start, end, ui::colour::text);
    ui::draw_badge({end.x, start.y - ui::scale_px(4)}, fmt::format("{:.0f} world units", length), {1, 1});
}

} // namespace ac3::view
