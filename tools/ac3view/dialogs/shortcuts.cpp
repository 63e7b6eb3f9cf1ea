#include "dialogs/dialogs.hpp"

#include "actions/commands.hpp"
#include "actions/keyboard.hpp"
#include "ui/controls.hpp"

namespace ac3::view {
namespace {

constexpr std::array<ui::Choice, 8> camera_controls{{{"Look around", "Drag"},
                                                     {"Zoom", "Wheel"},
                                                     {"Forward, back", "W, S"},
                                                     {"Turn", "A, D"},
                                                     {"Roll", "Q, E"},
                                                     {"Climb, descend", "R, F"},
                                                     {"Move the sun", "Drag it"},
                                                     {"Name a unit or tile", "Click it"}}};

void draw_shortcut_row(std::string_view label, std::string_view keys) {
    ui::draw_text(label.ends_with("…") ? label.substr(0, label.rfind("…")) : label);
    ImGui::SameLine();
    ui::draw_right_aligned_text(keys, ui::colour::accent);
}

void draw_menu_shortcuts(std::string_view menu) {
    ui::draw_heading(menu);
    for (const Command& command : get_commands()) {
        if (command.menu == menu && command.chord != KeyChord()) {
            draw_shortcut_row(command.label, format_chord(command.chord));
        }
    }
}

void draw_shortcut_columns() {
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, ui::scale_px(14, 0));
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ui::scale_px(8, 3));
    if (ImGui::BeginTable("shortcuts", 3, ImGuiTableFlags_SizingStretchSame)) {
        ImGui::TableNextColumn();
        draw_menu_shortcuts("File");
        draw_menu_shortcuts("Edit");
        ImGui::TableNextColumn();
        draw_menu_shortcuts("Go");
        draw_menu_shortcuts("Help");
        ui::draw_heading("Hex");
        draw_shortcut_row("Name the selection", "Ctrl+N");
        draw_shortcut_row("Copy, paste", "Ctrl+C, Ctrl+V");
        ImGui::TableNextColumn();
        draw_menu_shortcuts("View");
        ui::draw_heading("Flying");
        for (const ui::Choice& control : camera_controls) {
            draw_shortcut_row(control.name, control.tooltip_text);
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar(2);
}

} // namespace

void show_shortcuts(Session& session) {
    session.show_dialog({"Shortcuts", 920, [&session] {
                             draw_shortcut_columns();
                             return draw_dialog_buttons(session, {"Close"}).has_value();
                         }});
}

} // namespace ac3::view
