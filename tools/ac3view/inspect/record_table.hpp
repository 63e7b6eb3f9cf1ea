#pragma once

#include "ui/controls.hpp"
#include <ac3/layout/layout.hpp>

namespace ac3::view {

/// Returns the value of a flat field, or its size if it is too long for a table cell.
[[nodiscard]] std::string format_short_value(const layout::Field& field, ByteSpan bytes);
/// Returns the arrays of structs in `layout`, including those in nested structs, with absolute offsets.
[[nodiscard]] std::vector<layout::Field> find_record_arrays(const layout::Layout& layout);

/// Shows an array of structs as a sortable table with one row for each element.
class RecordTable {
public:
    /// Continues the current toolbar line. `arrays` is the result of find_record_arrays().
    void draw_controls(std::span<const layout::Field> arrays);
    /// Fills the available region. Returns the bytes of the cell that was clicked.
    std::optional<ByteRange> draw(std::span<const layout::Field> arrays, const SharedBytes& bytes,
                                  std::size_t selection_start);

private:
    void sort_rows(const layout::Field& array, std::span<const layout::Field> columns,
                   const SharedBytes& bytes);

    std::size_t array_index_ = 0;
    /// Dear ImGui limits a table's column count, so a wider struct is shown one column group at a time.
    std::size_t column_group_index_ = 0;
    std::vector<std::size_t> row_order_;
    /// The inputs that `row_order_` was computed from.
    std::tuple<ImGuiID, std::size_t, std::size_t> sorted_key_;
    SharedBytes sorted_bytes_;
};

} // namespace ac3::view
