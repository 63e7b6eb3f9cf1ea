#pragma once

#include <ac3/sky/sky.hpp>

#include <algorithm>
#include <cmath>
#include <deque>
#include <ranges>

/// Rendering with feedback, where each game frame includes the one before it.
namespace ac3::sky {

/// True if `next` is later than `previous`, and otherwise differs at most in the camera and its motion.
[[nodiscard]] bool is_continuation(const View& previous, View next);
/// View::time in game frames. It is a whole number in Style::console.
[[nodiscard]] double get_frame_time(const View& view);
/// The views of the earlier game frames that are still visible in `view`, latest first.
[[nodiscard]] std::vector<View> list_feedback_views(const Sky& sky, const View& view);

/// The most recent frames of one sky. `Frame` is a back end's image type.
template <class Frame>
class FrameHistory {
public:
    /// Calls `draw_frame(view, previous_frame)` for each earlier frame that `view` needs and that is not
    /// stored, and then for `view`. `previous_frame` is a pointer, which is null for black.
    template <class DrawFunction>
    Frame& draw(const Sky& sky, const View& view, const DrawFunction& draw_frame) {
        std::vector<View> views = list_feedback_views(sky, view);
        if (views.empty() || !is_continuation(last_view_, view)) {
            entries_.clear();
        }
        views.erase(
            std::ranges::find_if(
                views, [&](const View& earlier) { return find_frame(get_frame_time(earlier)) != nullptr; }),
            views.end());
        views.insert(views.begin(), view);
        for (const View& next : views | std::views::reverse) {
            const double time = get_frame_time(next);
            // A frame with the same time is stored if a clip has a higher frame rate than the console.
            std::erase_if(entries_, [&](const Entry& entry) {
                return entry.time >= time || entry.time < time - 1 - max_time_error;
            });
            entries_.push_back({time, draw_frame(next, find_frame(time - 1))});
        }
        last_view_ = view;
        return entries_.back().frame;
    }

    /// Makes the last frame the predecessor of `view`, so that draw() needs one pass although no time has
    /// passed.
    void reuse_last_frame(const View& view) {
        if (!entries_.empty()) {
            entries_.erase(entries_.begin(), std::prev(entries_.end()));
            entries_.back().time = get_frame_time(view) - 1;
            last_view_.time = view.time - 1.0 / get_frame_rate(view);
        }
    }

    /// Call this when the sky changes.
    void clear() { entries_.clear(); }

private:
    /// In game frames.
    static constexpr double max_time_error = 0.501;

    struct Entry {
        double time;
        Frame frame;
    };

    /// Returns the frame nearest to `time`, or null if none is within max_time_error.
    [[nodiscard]] const Frame* find_frame(double time) const {
        const auto get_error = [&](const Entry& entry) { return std::abs(entry.time - time); };
        const auto nearest = std::ranges::min_element(entries_, {}, get_error);
        return nearest != entries_.end() && get_error(*nearest) <= max_time_error ? &nearest->frame : nullptr;
    }

    std::deque<Entry> entries_;
    View last_view_;
};

/// Renders consecutive views of one sky in software, with one pass for each game frame. Not thread-safe.
class FrameRenderer {
public:
    /// The result is valid until the next call. The caller may move from it after the last one.
    io::Image& render(const Sky& sky, const View& view);
    void reuse_last_frame(const View& view) { history_.reuse_last_frame(view); }

private:
    FrameHistory<io::Image> history_;
};

} // namespace ac3::sky
