#include "ui/hex_grid.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>

namespace ac3::view::ui {

/// Grid geometry in screen pixels.
struct HexGrid::Layout {
    /// 0 for automatic.
    std::size_t row_width = 0;
    ImRect area = get_available_rect();
    float character_width = ImGui::GetFont()->GetCharAdvance('0');
    float line_height = ImGui::GetTextLineHeight() + scale_px(4);
    float cell_width = ImFloor(character_width * 3 + 0.5F);
    float digits_left = ImFloor(area.Min.x + 9.5F * character_width);
    std::size_t fitting_column_count = static_cast<std::size_t>(std::max(
        1.0F, (area.GetWidth() - 12 * character_width - scale_px(12)) / (cell_width + character_width)));
    std::size_t column_count = row_width > 0 ? row_width
                                             : std::clamp(std::bit_floor(fitting_column_count), 8UZ, 32UZ);
    std::size_t visible_column_count = std::min(column_count, fitting_column_count);
    float characters_left = ImFloor(digits_left + visible_column_count * cell_width + 1.5F * character_width);
    float top = area.Min.y + line_height;
    float bottom = area.Max.y - (visible_column_count < column_count ? ImGui::GetStyle().ScrollbarSize : 0);
    ImS64 visible_row_count = std::max<ImS64>(1, static_cast<ImS64>((bottom - top) / line_height));
    /// The scroll position.
    const ImS64& top_row;
    const ImS64& left_column;

    [[nodiscard]] std::size_t get_offset_at(ImVec2 point, std::size_t size) const {
        const float column = point.x < characters_left - character_width
                                 ? (point.x - digits_left) / cell_width
                                 : (point.x - characters_left) / character_width;
        const auto row =
            std::max<ImS64>(0, top_row + static_cast<ImS64>(std::floor((point.y - top) / line_height)));
        return std::min<std::size_t>(
            size - 1, row * column_count + left_column +
                          static_cast<std::size_t>(std::clamp(column, 0.0F, visible_column_count - 1.0F)));
    }

    [[nodiscard]] bool is_column_visible(std::size_t offset) const {
        const auto column = static_cast<ImS64>(offset % column_count) - left_column;
        return column >= 0 && std::cmp_less(column, visible_column_count);
    }

    /// The cell of the byte at `offset`, in a pane that starts at `left` and has cells of `width`.
    [[nodiscard]] ImRect get_cell_rect(std::size_t offset, float left, float width) const {
        const std::size_t row = offset / column_count - top_row;
        const float x = left + (offset % column_count - left_column) * width;
        const float y = top + row * line_height;
        return {x, y + 1, x + width, y + line_height - 1};
    }
};

const layout::Field* find_field_at(std::span<const layout::Field> fields, std::size_t offset) {
    const auto after = std::ranges::upper_bound(fields, offset, {}, &layout::Field::offset);
    return after != fields.begin() && offset < after[-1].offset + after[-1].size() ? &after[-1] : nullptr;
}

ImU32 get_field_colour(std::span<const layout::Field> fields, const layout::Field& field) {
    return field.confidence == layout::Confidence::unread
               ? colour::dim
               : colour::get_distinct_colour(&field - fields.data());
}

std::string describe_field(const layout::Field& field) {
    constexpr std::array<std::string_view, 4> confidence_descriptions{
        "Confirmed by the game's code.", "Documented only by the Skies article.",
        "No code that reads this field is known.", "Declared in your layout file."};
    std::string lines =
        fmt::format("{}  ·  {} at 0x{:X}", field.name, layout::format_type_name(field), field.offset);
    for (const auto& [prefix, property] : {std::pair{"", field.description},
                                           {"Unit: ", field.unit},
                                           {"In the Skies article: ", field.article_name}}) {
        lines += property.empty() ? "" : fmt::format("\n{}{}", prefix, property);
    }
    return fmt::format("{}\n{}", lines,
                       confidence_descriptions.at(static_cast<std::size_t>(field.confidence)));
}

void HexGrid::select_range(std::size_t offset, std::size_t size) {
    caret_ = offset;
    anchor_ = offset + std::max<std::size_t>(size, 1) - 1;
    high_digit_.reset();
    scroll_to_caret_ = true;
}

std::optional<HexGrid::TypedByte> HexGrid::draw(const Content& content, std::optional<KeyChord>& pressed) {
    const ScopedFont font(Font::mono);
    const Layout layout{.row_width = content.row_width, .top_row = top_row_, .left_column = left_column_};
    const std::size_t size = content.bytes.size();
    caret_ = std::min(caret_, size - 1);
    anchor_ = std::min(anchor_, size - 1);
    handle_mouse(layout, content);
    std::optional<TypedByte> typed;
    if (has_keyboard_focus_ && !ImGui::GetIO().WantTextInput && ImGui::GetTopMostPopupModal() == nullptr) {
        typed = read_typed_digits(size);
        if (pressed && move_caret(layout, *pressed, size)) {
            pressed.reset();
        }
    }
    update_scroll(layout, size);

    for (std::size_t column = 0; column < layout.visible_column_count; ++column) {
        draw_text_at({layout.digits_left + (column + 0.5F) * layout.cell_width, layout.area.Min.y},
                     fmt::format("{:02X}", left_column_ + column), colour::dim, {0.5F, 0});
    }
    const std::size_t end =
        std::min<std::size_t>(size, (top_row_ + layout.visible_row_count) * layout.column_count);
    for (std::size_t offset = top_row_ * layout.column_count; offset < end; ++offset) {
        if (layout.is_column_visible(offset)) {
            draw_byte(layout, content, offset);
        }
    }
    if (content.is_shift_jis) {
        draw_shift_jis_text(layout, content.bytes, end);
    }
    return typed;
}

void HexGrid::handle_mouse(const Layout& layout, const Content& content) {
    const ImGuiIO& input = ImGui::GetIO();
    ImGui::InvisibleButton(
        "bytes", ImMax({layout.area.GetWidth() - scale_px(12), layout.bottom - layout.area.Min.y}, {1, 1}));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
        has_keyboard_focus_ = ImGui::IsItemActive();
        high_digit_.reset();
    }
    if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        return;
    }
    (input.KeyShift ? left_column_ : top_row_) -= static_cast<ImS64>(input.MouseWheel * 3);
    left_column_ = std::max<ImS64>(0, left_column_ - static_cast<ImS64>(input.MouseWheelH * 3));
    const std::size_t offset = layout.get_offset_at(input.MousePos, content.bytes.size());
    if (ImGui::IsItemActive()) {
        caret_ = offset;
        anchor_ = ImGui::IsItemActivated() && !input.KeyShift ? offset : anchor_;
        scroll_to_caret_ = true;
    } else if (const layout::Field* field = find_field_at(content.fields, offset);
               field != nullptr && is_tooltip_due()) {
        show_tooltip(describe_field(*field));
    }
}

