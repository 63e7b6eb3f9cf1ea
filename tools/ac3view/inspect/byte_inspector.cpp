#include "inspect/byte_inspector.hpp"

#include "core/text.hpp"
#include "inspect/record_table.hpp"
#include "ui/images.hpp"
#include <ac3/jobs/byte_interpretation.hpp>

namespace ac3::view {
namespace {

void draw_interpretations(ByteSpan bytes, std::size_t offset) {
    ui::draw_heading(fmt::format("At 0x{:X}", offset));
    const ui::ScopedFont font(ui::Font::caption);
    if (!ImGui::BeginTable("interpretations", 2, ImGuiTableFlags_SizingStretchSame)) {
        return;
    }
    for (const jobs::ByteInterpretation& interpretation : jobs::interpret_bytes(bytes.subspan(offset))) {
        ImGui::TableNextColumn();
        ui::draw_text(interpretation.type, ui::colour::dim);
        ImGui::SameLine();
        if (interpretation.colour) {
            ui::draw_swatch(*interpretation.colour);
        }
        ui::draw_right_aligned_text(interpretation.value);
    }
    ImGui::EndTable();
}

} // namespace

void ByteInspector::draw(ByteSpan bytes, std::span<const layout::Field> fields, ui::HexGrid& grid) {
    if (grid.get_selection_start() >= bytes.size()) {
        return;
    }
    draw_interpretations(bytes, grid.get_selection_start());
    if (fields.empty()) {
        ui::draw_paragraph("This node has no layout. Select bytes and press Ctrl+N to name them.");
        return;
    }
    ImGui::Separator();
    if (!ImGui::BeginTable("fields", 2,
                           ImGuiTableFlags_ScrollY | ImGuiTableFlags_PadOuterX |
                               ImGuiTableFlags_SizingStretchSame)) {
        return;
    }
    const layout::Field* current = ui::find_field_at(fields, grid.get_selection_start());
    const float height = ui::get_table_row_height();
    if (current != nullptr && !ImGui::IsWindowAppearing() &&
        std::exchange(previous_field_offset_, current->offset) != current->offset) {
        ui::scroll_into_view(static_cast<float>(current - fields.data()) * height, height);
    }
    const auto draw_row = [&](std::size_t index) {
        const layout::Field& field = fields[index];
        ImGui::TableNextColumn();
        if (ui::draw_selectable_row(index, &field == current)) {
            grid.select_range(field.offset, field.size());
        }
        if (ui::is_tooltip_due()) {
            ui::show_tooltip(ui::describe_field(field));
        }
        ui::draw_text(field.name, ui::get_field_colour(fields, field));
        ImGui::TableNextColumn();
        ui::draw_right_aligned_text(format_short_value(field, bytes));
    };
    ui::draw_visible_rows(fields.size(), draw_row, height);
    ImGui::EndTable();
}

} // namespace ac3::view
