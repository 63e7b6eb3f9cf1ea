#pragma once

#include "ui/theme.hpp"

#include <optional>

namespace ac3::view::ui {

/// Draws a heading tape along the top of `image_rect`. A `sun_heading` outside the visible range is clamped
/// to the nearer end.
void draw_compass(const ImRect& image_rect, double heading, std::optional<double> sun_heading);

} // namespace ac3::view::ui
