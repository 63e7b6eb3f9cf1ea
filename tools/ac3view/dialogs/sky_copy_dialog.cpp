#include "dialogs/dialogs.hpp"

#include "actions/editing.hpp"
#include "model/filter.hpp"
#include "ui/controls.hpp"

namespace ac3::view {
namespace {

class SkyCopyDialog {
public:
    explicit SkyCopyDialog(Session& session)
        : session_(session), target_(session.document->get_sky()->get_entry()) {}

    bool draw() {
        ui::draw_paragraph(fmt::format("{} gets the sky file, the cloud file and the cloud textures of this "
                                       "mission, and keeps its own palette animation.",
                                       target_.label));
        if (ImGui::IsWindowAppearing()) {
            ImGui::SetKeyboardFocusHere();
        }
        if (ui::draw_text_input("Filter missions", filter_)) {
            selected_index_ = 0;
        }
        std::vector<source::SkyEntry> donors = session_.document->get_skies();
        std::erase_if(donors, [&](const source::SkyEntry& entry) {
            return entry.key == target_.key || !matches_filter(entry.label, filter_);
        });
        const bool is_double_clicked = draw_donors(donors);
        const std::optional<std::size_t> button_index = draw_dialog_buttons(session_, {"Cancel", "Copy"});
        const bool is_accepted = (is_double_clicked || button_index == 1) &&
                                 selected_index_ < donors.size() && session_.document->get_sky() != nullptr;
        if (is_accepted) {
            copy_sky_from(session_, donors[selected_index_]);
        }
        return is_accepted || button_index == 0;
    }

private:
    bool draw_donors(std::span<const source::SkyEntry> donors) {
        const ui::ScopedChildWindow region("donors", ui::scale_px(0, 250));
        bool is_double_clicked = false;
        for (std::size_t i = 0; i < donors.size(); ++i) {
            if (ui::draw_selectable_row(i, i == selected_index_)) {
                selected_index_ = i;
                is_double_clicked = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            }
            ui::draw_text(donors[i].label);
        }
        return is_double_clicked;
    }

    Session& session_;
    source::SkyEntry target_;
    std::string filter_;
    std::size_t selected_index_ = 0;
};

} // namespace

void show_sky_copy_dialog(Session& session) {
    session.show_dialog(
        {"Copy a sky", 440, [dialog = std::make_shared<SkyCopyDialog>(session)] { return dialog->draw(); }});
}

} // namespace ac3::view
