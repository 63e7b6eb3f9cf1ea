#include "panels/bars.hpp"

#include "actions/actions.hpp"
#include "actions/commands.hpp"
#include "actions/keyboard.hpp"
#include "core/text.hpp"
#include "pages.hpp"
#include "ui/controls.hpp"

namespace ac3::view {
namespace {

constexpr auto page_tabs = [] {
    std::array<ui::Choice, page_descriptors.size()> tabs{};
    std::ranges::transform(page_descriptors, tabs.begin(), [](const PageDescriptor& page) {
        return ui::Choice{page.name, page.description};
    });
    return tabs;
}();

void draw_recent_menu(Session& session) {
    if (!ImGui::BeginMenu("Open recent", !session.settings.recent_sources.empty())) {
        return;
    }
    for (const auto& files : session.settings.recent_sources) {
        const OpenRequest request = OpenRequest::create_from_files(files);
        const std::string directory =
            ui::elide_text(convert_path_to_utf8(request.path.parent_path()), ui::scale_px(320));
        ImGui::PushID(&files);
        if (ImGui::MenuItem(ui::elide_text(request.get_display_name(), ui::scale_px(320)).c_str(),
                            directory.c_str())) {
            request_open(session, request);
        }
        ImGui::PopID();
    }
    ImGui::EndMenu();
}

void draw_menu(Session& session, std::string_view menu) {
    for (const Command& command : get_commands()) {
        if (command.menu != menu) {
            continue;
        }
        if (command.has_separator) {
            ImGui::Separator();
        }
        if (ImGui::MenuItem(command.label, format_chord(command.chord).c_str(),
                            command.is_checked != nullptr && command.is_checked(session),
                            command.is_enabled(session))) {
            command.run(session);
        }
        if (command.run == choose_source) {
            draw_recent_menu(session);
        }
    }
}

} // namespace

float draw_menu_bar(Session& session) {
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ui::scale_px(8, 9));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    const float height = ImGui::GetFrameHeight();
    const bool is_visible = ImGui::BeginMainMenuBar();
    ImGui::PopStyleVar(2);
    if (!is_visible) {
        return height;
    }
    for (const char* menu : {"File", "Edit", "View", "Go", "Help"}) {
        if (ImGui::BeginMenu(menu)) {
            draw_menu(session, menu);
            ImGui::EndMenu();
        }
    }
    if (session.document) {
        const float min_left = ImGui::GetCursorPosX() + ui::scale_px(8);
        const float width = std::min(ui::scale_px(820), ImGui::GetWindowWidth() - min_left - ui::scale_px(8));
        const float left = std::max(min_left, (ImGui::GetWindowWidth() - width) / 2);
        ImGui::SetCursorPos({ImFloor(left), 0});
        ui::draw_enum_tabs(page_tabs, session.page, {width, height});
    }
    ImGui::EndMainMenuBar();
    return height;
}

} // namespace ac3::view
