#pragma once

#include <ac3/jobs/fields.hpp>

namespace ac3::view {

/// Draws a bar or colour swatch of `row` for each mission, then a table of the missions grouped by value.
void draw_row_plot(const jobs::FieldComparison& comparison, const jobs::FieldRow& row);

} // namespace ac3::view
