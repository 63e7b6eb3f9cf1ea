#pragma once

#include <ac3/layout/field.hpp>

#include <optional>

namespace ac3::view::ui {

/// Fills the available width with the control that suits `field`, which must fit in `file`. Returns the
/// field's new bytes in a frame in which the user changed its value.
[[nodiscard]] std::optional<Bytes> draw_field_input(const layout::Field& field, ByteSpan file);

} // namespace ac3::view::ui
