#include "world/pick_card.hpp"

#include "platform/log.hpp"
#include "sky/view_projection.hpp"

namespace ac3::view {

void PickCard::pick_point(Session& session, sky::ScreenPoint point) {
    const world::WorldPtr& world = session.live_world.get_world();
    result_ = world ? world::pick_polygon(*world, session.camera_controller.view, point) : std::nullopt;
    if (result_) {
        content_ = &world->get_content();
        log_event("picked", fmt::format("{}; model {}; texture {}", result_->name, result_->model_path,
                                        result_->texture_path));
    }
}

void PickCard::draw(Session& session, const ImRect& viewport, float pixel_scale) {
    const world::WorldPtr& world = session.live_world.get_world();
    if (!world || &world->get_content() != content_ || !session.camera_controller.is_world_enabled()) {
        result_.reset();
    }
    if (result_ && session.is_chord_pressed({SDLK_ESCAPE})) {
        result_.reset();
        session.pressed_chord.reset();
    }
    if (!result_) {
        return;
    }
    const sky::View& view = session.camera_controller.view;
    const render::Projection projection = sky::make_projection(view);
    if (const std::optional<Vec2> point =
            projection.project(result_->position - projection.camera_position)) {
        const ImVec2 centre =
            viewport.GetCenter() +
            ImVec2(static_cast<float>(point->x), static_cast<float>(point->y)) * pixel_scale;
        ImGui::GetWindowDrawList()->AddCircle(centre, ui::scale_px(8), ui::colour::text_backdrop, 0,
                                              ui::scale_px(4));
        ImGui::GetWindowDrawList()->AddCircle(centre, ui::scale_px(8), ui::colour::highlight, 0,
                                              ui::scale_px(2));
    }
    const ImVec2 size(std::min(ui::scale_px(300), viewport.GetWidth() - ui::scale_px(20)), ui::scale_px(92));
    ImGui::SetCursorScreenPos(
        {viewport.Max.x - size.x - ui::scale_px(10), viewport.Min.y + ui::scale_px(56)});
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ui::colour::replace_alpha(ui::colour::panel, 230));
    ImGui::PushStyleVar(ImGuiStyleVar_ChildRounding, ui::scale_px(6));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ui::scale_px(10, 10));
    const ui::ScopedChildWindow region(
        "picked", size, ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar);
    ImGui::PopStyleVar(2);
    ImGui::PopStyleColor();
    draw_content(session, *result_);
}

void PickCard::draw_content(Session& session, const world::PickResult& result) {
    ui::draw_text(result.name);
    ui::draw_text(fmt::format("{}  ·  {:.0f}, {:.0f}, {:.0f}", result.model_path, result.position.x,
                              result.position.y, result.position.z),
                  ui::colour::dim);
    if (ui::draw_button("Model", result.model_path)) {
        session.reveal_node(result.model_path, Page::model);
    }
    ImGui::SameLine();
    if (ui::draw_button("Texture", result.texture_path, !result.texture_path.empty())) {
        session.reveal_node(result.texture_path, Page::textures);
    }
    ImGui::SameLine();
    if (ui::draw_button("Hex", "The model's bytes")) {
        session.reveal_bytes(result.model_path, {});
    }
    ImGui::SameLine();
    ui::align_right(ui::measure_button_width("×"));
    if (ui::draw_button("×", "Close (Escape)")) {
        result_.reset();
    }
}

} // namespace ac3::view
