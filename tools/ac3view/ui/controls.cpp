#include "ui/controls.hpp"

#include "model/async_value.hpp"
#include "ui/japanese_font.hpp"
#include "ui/opaque_drawing.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace ac3::view::ui {
namespace {

int last_pending_pass_number = -1;

bool draw_highlighted_button(const char* text, bool highlighted) {
    ImGui::PushStyleColor(ImGuiCol_Button,
                          highlighted ? colour::selected : ImGui::GetColorU32(ImGuiCol_Button));
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered,
                          highlighted ? IM_COL32(54, 104, 170, 255) : colour::hovered);
    const bool pressed = ImGui::Button(text);
    ImGui::PopStyleColor(2);
    return pressed;
}

} // namespace

ImRect get_available_rect() {
    const ImVec2 top_left = ImGui::GetCursorScreenPos();
    return {top_left, top_left + ImMax(ImGui::GetContentRegionAvail(), {1, 1})};
}

float measure_button_width(std::string_view text) {
    return measure_text(text).x + 2 * ImGui::GetStyle().FramePadding.x;
}

void continue_line(float width) {
    ImGui::SameLine();
    if (ImGui::GetContentRegionAvail().x < width) {
        ImGui::NewLine();
    }
}

void align_right(float width) {
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, ImGui::GetContentRegionAvail().x - width));
}

bool draw_button(const char* text, std::string_view tooltip_text, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = ImGui::Button(text);
    ImGui::EndDisabled();
    set_item_tooltip(tooltip_text);
    return pressed;
}

bool draw_primary_button(const char* text, bool enabled) {
    ImGui::BeginDisabled(!enabled);
    const bool pressed = draw_highlighted_button(text, true);
    ImGui::EndDisabled();
    return pressed;
}

bool draw_toggle(const char* text, bool& value, std::string_view tooltip_text) {
    const bool pressed = draw_highlighted_button(text, value);
    set_item_tooltip(tooltip_text);
    value = value != pressed;
    return pressed;
}

bool draw_checkbox(const char* text, bool& value, std::string_view tooltip_text) {
    const bool changed = ImGui::Checkbox(text, &value);
    set_item_tooltip(tooltip_text);
    return changed;
}

bool draw_text_input(const char* hint, std::string& content, float reserved_width,
                     ImGuiInputTextFlags flags) {
    require_glyphs(content);
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - reserved_width);
    return ImGui::InputTextWithHint(fmt::format("##{}", hint).c_str(), hint, &content,
                                    flags | ImGuiInputTextFlags_AutoSelectAll);
}

void draw_suggesting_input(const char* hint, std::string& content, std::span<const char* const> suggestions) {
    draw_text_input(hint, content, ImGui::GetFrameHeight() + scale_px(2));
    ImGui::SameLine(0, scale_px(2));
    if (!ImGui::BeginCombo(fmt::format("##suggestions {}", hint).c_str(), nullptr,
                           ImGuiComboFlags_NoPreview | ImGuiComboFlags_HeightLargest)) {
        return;
    }
    for (const char* suggestion : suggestions) {
        if (ImGui::Selectable(suggestion, content == suggestion)) {
            content = suggestion;
        }
    }
    ImGui::EndCombo();
}

bool draw_selectable_row(std::size_t id, bool selected) {
    const ImVec2 start = ImGui::GetCursorPos();
    ImGui::PushID(static_cast<int>(id));
    ImGui::PushStyleColor(ImGuiCol_HeaderHovered, selected ? colour::selected : colour::hovered);
    const bool clicked =
        ImGui::Selectable("##row", selected,
                          ImGuiSelectableFlags_SpanAllColumns | ImGuiSelectableFlags_AllowDoubleClick |
                              ImGuiSelectableFlags_DontClosePopups);
    ImGui::PopStyleColor();
    ImGui::PopID();
    ImGui::SetCursorPos(start);
    return clicked;
}

