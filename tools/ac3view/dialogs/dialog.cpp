#include "dialogs/dialogs.hpp"

#include "ui/controls.hpp"

namespace ac3::view {

void draw_dialog(Session& session) {
    if (session.dialogs.empty()) {
        if (ImGui::GetTopMostPopupModal() != nullptr) {
            ImGui::ClosePopupToLevel(0, true);
        }
        return;
    }
    const std::shared_ptr<Dialog> dialog = session.dialogs.back();
    const std::string id = "##" + dialog->title;
    if (!ImGui::IsPopupOpen(id.c_str())) {
        ImGui::OpenPopup(id.c_str());
    }
    // Skip ImGui's background fade-in: an idle window renders no frames to animate it.
    ImGui::GetCurrentContext()->DimBgRatio = 1;
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos(screen / 2, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({ui::scale_px(dialog->width), 0});
    ImGui::SetNextWindowSizeConstraints({}, screen - ui::scale_px(16, 16));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ui::scale_px(20, 14));
    const bool is_open = ImGui::BeginPopupModal(id.c_str(), nullptr,
                                                ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                                    ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    if (is_open) {
        ui::draw_heading(dialog->title);
        ImGui::Spacing();
        if (dialog->draw() || session.pressed_chord == KeyChord{SDLK_ESCAPE}) {
            std::erase(session.dialogs, dialog);
            ImGui::CloseCurrentPopup();
        }
        ImGui::EndPopup();
    }
    session.pressed_chord.reset();
}

std::optional<std::size_t> draw_dialog_buttons(Session& session, std::initializer_list<const char*> labels) {
    ImGui::Dummy(ui::scale_px(0, 4));
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ui::scale_px(14, 6));
    float width = -ImGui::GetStyle().ItemSpacing.x;
    for (const char* label : labels) {
        width += ui::measure_button_width(label) + ImGui::GetStyle().ItemSpacing.x;
    }
    ui::align_right(width);
    const bool enter_pressed =
        session.pressed_chord == KeyChord{SDLK_RETURN} || session.pressed_chord == KeyChord{SDLK_KP_ENTER};
    std::optional<std::size_t> pressed_index;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const char* label = labels.begin()[i];
        if (i + 1 < labels.size() ? ui::draw_button(label)
                                  : ui::draw_primary_button(label) || enter_pressed) {
            pressed_index = i;
        }
        ImGui::SameLine();
    }
    ImGui::NewLine();
    ImGui::PopStyleVar();
    return pressed_index;
}

} // namespace ac3::view
