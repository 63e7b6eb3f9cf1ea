#include "ui/thumbnails.hpp"

#include <ac3/core/bytes.hpp>

namespace ac3::view::ui {
namespace {

constexpr float gap = 8;
constexpr float margin = 3;
constexpr float caption_height = 20;

} // namespace

const ThumbnailCache::Thumbnail&
ThumbnailCache::get_thumbnail(const std::string& key, std::uint64_t version,
                              const std::function<Generator()>& make_generator) {
    Thumbnail& thumbnail = thumbnails_[key];
    thumbnail.last_frame = ImGui::GetFrameCount();
    if (thumbnail.version != version) {
        mark_content_pending();
    }
    if (thumbnail.version != version && pending_requests_.size() < batch_size_ && !task_.is_running()) {
        pending_requests_.push_back({key, version, make_generator()});
    }
    return thumbnail;
}

void ThumbnailCache::start_pending_requests() {
    constexpr std::size_t max_cached_count = 512;
    if (thumbnails_.size() > max_cached_count) {
        std::erase_if(thumbnails_,
                      [](const auto& entry) { return entry.second.last_frame != ImGui::GetFrameCount(); });
    }
    if (pending_requests_.empty()) {
        return;
    }
    const auto requests = std::make_shared<std::vector<Request>>(std::exchange(pending_requests_, {}));
    const auto generate_images = [this, requests](io::Progress& progress) -> CompletionCallback {
        for (Request& request : *requests) {
            progress.throw_if_cancelled();
            try {
                request.image = request.generator();
            } catch (const std::exception& error) {
                request.error_message = error.what();
            }
        }
        return [this, requests] { store_results(*requests); };
    };
    task_ = tasks_.start_task("", generate_images, [](const std::string&) {});
}

void ThumbnailCache::store_results(const std::vector<Request>& requests) {
    for (const Request& request : requests) {
        thumbnails_[request.key] = {request.error_message.empty() ? gl::Texture(request.image, filter_)
                                                                  : gl::Texture(),
                                    request.error_message, request.version};
    }
}

CardGrid::CardGrid(float min_width, float aspect_ratio) {
    const float available = ImGui::GetContentRegionAvail().x - 2 * scale_px(margin) + scale_px(gap);
    column_count = std::max(1, static_cast<int>(available / (min_width + scale_px(gap))));
    image_size.x = std::max(1.0F, ImFloor(available / column_count - scale_px(gap)));
    image_size.y = std::max(1.0F, ImFloor(image_size.x / aspect_ratio));
    pitch = image_size + scale_px(gap, gap + caption_height);
}

void CardGrid::draw(std::size_t card_count,
                    const std::function<void(std::size_t, const ImRect&)>& draw_cell) const {
    const auto draw_row = [&](std::size_t row) {
        const ImVec2 start = ImGui::GetCursorScreenPos();
        for (std::size_t i = row * column_count; i < std::min(card_count, (row + 1) * column_count); ++i) {
            const ImVec2 top_left =
                start + scale_px(margin, margin) + ImVec2((i % column_count) * pitch.x, 0);
            ImGui::PushID(static_cast<int>(i));
            draw_cell(i, {top_left, top_left + image_size});
            ImGui::PopID();
        }
        ImGui::SetCursorScreenPos(start + ImVec2(0, pitch.y));
    };
    draw_visible_rows(divide_round_up(card_count, column_count), draw_row, pitch.y);
}

void CardGrid::scroll_to_card(std::size_t index) const {
    const std::size_t row = index / column_count;
    scroll_into_view(row * pitch.y, pitch.y);
}

bool CardGrid::draw_card(const ImRect& image_rect, std::string_view caption, bool selected,
                         const ThumbnailCache::Thumbnail& thumbnail) {
    ImGui::SetCursorScreenPos(image_rect.Min);
    const bool clicked = ImGui::InvisibleButton("card", image_rect.GetSize() + scale_px(0, caption_height));
    const bool hovered = ImGui::IsItemHovered();
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.AddRectFilled(image_rect.Min, image_rect.Max, colour::replace_alpha(colour::raised, 140),
                            scale_px(5));
    if (selected || hovered) {
        draw_list.AddRect(image_rect.Min - scale_px(2, 2), image_rect.Max + scale_px(2, 2),
                          selected ? colour::accent : colour::dim, scale_px(6), 0,
                          scale_px(selected ? 2 : 1));
    }
    const ScopedFont font(Font::caption);
    if (!thumbnail.error_message.empty()) {
        draw_text_at(image_rect.GetCenter(), "Corrupt", colour::error, {0.5F, 0.5F});
    }
    draw_text_at(image_rect.GetBL() + scale_px(1, 5), elide_text(caption, image_rect.GetWidth()),
                 selected || hovered ? colour::text : colour::dim);
    set_item_tooltip(thumbnail.error_message.empty() ? caption : thumbnail.error_message);
    return clicked;
}

} // namespace ac3::view::ui
