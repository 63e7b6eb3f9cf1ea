#pragma once

#include "ui/text.hpp"

#include <functional>
#include <optional>
#include <span>

namespace ac3::view {
class AsyncState;
}

namespace ac3::view::ui {

/// Returns the remaining content region of the current window, in screen pixels.
[[nodiscard]] ImRect get_available_rect();
[[nodiscard]] float measure_button_width(std::string_view text);
/// Keeps the cursor on the current line if an item of `width` pixels fits, otherwise starts a new line.
void continue_line(float width);
/// Moves the cursor so that an item of `width` pixels is right-aligned.
void align_right(float width);

bool draw_button(const char* text, std::string_view tooltip_text = {}, bool enabled = true);
bool draw_primary_button(const char* text, bool enabled = true);
/// Draws a button that inverts `value` and is highlighted while it is true.
bool draw_toggle(const char* text, bool& value, std::string_view tooltip_text = {});
bool draw_checkbox(const char* text, bool& value, std::string_view tooltip_text = {});
/// Fills the available width minus `reserved_width`. Returns the result of ImGui::InputText().
bool draw_text_input(const char* hint, std::string& content, float reserved_width = 0,
                     ImGuiInputTextFlags flags = 0);
/// A text input followed by a list of `suggestions`, each of which replaces `content`.
void draw_suggesting_input(const char* hint, std::string& content, std::span<const char* const> suggestions);
/// Returns whether the table or list row was clicked. Restores the cursor so that the caller can draw the
/// row's content.
bool draw_selectable_row(std::size_t id, bool selected);
/// Draws the frozen header row of the current table. The headers of `numeric_columns` are right-aligned.
void draw_header_row(std::initializer_list<int> numeric_columns = {});

/// Returns the inner width of a full-page table. It has a minimum, so that a narrow page scrolls horizontally
/// instead of clipping columns.
[[nodiscard]] float get_wide_table_width();

struct Choice {
    const char* name;
    std::string_view tooltip_text;
};

/// Draws adjacent buttons with `current` highlighted. Returns the selected index.
[[nodiscard]] std::size_t draw_segmented_control(std::span<const Choice> choices, std::size_t current);
/// Draws a tab bar of `size` with `current` underlined. Returns the selected index.
[[nodiscard]] std::size_t draw_tabs(std::span<const Choice> choices, std::size_t current, ImVec2 size);

template <class Enum>
void draw_enum_segmented_control(std::span<const Choice> choices, Enum& current) {
    current = static_cast<Enum>(draw_segmented_control(choices, static_cast<std::size_t>(current)));
}

template <class Enum>
void draw_enum_tabs(std::span<const Choice> choices, Enum& current, ImVec2 size = {}) {
    current = static_cast<Enum>(draw_tabs(choices, static_cast<std::size_t>(current), size));
}

/// Draws the placeholder for an unavailable value: a loading message, or the error of `request` with a retry
/// button.
void draw_pending_state(AsyncState& request);
/// Records that the current layout pass shows a placeholder for content that is loading.
void mark_content_pending();
/// Whether the last layout pass called mark_content_pending().
[[nodiscard]] bool is_content_pending();

/// RAII wrapper for a scrollable ImGui child window.
class ScopedChildWindow {
public:
    explicit ScopedChildWindow(const char* id, ImVec2 size = {}, ImGuiWindowFlags flags = 0);
    ScopedChildWindow(const ScopedChildWindow&) = delete;
    ~ScopedChildWindow();
};

/// Calls `draw_content` inside a padded child window that covers `area`.
void draw_pane(const char* id, const ImRect& area, std::optional<ImU32> background, ImVec2 padding,
               const std::function<void()>& draw_content);

/// The height of a table row with one line of text.
[[nodiscard]] float get_table_row_height();

/// Calls `draw_row` with the index of each visible row.
template <class DrawRow>
void draw_visible_rows(std::size_t row_count, const DrawRow& draw_row, float row_height = -1) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(row_count), row_height);
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            draw_row(static_cast<std::size_t>(i));
        }
    }
}

/// Scrolls the minimum distance that makes the range from `top` to `top + height` visible, in window content
/// coordinates.
void scroll_into_view(float top, float height);

} // namespace ac3::view::ui
