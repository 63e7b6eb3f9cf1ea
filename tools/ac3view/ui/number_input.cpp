#include "ui/number_input.hpp"

#include <imgui_stdlib.h>

namespace ac3::view::ui {
namespace {

struct FocusedInput {
    std::string initial_text;
    std::string text;
    ImGuiID error_id = 0;
    std::string error_message;
    /// The input that gained the focus by the mouse press that is still held.
    ImGuiID pressed_id = 0;
};

FocusedInput focused_input;

void draw_input_error() {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), colour::error,
                                        ImGui::GetStyle().FrameRounding);
    const float width = scale_px(280);
    ImGui::SetNextWindowPos(
        {std::max(width, ImGui::GetItemRectMax().x), ImGui::GetItemRectMax().y + scale_px(4)},
        ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSize({width, 0});
    ImGui::BeginTooltip();
    draw_paragraph(focused_input.error_message, colour::error);
    ImGui::EndTooltip();
}

} // namespace

InputEvent draw_value_text(const char* id, const std::string& text, std::string_view caption) {
    const bool is_focused = ImGui::GetActiveID() == ImGui::GetID(id);
    std::string buffer = is_focused ? focused_input.text : text;
    // When unfocused, hide the input's text and draw an elided caption: InputText would clip it mid-glyph.
    ImGui::PushStyleColor(ImGuiCol_Text, is_focused ? colour::text : 0);
    const bool is_changed = ImGui::InputText(id, &buffer, ImGuiInputTextFlags_AutoSelectAll);
    ImGui::PopStyleColor();
    if (const ImVec2 padding = ImGui::GetStyle().FramePadding; !is_focused) {
        draw_text_at(ImGui::GetItemRectMin() + padding,
                     elide_text(caption, ImGui::GetItemRectSize().x - 1.5F * padding.x), colour::text);
    }
    if (ImGui::IsItemActivated()) {
        focused_input.initial_text = text;
        focused_input.pressed_id = ImGui::IsMouseClicked(ImGuiMouseButton_Left) ? ImGui::GetItemID() : 0;
    }
    if (ImGui::IsItemActive()) {
        focused_input.text = buffer;
        if (focused_input.error_id == ImGui::GetItemID() && !focused_input.error_message.empty()) {
            draw_input_error();
        }
    }
    return is_changed ? InputEvent{buffer, buffer == focused_input.initial_text} : InputEvent();
}

void set_input_error(std::string message) {
    focused_input.error_id = ImGui::GetItemID();
    focused_input.error_message = std::move(message);
}

std::optional<std::string> consume_input_error() {
    if (focused_input.error_message.empty() || ImGui::GetActiveID() == focused_input.error_id) {
        return std::nullopt;
    }
    return std::exchange(focused_input.error_message, {});
}

bool handle_number_drag(std::int64_t& value, std::int64_t minimum, std::int64_t maximum) {
    const ImGuiID drag_id = ImGui::GetID("drag");
    if (!ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        focused_input.pressed_id = 0;
    }
    if (ImGui::IsItemActive() && focused_input.pressed_id == ImGui::GetItemID() &&
        ImGui::IsMouseDragging(ImGuiMouseButton_Left)) {
        ImGui::SetActiveID(drag_id, ImGui::GetCurrentWindow());
    }
    // DragBehavior() subtracts its limits, which would overflow for a 64-bit range.
    constexpr std::int64_t limit = std::int64_t{1} << 40;
    minimum = std::max(minimum, -limit);
    maximum = std::min(maximum, limit);
    return ImGui::DragBehavior(drag_id, ImGuiDataType_S64, &value, maximum > 255 ? 4 : 0.2F, &minimum,
                               &maximum, "%lld", ImGuiSliderFlags_NoRoundToFormat);
}

bool draw_number_slider(const char* id, double& value, double minimum, double maximum, const char* format,
                        Quantity quantity) {
    const auto parse_text = [&](const std::string& text, double) -> TypedValue<double> {
        TypedValue<double> number = parse_typed_number(text, quantity);
        if (number && (*number < minimum || *number > maximum)) {
            return std::unexpected(
                fmt::format("'{}' is outside the range from {} to {}", text, minimum, maximum));
        }
        return number;
    };
    const ImVec2 position = ImGui::GetCursorScreenPos();
    const bool is_ctrl_clicked =
        ImGui::GetIO().KeyCtrl && ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
        ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
        ImGui::IsMouseHoveringRect(position,
                                   position + ImVec2(ImGui::CalcItemWidth(), ImGui::GetFrameHeight()));
    const std::string text_id = fmt::format("##text{}", id);
    if (is_ctrl_clicked || ImGui::GetActiveID() == ImGui::GetID(text_id.c_str())) {
        // Two decimals, because `1.250` is refused as ambiguous.
        const std::string text = fmt::format("{}", std::round(value * 100) / 100);
        return draw_typed_input(text_id.c_str(), value, text, text, parse_text);
    }
    return ImGui::SliderScalar(id, ImGuiDataType_Double, &value, &minimum, &maximum, format,
                               ImGuiSliderFlags_NoInput);
}

} // namespace ac3::view::ui
