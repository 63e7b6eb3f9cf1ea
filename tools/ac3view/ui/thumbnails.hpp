#pragma once

#include "gl/texture.hpp"
#include "model/tasks.hpp"
#include "ui/controls.hpp"

#include <map>
#include <optional>

namespace ac3::view::ui {

/// Caches thumbnails, which are generated on a worker thread when they scroll into view.
class ThumbnailCache {
public:
    /// The generators of one ThumbnailCache are never called concurrently.
    using Generator = std::function<io::Image()>;

    struct Thumbnail {
        gl::Texture texture;
        std::string error_message;
        std::optional<std::uint64_t> version;
        int last_frame = 0;
    };

    /// Up to `batch_size` images are generated and uploaded per task.
    ThumbnailCache(TaskRunner& tasks, std::size_t batch_size, gl::Filter filter)
        : tasks_(tasks), batch_size_(batch_size), filter_(filter) {}

    /// Returns the cached entry for `key`. If it is missing or its `version` differs, queues a request with
    /// the result of `make_generator`.
    const Thumbnail& get_thumbnail(const std::string& key, std::uint64_t version,
                                   const std::function<Generator()>& make_generator);
    /// Starts a task for the requests queued in this frame.
    void start_pending_requests();

private:
    struct Request {
        std::string key;
        std::uint64_t version = 0;
        Generator generator;
        io::Image image;
        std::string error_message;
    };

    void store_results(const std::vector<Request>& requests);

    TaskRunner& tasks_;
    std::size_t batch_size_;
    gl::Filter filter_;
    std::map<std::string, Thumbnail> thumbnails_;
    std::vector<Request> pending_requests_;
    TaskHandle task_;
};

/// A grid of cards that fills the window width. Only visible rows are drawn.
struct CardGrid {
    /// Cards are at least `min_width` pixels wide; `aspect_ratio` is the image width divided by its height.
    CardGrid(float min_width, float aspect_ratio);

    void draw(std::size_t card_count, const std::function<void(std::size_t, const ImRect&)>& draw_cell) const;
    void scroll_to_card(std::size_t index) const;
    /// Draws the card's button, frame and caption around `image_rect`. Returns whether it was clicked.
    static bool draw_card(const ImRect& image_rect, std::string_view caption, bool selected,
                          const ThumbnailCache::Thumbnail& thumbnail);

    std::size_t column_count;
    ImVec2 image_size;
    ImVec2 pitch;
};

} // namespace ac3::view::ui
