#pragma once

#include <imgui.h>
// For ImRect and the ImVec2 operators.
#include <imgui_internal.h>

namespace ac3::view::ui {

namespace colour {
inline constexpr ImU32 background = IM_COL32(17, 19, 24, 255);
inline constexpr ImU32 panel = IM_COL32(25, 28, 35, 255);
inline constexpr ImU32 raised = IM_COL32(37, 41, 51, 255);
inline constexpr ImU32 hovered = IM_COL32(50, 56, 70, 255);
inline constexpr ImU32 border = IM_COL32(46, 51, 63, 255);
inline constexpr ImU32 text = IM_COL32(228, 231, 237, 255);
inline constexpr ImU32 dim = IM_COL32(143, 152, 169, 255);
inline constexpr ImU32 accent = IM_COL32(96, 171, 255, 255);
inline constexpr ImU32 selected = IM_COL32(42, 84, 140, 255);
inline constexpr ImU32 success = IM_COL32(111, 207, 151, 255);
/// The sun, edits and differences.
inline constexpr ImU32 highlight = IM_COL32(245, 186, 88, 255);
inline constexpr ImU32 error = IM_COL32(245, 118, 118, 255);
/// Background of text drawn over an image.
inline constexpr ImU32 text_backdrop = IM_COL32(12, 14, 18, 170);

[[nodiscard]] constexpr ImU32 replace_alpha(ImU32 colour, ImU32 alpha) {
    return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

/// Returns a colour whose hue differs by the golden angle between consecutive indices.
[[nodiscard]] ImU32 get_distinct_colour(std::size_t index);
} // namespace colour

enum class Font { regular, strong, caption, mono };

/// Pushes `font` for the lifetime of this object.
class ScopedFont {
public:
    explicit ScopedFont(Font font);
    ScopedFont(const ScopedFont&) = delete;
    ~ScopedFont();
};

/// Sets the colours, sizes and fonts. Call it between frames.
void apply_theme(float scale);
/// Multiplies `length` by the UI scale and rounds to whole pixels.
[[nodiscard]] float scale_px(float length);
[[nodiscard]] ImVec2 scale_px(float x, float y);

} // namespace ac3::view::ui
