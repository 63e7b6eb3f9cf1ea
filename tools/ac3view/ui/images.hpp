#pragma once

#include "gl/sky_canvas.hpp"
#include "ui/controls.hpp"

#include <optional>

namespace ac3::view::ui {

[[nodiscard]] ImU32 to_imgui_colour(io::Rgba colour);
[[nodiscard]] ImVec2 get_texture_size(const gl::Texture& texture);
/// Returns the largest rectangle with the aspect ratio of `size` that is centred in `area`. Upscales only by
/// integer factors.
[[nodiscard]] ImRect fit_rect(ImVec2 size, const ImRect& area);

void draw_texture(const gl::Texture& texture, const ImRect& rect, float rounding = 0);
/// Draws the background for transparent texels.
void draw_checkerboard(const ImRect& rect);
/// Draws a square of `colour` as an inline item.
void draw_swatch(io::Rgba colour);
/// Renders `sky` scaled to fit `area`, and returns its screen rectangle.
ImRect draw_sky_view(gl::SkyCanvas& canvas, gl::Renderer& renderer, const sky::SkyPtr& sky, sky::View view,
                     const ImRect& area);

struct Texel {
    int x = 0;
    int y = 0;
};

/// An image view with mouse-wheel zoom and drag panning.
class ZoomView {
public:
    /// Fills the available region as one ImGui item. Returns the texel under the pointer.
    std::optional<Texel> draw(const gl::Texture& texture);
    /// Draws the zoom and fit buttons.
    void draw_buttons();
    void reset_to_fit() { fitted_ = true; }

    /// Outlines the rectangle `texels` of the texture from the last draw() call.
    void draw_outline(const ImRect& texels, ImU32 outline_colour, float thickness = 1) const;

private:
    void zoom_about_point(ImVec2 point, float steps);

    bool fitted_ = true;
    float zoom_ = 1;
    /// Top-left corner of the image relative to `area_.Min`.
    ImVec2 offset_;
    ImRect area_;
};

} // namespace ac3::view::ui
