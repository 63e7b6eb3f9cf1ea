#include "panels/image_cards.hpp"

#include "actions/editing.hpp"
#include "panels/node_menu.hpp"
#include "ui/images.hpp"
#include <ac3/jobs/images.hpp>

namespace ac3::view {

ImageCards::ImageCards(Session& session, Document& document)
    : session_(session), document_(document), thumbnails_(session.tasks, 96, gl::Filter::nearest) {}

const std::string* ImageCards::draw(std::span<const std::string> paths, std::string_view directory,
                                    float card_width) {
    if (const io::NodePtr root = document_.get_edited_source()->root; std::exchange(root_, root) != root) {
        finder_ = std::make_shared<io::NodeFinder>(root);
    }
    const ui::ScopedChildWindow region("images");
    const ui::CardGrid grid(ui::scale_px(card_width), 1);
    if (!ImGui::IsWindowAppearing() &&
        (previous_selection_ != document_.get_selection() || previous_height_ != ImGui::GetWindowHeight())) {
        previous_selection_ = document_.get_selection();
        previous_height_ = ImGui::GetWindowHeight();
        const auto selected = std::ranges::find(paths, previous_selection_);
        grid.scroll_to_card(selected == paths.end() ? 0 : selected - paths.begin());
    }
    const std::string* clicked = nullptr;
    grid.draw(paths.size(), [&](std::size_t i, const ImRect& card_rect) {
        const std::size_t prefix_length =
            directory.empty() || directory == paths[i] ? 0 : directory.size() + 1;
        clicked = draw_card(paths[i], std::string_view(paths[i]).substr(prefix_length), card_rect) ? &paths[i]
                                                                                                   : clicked;
    });
    thumbnails_.start_pending_requests();
    return clicked;
}

bool ImageCards::draw_card(const std::string& path, std::string_view caption, const ImRect& card_rect) {
    const auto& thumbnail = thumbnails_.get_thumbnail(path, document_.edits.get_revision(path), [&] {
        return [finder = finder_, path] {
            return io::to_rgba(format::decode_image(*finder->find_node(path), 0));
        };
    });
    const bool clicked =
        ui::CardGrid::draw_card(card_rect, caption, path == document_.get_selection(), thumbnail);
    if (ImGui::IsItemHovered()) {
        document_.hovered_image = ImageTarget{path};
    }
    if (ImGui::BeginPopupContextItem()) {
        draw_node_menu(session_, path, Page::textures);
        if (ImGui::MenuItem("Import PNG…", nullptr, false, mod::is_patchable(*document_.get_source()))) {
            choose_png_to_import(session_, {path});
        }
        if (draw_extra_menu_items) {
            draw_extra_menu_items(path);
        }
        ImGui::EndPopup();
    }
    if (thumbnail.texture.get_id() != 0) {
        const ImRect image_rect = ui::fit_rect(ui::get_texture_size(thumbnail.texture), card_rect);
        ui::draw_checkerboard(image_rect);
        ui::draw_texture(thumbnail.texture, image_rect);
    }
    if (draw_card_overlay) {
        draw_card_overlay(path, card_rect);
    }
    return clicked;
}

} // namespace ac3::view
