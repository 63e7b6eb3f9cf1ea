#pragma once

#include "core/typed_value.hpp"
#include "ui/controls.hpp"

#include <imgui_stdlib.h>

namespace ac3::view {

/// Draws `name` and a short integer input. Invalid text leaves `value` unchanged and shows
/// the cause. If `minimum` is 0, that value is displayed as `auto`.
inline void draw_width_input(const char* name, int& value, int minimum, int maximum,
                             std::string_view tooltip_text) {
    ImGui::PushID(name);
    ui::draw_label(name);
    ImGui::SameLine();
    std::string text = value == 0 ? "" : std::to_string(value);
    ImGui::SetNextItemWidth(ui::scale_px(50));
    ImGui::InputTextWithHint("##value", "auto", &text, ImGuiInputTextFlags_AutoSelectAll);
    ui::set_item_tooltip(tooltip_text);
    if (const auto parsed = parse_typed_integer(text.empty() ? "0" : text, minimum, maximum)) {
        value = static_cast<int>(*parsed);
    } else if (!text.empty()) {
        ui::show_tooltip(parsed.error());
    }
    ImGui::PopID();
}

} // namespace ac3::view
