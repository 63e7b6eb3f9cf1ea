#pragma once

#include "core/typed_value.hpp"
#include "gl/sky_canvas.hpp"
#include "model/session.hpp"
#include "ui/controls.hpp"

namespace ac3::view {

/// Draws `name`, and moves the cursor to the column of the controls.
void draw_row_label(const char* name, std::string_view tooltip_text);
/// Draws `name` and a slider on one line. Returns whether `value` changed.
bool draw_labelled_slider(const char* name, double& value, double minimum, double maximum, const char* format,
                          Quantity quantity = Quantity::plain, std::string_view tooltip_text = {});
/// Draws nothing unless the current mission's script has several variants.
void draw_variant_selector(Session& session);
/// Draws the camera's view of the current mission at the top of a details pane.
void draw_sky_preview(Session& session, gl::Renderer& renderer, gl::SkyCanvas& canvas);
/// Whether the left button was released on the last item without having been dragged.
[[nodiscard]] bool is_item_clicked_without_drag();

} // namespace ac3::view
