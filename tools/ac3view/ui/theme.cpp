#include "ui/theme.hpp"

#include "io/images/contact_sheet.hpp"
#include "ui/assets.hpp"
#include "ui/japanese_font.hpp"

#include <array>
#include <cmath>

namespace ac3::view::ui {
namespace {

float current_scale = 1;

void add_font(ByteSpan file, float size) {
    // Latin, Greek, Cyrillic, dashes and quotes, arrows, and a check mark.
    static constexpr std::array<ImWchar, 13> glyph_ranges{
        0x20, 0x17F, 0x386, 0x3CE, 0x400, 0x45F, 0x2013, 0x2026, 0x2190, 0x2193, 0x2713, 0x2713, 0};
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<std::uint8_t*>(file.data()), file.size(),
                                               scale_px(size), &config, glyph_ranges.data());
    if (const ByteSpan font_file = get_japanese_font(); !font_file.empty()) {
        ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
        config.MergeMode = true;
        config.OversampleH = 1;
        config.PixelSnapH = true;
        atlas.AddFontFromMemoryTTF(const_cast<std::uint8_t*>(font_file.data()),
                                   static_cast<int>(font_file.size()), scale_px(size), &config,
                                   atlas.GetGlyphRangesJapanese());
    }
}

void set_style_sizes(ImGuiStyle& style) {
    style.WindowPadding = {12, 10};
    style.FramePadding = {8, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.CellPadding = {5, 3};
    style.ScrollbarSize = 11;
    style.WindowRounding = 8;
    style.PopupRounding = style.ScrollbarRounding = 6;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowBorderSize = 1;
    style.ScaleAllSizes(current_scale);
}

void set_style_colours(ImGuiStyle& style) {
    using namespace colour;
    const auto assign_colour = [&](ImU32 value, std::initializer_list<ImGuiCol> colour_ids) {
        for (const ImGuiCol colour_id : colour_ids) {
            style.Colors[colour_id] = ImGui::ColorConvertU32ToFloat4(value);
        }
    };
    assign_colour(colour::text, {ImGuiCol_Text});
    assign_colour(dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered});
    assign_colour(background, {ImGuiCol_WindowBg});
    assign_colour(IM_COL32(29, 32, 41, 255), {ImGuiCol_PopupBg});
    assign_colour(panel, {ImGuiCol_MenuBarBg});
    assign_colour(0, {ImGuiCol_ScrollbarBg});
    assign_colour(
        border, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    assign_colour(IM_COL32(41, 46, 57, 255), {ImGuiCol_FrameBg, ImGuiCol_Button});
    assign_colour(raised, {ImGuiCol_TableHeaderBg});
    assign_colour(hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                            ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab});
    assign_colour(selected, {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive,
                             ImGuiCol_SliderGrab, ImGuiCol_TextSelectedBg});
    assign_colour(accent,
                  {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram,
                   ImGuiCol_ScrollbarGrabActive, ImGuiCol_SeparatorHovered, ImGuiCol_SeparatorActive});
    assign_colour(replace_alpha(colour::text, 6), {ImGuiCol_TableRowBgAlt});
    assign_colour(IM_COL32(0, 0, 0, 150), {ImGuiCol_ModalWindowDimBg});
}

} // namespace

ImU32 colour::get_distinct_colour(std::size_t index) {
    constexpr double golden_angle_turns = 0.381966;
    return ImColor::HSV(std::fmod(0.58 + index * golden_angle_turns, 1.0), 0.55F, 0.95F);
}

ScopedFont::ScopedFont(Font font) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]);
}

ScopedFont::~ScopedFont() {
    ImGui::PopFont();
}

void apply_theme(float scale) {
    current_scale = scale;
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    set_style_sizes(style);
    set_style_colours(style);
    ImGui::GetIO().Fonts->Clear();
    // The order must match enum Font.
    add_font(io::get_label_font(), 16);
    add_font(get_strong_font(), 16);
    add_font(io::get_label_font(), 14);
    add_font(get_mono_font(), 17);
}

float scale_px(float length) {
    return std::round(length * current_scale);
}

ImVec2 scale_px(float x, float y) {
    return {scale_px(x), scale_px(y)};
}

} // namespace ac3::view::ui