bool HexGrid::move_caret(const Layout& layout, KeyChord chord, std::size_t size) {
    const auto column_count = static_cast<ImS64>(layout.column_count);
    ImS64 step = 0;
    switch (chord.key) {
    case SDLK_LEFT: step = -1; break;
    case SDLK_RIGHT: step = 1; break;
    case SDLK_UP: step = -column_count; break;
    case SDLK_DOWN: step = column_count; break;
    case SDLK_PAGEUP: step = -column_count * layout.visible_row_count; break;
    case SDLK_PAGEDOWN: step = column_count * layout.visible_row_count; break;
    case SDLK_HOME: step = -static_cast<ImS64>(size); break;
    case SDLK_END: step = static_cast<ImS64>(size); break;
    case SDLK_ESCAPE: has_keyboard_focus_ = high_digit_.has_value(); break;
    default: return false;
    }
    caret_ = std::clamp<ImS64>(caret_ + step, 0, size - 1);
    anchor_ = chord.shift ? anchor_ : caret_;
    high_digit_.reset();
    scroll_to_caret_ = true;
    return true;
}

std::optional<HexGrid::TypedByte> HexGrid::read_typed_digits(std::size_t size) {
    // The frame loop dispatches one key per frame, so at most one byte is completed per call.
    std::optional<TypedByte> typed;
    for (const ImWchar character : ImGui::GetIO().InputQueueCharacters) {
        const std::string text(1, character < 128 ? static_cast<char>(character) : ' ');
        int digit = 0;
        if (std::from_chars(text.data(), text.data() + text.size(), digit, 16).ec != std::errc()) {
            continue;
        }
        if (high_digit_) {
            typed = TypedByte{get_selection_start(), static_cast<std::uint8_t>(*high_digit_ << 4 | digit)};
            select_range(std::min(get_selection_start() + 1, size - 1), 1);
        } else {
            select_range(get_selection_start(), 1);
            high_digit_ = digit;
        }
    }
    return typed;
}

