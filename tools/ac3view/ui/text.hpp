#pragma once

#include "ui/theme.hpp"

#include <fmt/core.h>

#include <string>
#include <string_view>

/// These functions never treat text as a format string or an ImGui label, so `%` and `##` are drawn
/// literally.
namespace ac3::view::ui {

[[nodiscard]] ImVec2 measure_text(std::string_view text);
/// Returns `text`, truncated with an ellipsis if it is wider than `width`.
[[nodiscard]] std::string elide_text(std::string_view text, float width);

/// Draws one line. If it is elided, a tooltip shows the full text.
void draw_text(std::string_view text, ImU32 text_colour = colour::text);
void draw_right_aligned_text(std::string_view text, ImU32 text_colour = colour::text);
/// Aligns the text vertically with framed controls on the same line.
void draw_label(std::string_view text, ImU32 text_colour = colour::dim);
void draw_paragraph(std::string_view text, ImU32 text_colour = colour::dim);
void draw_heading(std::string_view text);
/// Draws the first items of a toolbar: `name` in the strong font, then `subtitle`.
void draw_title(std::string_view name, std::string_view subtitle);
/// Draws `name` and `value` on one line.
void draw_property(std::string_view name, std::string_view value);
/// Draws `message` centred in the available region, as a substitute for a panel's content. An option of the
/// library is named by its control.
void draw_placeholder(std::string_view message, ImU32 text_colour = colour::dim);

/// Adds `text` to the draw list without creating an item. `anchor` is the normalised point (0 to 1) of its
/// bounding box that is aligned with `position`.
void draw_text_at(ImVec2 position, std::string_view text, ImU32 text_colour, ImVec2 anchor = {});
/// Like draw_text_at(), with a dark background for use over images. Returns the background rectangle.
ImRect draw_badge(ImVec2 position, std::string_view text, ImVec2 anchor = {}, float max_width = FLT_MAX);

/// Called by the frame loop; tooltips appear only while the pointer is idle.
void set_pointer_idle(bool idle);
/// Whether the last item's tooltip should be shown. Lets the caller skip building expensive tooltip text.
[[nodiscard]] bool is_tooltip_due();
/// Shows `text` if is_tooltip_due() for the last item.
void set_item_tooltip(std::string_view text);
/// Shows `text` at the pointer immediately.
void show_tooltip(std::string_view text);

} // namespace ac3::view::ui
