#include "world/mission_widgets.hpp"

#include "ui/images.hpp"
#include "ui/number_input.hpp"
#include "world/world.hpp"

namespace ac3::view {

void draw_row_label(const char* name, std::string_view tooltip_text) {
    ui::draw_label(name);
    ui::set_item_tooltip(tooltip_text);
    ImGui::SameLine(ui::scale_px(102));
}

bool draw_labelled_slider(const char* name, double& value, double minimum, double maximum, const char* format,
                          Quantity quantity, std::string_view tooltip_text) {
    draw_row_label(name, tooltip_text);
    ImGui::SetNextItemWidth(-1);
    return ui::draw_number_slider(fmt::format("##{}", name).c_str(), value, minimum, maximum, format,
                                  quantity);
}

void draw_variant_selector(Session& session) {
    const world::WorldPtr world = session.live_world.get_world();
    const std::size_t variant_count = world ? world->get_content().script.variants.size() : 0;
    if (variant_count < 2) {
        return;
    }
    draw_row_label("Variant", "The game selects one variant of this mission's script at random");
    for (std::size_t index = 0; index < variant_count; ++index) {
        if (bool is_current = index == world->get_variant_index();
            ui::draw_toggle(std::to_string(index).c_str(), is_current)) {
            session.live_world.select_variant(index, session.camera_controller);
        }
        ImGui::SameLine(0, ui::scale_px(2));
    }
    ImGui::NewLine();
}

void draw_sky_preview(Session& session, gl::Renderer& renderer, gl::SkyCanvas& canvas) {
    const jobs::LiveSky* live_sky = session.document->get_sky();
    const sky::SkyPtr sky = session.get_displayed_sky();
    if (live_sky == nullptr || !live_sky->get_mission() || !sky) {
        return;
    }
    sky::View view = session.camera_controller.view;
    view.style = view.style == sky::Style::console ? sky::Style::smooth : view.style;
    const ImRect area = ui::get_available_rect();
    const ImVec2 size(area.GetWidth(), ImFloor(std::min(area.GetWidth() / 2, area.GetHeight() / 4)));
    ImGui::Dummy(size);
    ui::draw_sky_view(canvas, renderer, sky, view, {area.Min, area.Min + size});
    ui::draw_badge(area.Min + ui::scale_px(6, 6), live_sky->get_entry().label, {}, size.x - ui::scale_px(12));
}

bool is_item_clicked_without_drag() {
    const float threshold = ui::scale_px(4);
    return ImGui::IsItemDeactivated() && ImGui::IsItemHovered() &&
           ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] < threshold * threshold;
}

} // namespace ac3::view
