#pragma once

#include "ui/hex_grid.hpp"

namespace ac3::view {

/// Shows the bytes at the hex grid's selection as each type, and lists the node's fields.
class ByteInspector {
public:
    /// `fields` are flat and sorted by offset. Clicking one selects it in `grid`.
    void draw(ByteSpan bytes, std::span<const layout::Field> fields, ui::HexGrid& grid);

private:
    std::size_t previous_field_offset_ = 0;
};

} // namespace ac3::view
