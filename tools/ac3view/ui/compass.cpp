#include "ui/compass.hpp"

#include "ui/text.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace ac3::view::ui {
namespace {

/// Angle from the centre of the heading tape to its outermost tick.
constexpr double half_range_degrees = 85;

void draw_sun_icon(ImVec2 centre, ImU32 icon_colour) {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddCircleFilled(centre, scale_px(3.5F), icon_colour);
    for (int ray = 0; ray < 8; ++ray) {
        const ImVec2 direction(std::cos(ray * IM_PI / 4), std::sin(ray * IM_PI / 4));
        const ImVec2 ray_origin = centre - ImVec2(0.5F, 0.5F);
        draw_list.AddLine(ray_origin + direction * scale_px(5.4F), ray_origin + direction * scale_px(8),
                          icon_colour, scale_px(1));
    }
}

} // namespace

void draw_compass(const ImRect& image_rect, double heading, std::optional<double> sun_heading) {
    constexpr std::array<std::string_view, 8> direction_labels{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
    const ScopedFont font(Font::caption);
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const ImVec2 half_size(std::min(scale_px(170), image_rect.GetWidth() / 2 - scale_px(8)), scale_px(13));
    const ImVec2 centre =
        ImFloor(ImVec2(image_rect.GetCenter().x, image_rect.Min.y + scale_px(10) + half_size.y));
    const auto get_tick_position = [&](double relative_heading) {
        return centre +
               ImVec2(ImFloor(relative_heading / half_range_degrees * (half_size.x - scale_px(14))), 0);
    };
    draw_list.AddRectFilled(centre - half_size, centre + half_size, colour::text_backdrop, half_size.y);

    const double relative_sun_heading = std::remainder(sun_heading.value_or(0) - heading, 360);
    const ImVec2 sun =
        get_tick_position(std::clamp(relative_sun_heading, -half_range_degrees, half_range_degrees));
    for (int tick_heading = 0; tick_heading < 360; tick_heading += 15) {
        const double relative_heading = std::remainder(tick_heading - heading, 360);
        const ImVec2 position = get_tick_position(relative_heading);
        if (std::abs(relative_heading) > half_range_degrees ||
            (sun_heading && std::abs(position.x - sun.x) < scale_px(tick_heading % 45 == 0 ? 19 : 10))) {
            continue;
        }
        if (tick_heading % 45 == 0) {
            draw_text_at(position, direction_labels.at(tick_heading / 45),
                         tick_heading == 0 ? colour::accent : colour::text, {0.5F, 0.5F});
        } else {
            draw_list.AddRectFilled(position - scale_px(0, 3), position + scale_px(1, 3),
                                    colour::replace_alpha(colour::text, 120));
        }
    }
    if (sun_heading) {
        draw_sun_icon(sun,
                      colour::replace_alpha(colour::highlight,
                                            std::abs(relative_sun_heading) > half_range_degrees ? 130 : 255));
    }
    const ImVec2 apex = centre + ImVec2(0, half_size.y - scale_px(3));
    draw_list.AddTriangleFilled(apex, apex + scale_px(5, 7), apex + scale_px(-5, 7), colour::text);
}

} // namespace ac3::view::ui
