#include "inspect/record_table.hpp"

#include "core/text.hpp"
#include "layout/assignment.hpp"
#include "ui/hex_grid.hpp"

#include <ranges>

namespace ac3::view {
namespace {

/// The first column is the element index.
constexpr std::size_t column_group_size = IMGUI_TABLE_MAX_COLUMNS - 1;
constexpr std::size_t max_cell_element_count = 32;

void collect_record_arrays(const layout::Field& field, std::vector<layout::Field>& arrays) {
    if (field.type != layout::FieldType::structure) {
        return;
    }
    if (!field.is_array()) {
        for (const layout::Field& member : field.get_members()) {
            collect_record_arrays(field.resolve_member(member), arrays);
        }
    } else if (field.size() > 0) {
        arrays.push_back(field);
    }
}

/// The flat fields of element 0, named relative to it.
std::vector<layout::Field> get_columns(const layout::Field& array) {
    const layout::Field element = array.get_element(0);
    std::vector<layout::Field> columns = layout::Layout({element}).get_flat_fields();
    for (layout::Field& column : columns) {
        column.name.erase(0, element.name.size() + 1);
    }
    return columns;
}

layout::Field get_cell(const layout::Field& array, layout::Field column, std::size_t row) {
    column.offset += row * array.get_element_size();
    return column;
}

bool is_cell_readable(const layout::Field& cell, ByteSpan bytes) {
    return cell.type != layout::FieldType::payload && cell.count <= max_cell_element_count &&
           cell.fits_in(bytes);
}

/// Returns -1 if no column is at `x`. ImGui::TableGetHoveredColumn() reports none during a click.
int find_column_at(float x) {
    const ImGuiTable& table = *ImGui::GetCurrentTable();
    for (int index = 0; index < table.ColumnsCount; ++index) {
        if (const ImRect& rect = table.Columns[index].ClipRect; x >= rect.Min.x && x < rect.Max.x) {
            return index;
        }
    }
    return -1;
}

void set_up_record_columns(const layout::Field& array, std::span<const layout::Field> columns,
                           ByteSpan bytes) {
    constexpr std::size_t measured_row_count = 32;
    ImGui::TableSetupScrollFreeze(1, 1);
    ImGui::TableSetupColumn("Index", ImGuiTableColumnFlags_WidthFixed, ui::scale_px(54));
    for (const layout::Field& column : columns) {
        float width = ui::measure_text(column.name).x + ui::scale_px(16);
        for (std::size_t row = 0;
             row < std::min(array.count, measured_row_count) && ImGui::GetCurrentTable()->IsInitializing;
             ++row) {
            width =
                std::max(width, ui::measure_text(format_short_value(get_cell(array, column, row), bytes)).x);
        }
        ImGui::TableSetupColumn(column.name.c_str(), ImGuiTableColumnFlags_WidthFixed, width);
    }
    ImGui::TableNextRow(ImGuiTableRowFlags_Headers);
    ImGui::TableNextColumn();
    ImGui::TableHeader("Index");
    for (const layout::Field& column : columns) {
        ImGui::TableNextColumn();
        ImGui::PushID(ImGui::TableGetColumnIndex());
        ImGui::TableHeader(column.name.c_str());
        ImGui::PopID();
        if (ui::is_tooltip_due()) {
            ui::show_tooltip(ui::describe_field(column));
        }
    }
}

} // namespace

std::string format_short_value(const layout::Field& field, ByteSpan bytes) {
    return is_cell_readable(field, bytes) ? layout::format_field_value(field, bytes)
                                          : format_byte_size(field.size());
}

std::vector<layout::Field> find_record_arrays(const layout::Layout& layout) {
    std::vector<layout::Field> arrays;
    for (const layout::Field& field : layout.get_fields()) {
        collect_record_arrays(field, arrays);
    }
    return arrays;
}

void RecordTable::draw_controls(std::span<const layout::Field> arrays) {
    if (arrays.empty()) {
        ImGui::NewLine();
        return;
    }
    const auto format_array = [&](std::size_t index) {
        return fmt::format("{}[{}]", arrays[index].name, arrays[index].count);
    };
    array_index_ = array_index_ < arrays.size() ? array_index_ : 0;
    ImGui::SetNextItemWidth(ui::scale_px(200));
    if (ImGui::BeginCombo("##array", format_array(array_index_).c_str(), ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < arrays.size(); ++i) {
            array_index_ = ImGui::Selectable(format_array(i).c_str(), i == array_index_) ? i : array_index_;
        }
        ImGui::EndCombo();
    }
    const std::size_t column_count = get_columns(arrays[array_index_]).size();
    column_group_index_ = column_group_index_ * column_group_size < column_count ? column_group_index_ : 0;
    if (column_count > column_group_size) {
        ImGui::SameLine();
        const std::size_t first = column_group_index_ * column_group_size;
        const std::size_t end = std::min(first + column_group_size, column_count);
        if (ui::draw_button(
                fmt::format("Columns {} to {} of {}###columns", first + 1, end, column_count).c_str(),
                "Show the next columns")) {
            column_group_index_ = end < column_count ? column_group_index_ + 1 : 0;
        }
    }
}

void RecordTable::sort_rows(const layout::Field& array, std::span<const layout::Field> columns,
                            const SharedBytes& bytes) {
    ImGuiTableSortSpecs& specs = *ImGui::TableGetSortSpecs();
    const std::tuple key{ImGui::GetCurrentTable()->ID, array.offset, array.count};
    const bool has_new_key = std::exchange(sorted_key_, key) != key;
    if (!std::exchange(specs.SpecsDirty, false) && !has_new_key && sorted_bytes_.data() == bytes.data()) {
        return;
    }
    sorted_bytes_ = bytes;
    row_order_ = std::views::iota(0UZ, array.count) | std::ranges::to<std::vector>();
    if (specs.SpecsCount == 0) {
        return;
    }
    std::vector<std::vector<std::int64_t>> values;
    for (const std::size_t row : row_order_) {
        if (specs.Specs->ColumnIndex == 0) {
            values.push_back({static_cast<std::int64_t>(row)});
        } else {
            const layout::Field cell = get_cell(array, columns[specs.Specs->ColumnIndex - 1], row);
            values.push_back(is_cell_readable(cell, bytes) ? layout::read_numbers(cell, bytes)
                                                           : std::vector<std::int64_t>());
        }
    }
    const bool is_ascending = specs.Specs->SortDirection == ImGuiSortDirection_Ascending;
    std::ranges::stable_sort(row_order_, [&](std::size_t a, std::size_t b) {
        return is_ascending ? values[a] < values[b] : values[b] < values[a];
    });
}

std::optional<ByteRange> RecordTable::draw(std::span<const layout::Field> arrays, const SharedBytes& bytes,
                                           std::size_t selection_start) {
    if (array_index_ >= arrays.size()) {
        ui::draw_placeholder("The layout of this node has no array of structs. Declare one in a header, or "
                             "select bytes and name them with a struct type.");
        return std::nullopt;
    }
    const layout::Field& array = arrays[array_index_];
    const auto columns = get_columns(array) | std::views::drop(column_group_index_ * column_group_size) |
                         std::views::take(column_group_size) | std::ranges::to<std::vector>();
    constexpr ImGuiTableFlags flags =
        ImGuiTableFlags_ScrollX | ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Sortable |
        ImGuiTableFlags_Resizable | ImGuiTableFlags_PadOuterX | ImGuiTableFlags_NoSavedSettings;
    const std::string id = fmt::format("{} {} {}", array.name, column_group_index_, columns.size());
    if (!ImGui::BeginTable(id.c_str(), static_cast<int>(columns.size()) + 1, flags)) {
        return std::nullopt;
    }
    set_up_record_columns(array, columns, bytes);
    sort_rows(array, columns, bytes);
    std::optional<ByteRange> clicked;
    ui::draw_visible_rows(row_order_.size(), [&](std::size_t position) {
        const std::size_t row = row_order_[position];
        const ByteRange range{array.offset + row * array.get_element_size(), array.get_element_size()};
        ImGui::TableNextColumn();
        if (ui::draw_selectable_row(row, selection_start >= range.offset &&
                                             selection_start < range.offset + range.size)) {
            const int column = find_column_at(ImGui::GetIO().MousePos.x) - 1;
            const bool is_field = column >= 0 && std::cmp_less(column, columns.size());
            clicked = is_field
                          ? ByteRange{get_cell(array, columns[column], row).offset, columns[column].size()}
                          : range;
        }
        ui::draw_right_aligned_text(std::to_string(row), ui::colour::dim);
        for (const layout::Field& column : columns) {
            if (ImGui::TableNextColumn()) {
                ui::draw_right_aligned_text(
                    format_short_value(get_cell(array, column, row), bytes),
                    column.confidence == layout::Confidence::unread ? ui::colour::dim : ui::colour::text);
            }
        }
    });
    ImGui::EndTable();
    return clicked;
}

} // namespace ac3::view
