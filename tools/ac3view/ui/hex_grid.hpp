#pragma once

#include "inspect/shift_jis_decoder.hpp"
#include "platform/gui.hpp"
#include "ui/controls.hpp"
#include <ac3/layout/field.hpp>

namespace ac3::view::ui {

/// Hexadecimal and text view of a buffer, coloured by field, with a caret and a selection.
class HexGrid {
public:
    struct Content {
        ByteSpan bytes;
        /// Elements of `bytes` that differ from `original` are highlighted.
        ByteSpan original;
        /// Sorted by offset.
        std::span<const layout::Field> fields;
        /// Bytes in a row. 0 selects 8, 16 or 32 by the available width.
        std::size_t row_width = 0;
        /// Decodes the text column as Shift-JIS instead of ASCII.
        bool is_shift_jis = false;
    };
    struct TypedByte {
        std::size_t offset = 0;
        std::uint8_t value = 0;
    };

    /// Fills the available region. While the grid has keyboard focus, it resets `pressed` if it handles that
    /// key.
    std::optional<TypedByte> draw(const Content& content, std::optional<KeyChord>& pressed);

    /// Selects a range and scrolls to it.
    void select_range(std::size_t offset, std::size_t size);
    void take_keyboard_focus() { has_keyboard_focus_ = true; }

    [[nodiscard]] std::size_t get_selection_start() const { return std::min(caret_, anchor_); }
    [[nodiscard]] std::size_t get_selection_size() const {
        return std::max(caret_, anchor_) - get_selection_start() + 1;
    }

private:
    struct Layout;

    void handle_mouse(const Layout& layout, const Content& content);
    bool move_caret(const Layout& layout, KeyChord chord, std::size_t size);
    std::optional<TypedByte> read_typed_digits(std::size_t size);
    void update_scroll(const Layout& layout, std::size_t size);
    void draw_byte(const Layout& layout, const Content& content, std::size_t offset) const;
    void draw_shift_jis_text(const Layout& layout, ByteSpan bytes, std::size_t end_offset);

    std::size_t caret_ = 0;
    std::size_t anchor_ = 0;
    /// The high nibble of a partially typed byte.
    std::optional<int> high_digit_;
    ImS64 top_row_ = 0;
    ImS64 left_column_ = 0;
    ShiftJisDecoder shift_jis_decoder_;
    bool scroll_to_caret_ = false;
    bool has_keyboard_focus_ = false;
};

/// Returns the field that contains `offset`, or null.
[[nodiscard]] const layout::Field* find_field_at(std::span<const layout::Field> fields, std::size_t offset);
/// Returns grey for a field with Confidence::unread.
[[nodiscard]] ImU32 get_field_colour(std::span<const layout::Field> fields, const layout::Field& field);
/// Returns multi-line text with the field's names, type, offset, description and confidence.
[[nodiscard]] std::string describe_field(const layout::Field& field);

} // namespace ac3::view::ui
