#include "panels/bars.hpp"

#include "actions/actions.hpp"
#include "core/text.hpp"
#include "dialogs/dialogs.hpp"
#include "disc/track.hpp"
#include "ui/controls.hpp"
#include "ui/option_names.hpp"

namespace ac3::view {
namespace {

class RightToLeftLayout {
public:
    /// Reserves `width` pixels at the right of free_area_ and moves the ImGui cursor there.
    void allocate_item(float width) {
        free_area_.Max.x -= width;
        ImGui::SetCursorScreenPos({free_area_.Max.x, free_area_.Min.y});
        free_area_.Max.x -= ui::scale_px(10);
    }

    bool draw_button(const std::string& label, ImU32 text_colour, std::string_view tooltip_text) {
        allocate_item(ui::measure_button_width(label));
        ImGui::PushStyleColor(ImGuiCol_Text, text_colour);
        const bool pressed = ImGui::SmallButton(label.c_str());
        ImGui::PopStyleColor();
        ui::set_item_tooltip(tooltip_text);
        return pressed;
    }

    [[nodiscard]] const ImRect& get_free_area() const { return free_area_; }

private:
    ImRect free_area_ = ui::get_available_rect();
};

void draw_progress(RunningTask& task, RightToLeftLayout& layout) {
    if (layout.draw_button("Cancel", ui::colour::text, "Cancel this task (Escape)")) {
        task.progress.cancel();
    }
    const ImVec2 size = ui::scale_px(140, 6);
    layout.allocate_item(size.x);
    ImGui::SetCursorPosY(ImGui::GetCursorPosY() + ui::scale_px(4));
    ImGui::ProgressBar(static_cast<float>(task.progress.get_fraction()), size, "");
    const std::string title = ui::elide_text(task.title, ui::scale_px(240));
    layout.allocate_item(ui::measure_text(title).x);
    ui::draw_text(title);
}

} // namespace

void draw_status_bar(Session& session) {
    const ui::ScopedFont font(ui::Font::caption);
    RightToLeftLayout layout;
    if (RunningTask* task = session.tasks.get_displayed_task()) {
        draw_progress(*task, layout);
    }
    if (session.document) {
        const Document& document = *session.document;
        if (!document.get_diagnostics().empty() &&
            layout.draw_button(format_count(document.get_diagnostics().size(), "corrupt node"),
                               ui::colour::error, "List the corrupt nodes")) {
            show_diagnostics(session);
        }
        if (std::ranges::any_of(document.get_diagnostics(), disc::is_edc_error) &&
            layout.draw_button(ui::ignore_edc_label, ui::colour::accent,
                               "Read a disc that another tool patched")) {
            toggle_edc_check(session);
        }
        if (const std::size_t error_count = document.get_file_errors().size();
            error_count > 0 && layout.draw_button(format_count(error_count, "file error"), ui::colour::error,
                                                  "List the mod and layout files that cannot be loaded")) {
            show_file_errors(session);
        }
        if (document.edits.has_unsaved_changes() &&
            layout.draw_button("Unsaved edits", ui::colour::highlight, "Save them (Ctrl+S)")) {
            save_edits(session);
        }
    }
    ImGui::SetCursorScreenPos(layout.get_free_area().Min);
    const ui::ScopedChildWindow region("status", {std::max(1.0F, layout.get_free_area().GetWidth()), 0},
                                       ImGuiWindowFlags_NoScrollbar);
    ui::draw_text(ui::translate_option_names(session.status.substr(0, session.status.find('\n'))),
                  ui::colour::dim);
}

} // namespace ac3::view
