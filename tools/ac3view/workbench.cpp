#include "workbench.hpp"

#include "actions/actions.hpp"
#include "pages.hpp"
#include "ui/controls.hpp"

namespace ac3::view {
namespace {

constexpr std::array<ui::Choice, 3> browser_tabs{
    {{"Missions", "Every sky. The arrow keys step through them."},
     {"Files", "The whole tree"},
     {"Search", "Look for text or bytes in all decoded data"}}};
constexpr float min_left_width = 220;
constexpr float min_right_width = 280;
constexpr float min_middle_width = 440;

/// Dragging the splitter sets `width`, in unscaled pixels. `sign` is 1 for the left pane, -1 for the right.
void draw_splitter(const char* id, const ImRect& splitter_rect, float current_width, float sign,
                   float& width) {
    ImGui::SetCursorScreenPos(splitter_rect.Min);
    ImGui::InvisibleButton(id, splitter_rect.GetSize());
    if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
        ImGui::GetWindowDrawList()->AddRectFilled(splitter_rect.Min, splitter_rect.Max, ui::colour::selected);
    }
    if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1)) {
        width = (current_width + sign * (ImGui::GetIO().MousePos.x - splitter_rect.GetCenter().x)) /
                ui::scale_px(100) * 100;
    }
}

} // namespace

Workbench::Workbench(Session& session, gl::Renderer& renderer)
    : session_(session), document_(session.document) {
    const PanelContext context{session, *document_, renderer};
    browsers_ = {make_gallery(context), make_narrow_tree(context), make_search(context)};
    for (const PageDescriptor& descriptor : page_descriptors) {
        pages_.push_back(descriptor.make_panel(context));
    }
}

void Workbench::draw(const ImRect& area) {
    document_->displayed_image.reset();
    document_->hovered_image.reset();
    Settings& settings = session_.settings;
    const int page_index = static_cast<int>(session_.page);
    Panel& page = *pages_.at(page_index);
    if (session_.is_sky_full_screen()) {
        ui::draw_pane("sky only", area, std::nullopt, {}, [&] { page.draw(); });
        return;
    }
    const bool has_details = settings.show_sidebars && get_page_descriptor(session_.page).has_details_pane;
    const float max_sidebar_width = area.GetWidth() - ui::scale_px(min_middle_width);
    const float left_width = !settings.show_sidebars
                                 ? 0
                                 : std::max(ui::scale_px(min_left_width),
                                            std::min(ui::scale_px(settings.left_width),
                                                     max_sidebar_width - ui::scale_px(min_right_width)));
    const float right_width =
        !has_details ? 0
                     : std::max(ui::scale_px(min_right_width),
                                std::min(ui::scale_px(settings.right_width), max_sidebar_width - left_width));
    const auto make_column_rect = [&](float from, float to) {
        return ImRect(from, area.Min.y, to, area.Max.y);
    };
    const float splitter_width = ui::scale_px(4);
    const float middle_left = area.Min.x + left_width;
    const float middle_right = area.Max.x - right_width;

    if (settings.show_sidebars) {
        ui::draw_pane("browser", make_column_rect(area.Min.x, middle_left), ui::colour::panel,
                      ui::scale_px(10, 6), [&] { draw_browser(); });
        draw_splitter("left edge", make_column_rect(middle_left, middle_left + splitter_width), left_width, 1,
                      settings.left_width);
    }
    ImGui::PushID(page_index);
    ui::draw_pane("page", make_column_rect(middle_left + splitter_width, middle_right - splitter_width),
                  std::nullopt, ui::scale_px(6, 8), [&] { page.draw(); });
    if (has_details) {
        draw_splitter("right edge", make_column_rect(middle_right - splitter_width, middle_right),
                      right_width, -1, settings.right_width);
        ui::draw_pane("details", make_column_rect(middle_right, area.Max.x), ui::colour::panel,
                      ui::scale_px(10, 6), [&] { page.draw_details(); });
    }
    ImGui::PopID();
}

void Workbench::draw_browser() {
    const Browser previous_browser = session_.browser;
    ui::draw_enum_tabs(browser_tabs, session_.browser);
    if (session_.browser == Browser::search && previous_browser != Browser::search) {
        session_.focus_request = TextBox::search;
    }
    if (document_->get_request().is_demo() && session_.browser == Browser::missions) {
        draw_demo_notice();
    }
    browsers_.at(static_cast<std::size_t>(session_.browser))->draw();
}

void Workbench::draw_demo_notice() {
    ui::draw_paragraph("This is a generated demo. Drop your own disc image on the window, or:");
    if (ui::draw_primary_button("Open a disc…")) {
        choose_source(session_);
    }
    ImGui::Spacing();
}

} // namespace ac3::view
