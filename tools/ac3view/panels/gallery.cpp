#include "panels/panel.hpp"

#include "ui/images.hpp"
#include "ui/thumbnails.hpp"

namespace ac3::view {
namespace {

constexpr float gallery_card_width = 104;
constexpr float card_aspect = 16.0F / 9;

class Gallery final : public Panel {
public:
    using Panel::Panel;

    void draw() override {
        if (!document.is_sky_list_loaded()) {
            ui::draw_pending_state(document.get_sky_list_state());
            return;
        }
        if (document.get_skies().empty()) {
            ui::draw_placeholder("There are no missions here.");
            return;
        }
        if (session.consume_focus_request(TextBox::mission_filter)) {
            ImGui::SetKeyboardFocusHere();
        }
        const bool enter_pressed = ui::draw_text_input("Filter missions", document.mission_filter, 0,
                                                       ImGuiInputTextFlags_EnterReturnsTrue);
        const std::vector<std::size_t> visible_missions = document.get_filtered_missions();
        if (visible_missions.empty()) {
            ui::draw_placeholder("No mission matches.");
            return;
        }
        if (enter_pressed) {
            document.select_mission(visible_missions.front());
        }
        const ui::ScopedChildWindow region("cards");
        const ui::CardGrid grid(ui::scale_px(gallery_card_width), card_aspect);
        const auto selected = std::ranges::find(visible_missions, document.get_mission_index());
        // Skip the region's first frame, in which its scroll range is still 0.
        if (!ImGui::IsWindowAppearing() &&
            std::exchange(previous_mission_index_, document.get_mission_index()) !=
                document.get_mission_index() &&
            selected != visible_missions.end()) {
            grid.scroll_to_card(selected - visible_missions.begin());
        }
        grid.draw(visible_missions.size(),
                  [&](std::size_t i, const ImRect& card_rect) { draw_card(visible_missions[i], card_rect); });
        thumbnails_.start_pending_requests();
    }

private:
    void draw_card(std::size_t index, const ImRect& card_rect) {
        const source::SkyEntry& entry = document.get_skies()[index];
        const std::uint64_t revision = document.edits.get_revision(entry.path);
        const auto& thumbnail =
            thumbnails_.get_thumbnail(entry.key, revision, [&] { return make_thumbnail_loader(entry); });
        if (ui::CardGrid::draw_card(card_rect, entry.label, index == document.get_mission_index(),
                                    thumbnail)) {
            document.select_mission(index);
        }
        if (thumbnail.texture.get_id() != 0) {
            ui::draw_texture(thumbnail.texture, card_rect, ui::scale_px(5));
        }
        if (std::ranges::any_of(document.edits.get_overlay(), [&](const auto& edit) {
                return mod::is_in_subtree(edit.first, entry.path);
            })) {
            ui::draw_badge(card_rect.GetTR() + ui::scale_px(-3, 3), "edited", {1, 0});
        }
    }

    [[nodiscard]] ui::ThumbnailCache::Generator make_thumbnail_loader(const source::SkyEntry& entry) const {
        const float width = ui::scale_px(1.5F * gallery_card_width);
        return [source = document.get_source(), entry, overlay = document.edits.get_overlay(), width] {
            const jobs::LiveSky live_sky(*source, entry, overlay);
            sky::View view = sky::default_view(*live_sky.get_sky());
            view.width = static_cast<int>(width);
            view.height = static_cast<int>(width / card_aspect);
            view.camera.pitch = 10;
            return sky::render(*live_sky.get_sky(), view);
        };
    }

    ui::ThumbnailCache thumbnails_{session.tasks, 3, gl::Filter::linear};
    std::size_t previous_mission_index_ = 0;
};

} // namespace

PanelPtr make_gallery(const PanelContext& context) {
    return std::make_unique<Gallery>(context);
}

} // namespace ac3::view
