#pragma once

#include "model/session.hpp"
#include "ui/thumbnails.hpp"

namespace ac3::view {

/// A thumbnail grid of image nodes, which fills the remaining area of the region.
class ImageCards {
public:
    ImageCards(Session& session, Document& document);

    /// Labels each card with its path relative to `directory`. Returns the clicked path, or null.
    const std::string* draw(std::span<const std::string> paths, std::string_view directory, float card_width);

    /// Optional; appends items to a card's context menu.
    std::function<void(const std::string& path)> draw_extra_menu_items;
    /// Optional; draws on top of a card.
    std::function<void(const std::string& path, const ImRect& card_rect)> draw_card_overlay;

private:
    bool draw_card(const std::string& path, std::string_view caption, const ImRect& card_rect);

    Session& session_;
    Document& document_;
    /// The edited tree that `finder_` searches.
    io::NodePtr root_;
    std::shared_ptr<io::NodeFinder> finder_;
    ui::ThumbnailCache thumbnails_;
    std::string previous_selection_;
    float previous_height_ = 0;
};

} // namespace ac3::view
