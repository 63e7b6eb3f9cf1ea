#include "ui/text.hpp"

#include "ui/japanese_font.hpp"
#include "ui/option_names.hpp"

namespace ac3::view::ui {
namespace {

bool is_pointer_idle = false;

void draw_unformatted_text(std::string_view text, ImU32 text_colour) {
    require_glyphs(text);
    ImGui::PushStyleColor(ImGuiCol_Text, text_colour);
    ImGui::TextUnformatted(std::string(text).c_str());
    ImGui::PopStyleColor();
}

ImVec2 measure_wrapped_text(std::string_view text, float width) {
    require_glyphs(text);
    return ImGui::CalcTextSize(std::string(text).c_str(), nullptr, false, width);
}

} // namespace

ImVec2 measure_text(std::string_view text) {
    return measure_wrapped_text(text, -1);
}

std::string elide_text(std::string_view text, float width) {
    constexpr std::string_view ellipsis = "…";
    if (text.empty() || measure_text(text).x <= width) {
        return std::string(text);
    }
    const char* end = text.data();
    ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), std::max(1.0F, width - measure_text(ellipsis).x), 0,
                                    text.data(), text.data() + text.size(), &end);
    return std::string(text.data(), end).append(ellipsis);
}

void draw_text(std::string_view text, ImU32 text_colour) {
    const std::string elided_text = elide_text(text, ImGui::GetContentRegionAvail().x);
    draw_unformatted_text(elided_text, text_colour);
    if (elided_text != text) {
        set_item_tooltip(text);
    }
}

void draw_right_aligned_text(std::string_view text, ImU32 text_colour) {
    const float spare_width = ImGui::GetContentRegionAvail().x - measure_text(text).x;
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(0.0F, spare_width));
    draw_text(text, text_colour);
}

void draw_label(std::string_view text, ImU32 text_colour) {
    ImGui::AlignTextToFramePadding();
    draw_text(text, text_colour);
}

void draw_paragraph(std::string_view text, ImU32 text_colour) {
    ImGui::PushTextWrapPos();
    draw_unformatted_text(text, text_colour);
    ImGui::PopTextWrapPos();
}

void draw_heading(std::string_view text) {
    ImGui::Spacing();
    const ScopedFont font(Font::strong);
    draw_text(text);
}

void draw_title(std::string_view name, std::string_view subtitle) {
    {
        const ScopedFont font(Font::strong);
        draw_label(name, colour::text);
    }
    ImGui::SameLine();
    draw_label(subtitle);
}

void draw_property(std::string_view name, std::string_view value) {
    const float left = ImGui::GetCursorPosX();
    draw_text(name, colour::dim);
    ImGui::SameLine();
    ImGui::SetCursorPosX(std::max(ImGui::GetCursorPosX(), left + scale_px(84)));
    draw_text(value);
}

void draw_placeholder(std::string_view message, ImU32 text_colour) {
    const std::string text = translate_option_names(message);
    const ImVec2 available = ImGui::GetContentRegionAvail();
    const float width = std::min(available.x, scale_px(460));
    ImGui::SetCursorPos(ImGui::GetCursorPos() +
                        ImFloor(ImMax((available - measure_wrapped_text(text, width)) / 2, {})));
    ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
    draw_unformatted_text(text, text_colour);
    ImGui::PopTextWrapPos();
}

void draw_text_at(ImVec2 position, std::string_view text, ImU32 text_colour, ImVec2 anchor) {
    ImGui::GetWindowDrawList()->AddText(ImFloor(position - measure_text(text) * anchor), text_colour,
                                        std::string(text).c_str());
}

ImRect draw_badge(ImVec2 position, std::string_view text, ImVec2 anchor, float max_width) {
    const ScopedFont font(Font::caption);
    const ImVec2 padding = scale_px(8, 4);
    const float width = max_width - 2 * padding.x;
    const ImVec2 size = measure_wrapped_text(text, width) + padding * 2;
    const ImVec2 top_left = ImFloor(position - size * anchor);
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(top_left, top_left + size, colour::text_backdrop, scale_px(5));
    draw_list.AddText(nullptr, 0, top_left + padding, colour::text, std::string(text).c_str(), nullptr,
                      width);
    return {top_left, top_left + size};
}

void set_pointer_idle(bool idle) {
    is_pointer_idle = idle;
}

bool is_tooltip_due() {
    return is_pointer_idle && ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) &&
           !ImGui::IsItemActive();
}

void set_item_tooltip(std::string_view text) {
    if (!text.empty() && is_tooltip_due()) {
        show_tooltip(text);
    }
}

void show_tooltip(std::string_view text) {
    const ScopedFont font(Font::regular);
    ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, scale_px(10, 7));
    ImGui::BeginTooltipEx(ImGuiTooltipFlags_OverridePreviousTooltip, ImGuiWindowFlags_None);
    ImGui::PushTextWrapPos(scale_px(380));
    draw_unformatted_text(text, colour::text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
    ImGui::PopStyleVar(2);
}

} // namespace ac3::view::ui
