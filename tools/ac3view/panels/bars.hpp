#pragma once

#include "model/session.hpp"

namespace ac3::view {

/// Draws the menus and the page tabs. Returns the bar's height in pixels.
float draw_menu_bar(Session& session);
/// Draws the status text, the diagnostic count and the task progress. Fills the current region.
void draw_status_bar(Session& session);

} // namespace ac3::view