void HexGrid::update_scroll(const Layout& layout, std::size_t size) {
    const auto total_row_count = static_cast<ImS64>(divide_round_up(size, layout.column_count));
    const auto column_count = static_cast<ImS64>(layout.column_count);
    const auto visible_column_count = static_cast<ImS64>(layout.visible_column_count);
    if (std::exchange(scroll_to_caret_, false)) {
        const auto column = static_cast<ImS64>(caret_ % layout.column_count);
        left_column_ = std::clamp(left_column_, column - visible_column_count + 1, column);
        const auto row = static_cast<ImS64>(caret_ / layout.column_count);
        const bool is_distant = row < top_row_ - 1 || row > top_row_ + layout.visible_row_count;
        top_row_ = is_distant ? row - layout.visible_row_count / 3
                              : std::clamp(top_row_, row - layout.visible_row_count + 1, row);
    }
    // The scroll position is in rows, because a float pixel offset loses precision in a large file.
    top_row_ = std::clamp<ImS64>(top_row_, 0, std::max<ImS64>(0, total_row_count - layout.visible_row_count));
    if (total_row_count > layout.visible_row_count) {
        const ImRect bar({layout.area.Max.x - ImGui::GetStyle().ScrollbarSize, layout.top}, layout.area.Max);
        ImGui::ScrollbarEx(bar, ImGui::GetID("scroll"), ImGuiAxis_Y, &top_row_, layout.visible_row_count,
                           total_row_count, 0);
    }
    left_column_ = std::clamp<ImS64>(left_column_, 0, column_count - visible_column_count);
    if (visible_column_count < column_count) {
        const ImRect bar({layout.digits_left, layout.bottom}, layout.area.Max - scale_px(12, 0));
        ImGui::ScrollbarEx(bar, ImGui::GetID("columns"), ImGuiAxis_X, &left_column_, visible_column_count,
                           column_count, 0);
    }
}

void HexGrid::draw_shift_jis_text(const Layout& layout, ByteSpan bytes, std::size_t end_offset) {
    for (const auto& [offset, text] :
         shift_jis_decoder_.decode_range(bytes, top_row_ * layout.column_count, end_offset)) {
        if (layout.is_column_visible(offset)) {
            // A full-width character also covers the cell of its trail byte.
            const ImRect cell = layout.get_cell_rect(offset, layout.characters_left, layout.character_width);
            draw_text_at({cell.Min.x, cell.GetCenter().y}, text.empty() ? "." : text,
                         text.empty() ? colour::hovered : colour::text, {0, 0.5F});
        }
    }
}

void HexGrid::draw_byte(const Layout& layout, const Content& content, std::size_t offset) const {
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    const ImRect digits_rect = layout.get_cell_rect(offset, layout.digits_left, layout.cell_width);
    const ImRect character_rect =
        layout.get_cell_rect(offset, layout.characters_left, layout.character_width);
    if (std::cmp_equal(offset % layout.column_count, left_column_)) {
        draw_text_at({layout.area.Min.x, digits_rect.GetCenter().y},
                     fmt::format("{:08X}", offset - left_column_), colour::dim, {0, 0.5F});
    }
    if (const layout::Field* field = find_field_at(content.fields, offset)) {
        const float inset = offset == field->offset ? scale_px(2) : 0;
        const ImU32 alpha = field->confidence == layout::Confidence::unread ? 26 : 64;
        draw_list.AddRectFilled(digits_rect.Min + ImVec2(inset, 0), digits_rect.Max,
                                colour::replace_alpha(get_field_colour(content.fields, *field), alpha));
    }
    if (offset >= get_selection_start() && offset < get_selection_start() + get_selection_size()) {
        draw_list.AddRectFilled(digits_rect.Min, digits_rect.Max, colour::selected);
        draw_list.AddRectFilled(character_rect.Min, character_rect.Max, colour::selected);
    }
    const bool at_caret = offset == caret_;
    if (at_caret) {
        draw_list.AddRect(digits_rect.Min, digits_rect.Max,
                          has_keyboard_focus_ ? colour::text : colour::accent);
    }
    const std::uint8_t value = content.bytes[offset];
    const bool edited = offset >= content.original.size() || value != content.original[offset];
    const ImU32 text_colour = edited ? colour::highlight : value == 0 ? colour::dim : colour::text;
    draw_text_at(digits_rect.GetCenter(),
                 at_caret && high_digit_ ? fmt::format("{:X}_", *high_digit_) : fmt::format("{:02X}", value),
                 text_colour, {0.5F, 0.5F});
    if (content.is_shift_jis) {
        return;
    }
    const bool printable = value >= ' ' && value <= '~';
    draw_text_at(character_rect.GetCenter(), std::string(1, printable ? value : '.'),
                 printable || edited ? text_colour : colour::hovered, {0.5F, 0.5F});
}

} // namespace ac3::view::ui