void draw_header_row(std::initializer_list<int> numeric_columns) {
    ImGui::TableSetupScrollFreeze(0, 1);
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    for (int column = 0; column < ImGui::TableGetColumnCount(); ++column) {
        ImGui::TableNextColumn();
        const char* name = ImGui::TableGetColumnName();
        if (std::ranges::count(numeric_columns, column) > 0) {
            draw_right_aligned_text(name);
        } else {
            draw_text(name);
        }
    }
}

float get_wide_table_width() {
    return std::max(ImGui::GetContentRegionAvail().x - scale_px(12), scale_px(636));
}

std::size_t draw_segmented_control(std::span<const Choice> choices, std::size_t current) {
    std::size_t selected_index = current;
    for (std::size_t i = 0; i < choices.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, scale_px(2));
        }
        selected_index = draw_highlighted_button(choices[i].name, i == current) ? i : selected_index;
        set_item_tooltip(choices[i].tooltip_text);
    }
    return selected_index;
}

std::size_t draw_tabs(std::span<const Choice> choices, std::size_t current, ImVec2 size) {
    size = size.x > 0 ? size : ImVec2(ImGui::GetContentRegionAvail().x, scale_px(28));
    float spare_width = size.x;
    for (const Choice& choice : choices) {
        spare_width -= measure_text(choice.name).x;
    }
    std::size_t selected_index = current;
    ImVec2 top_left = ImGui::GetCursorScreenPos();
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const ImRect tab(top_left, top_left + ImVec2(ImFloor(measure_text(choices[i].name).x +
                                                             spare_width / choices.size()),
                                                     size.y));
        ImGui::SetCursorScreenPos(top_left);
        selected_index = ImGui::InvisibleButton(choices[i].name, tab.GetSize()) ? i : selected_index;
        const bool highlighted = i == current || ImGui::IsItemHovered();
        set_item_tooltip(choices[i].tooltip_text);
        draw_text_at(tab.GetCenter() - scale_px(0, 1), choices[i].name,
                     highlighted ? colour::text : colour::dim, {0.5F, 0.5F});
        ImGui::GetWindowDrawList()->AddRectFilled(tab.GetBL() - scale_px(0, i == current ? 2 : 1), tab.Max,
                                                  i == current ? colour::accent : colour::border);
        top_left = tab.GetTR();
    }
    return selected_index;
}

void draw_pending_state(AsyncState& request) {
    if (request.get_error().empty()) {
        mark_content_pending();
        draw_placeholder("Loading…");
        return;
    }
    const bool cancelled = request.get_error() == Cancelled().what();
    draw_placeholder(cancelled ? "Cancelled." : request.get_error(), cancelled ? colour::dim : colour::error);
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                         (ImGui::GetContentRegionAvail().x - measure_button_width("Try again")) / 2);
    if (draw_button("Try again")) {
        request.retry();
    }
}

void mark_content_pending() {
    last_pending_pass_number = ImGui::GetFrameCount();
}

bool is_content_pending() {
    return last_pending_pass_number == ImGui::GetFrameCount();
}

ScopedChildWindow::ScopedChildWindow(const char* id, ImVec2 size, ImGuiWindowFlags flags) {
    ImGui::BeginChild(id, size, false, flags);
}

ScopedChildWindow::~ScopedChildWindow() {
    ImGui::EndChild();
}

void draw_pane(const char* id, const ImRect& area, std::optional<ImU32> background, ImVec2 padding,
               const std::function<void()>& draw_content) {
    if (background) {
        fill_opaque_rect(area, *background);
    }
    ImGui::SetCursorScreenPos(area.Min);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    const ScopedChildWindow region(id, area.GetSize(),
                                   ImGuiWindowFlags_AlwaysUseWindowPadding | ImGuiWindowFlags_NoScrollbar |
                                       ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar();
    draw_content();
}

float get_table_row_height() {
    return ImGui::GetTextLineHeight() + 2 * ImGui::GetStyle().CellPadding.y;
}

void scroll_into_view(float top, float height) {
    ImGui::SetScrollY(std::min(top, std::max(ImGui::GetScrollY(), top + height - ImGui::GetWindowHeight())));
}

} // namespace ac3::view::ui
