#pragma once

#include "sky/gradient.hpp"

namespace ac3::sky {

/// Draws the sun or moon and its flare. Nothing is drawn while it is off screen.
class SunRenderer {
public:
    explicit SunRenderer(const FrameContext& context);

    [[nodiscard]] GradientGlare get_gradient_glare() const;
    void draw_disc_and_rays(Painter& painter) const;
    /// Ignores SkyboxFile::sun_visible.
    void draw_disc(Painter& painter, const SkyTexture& texture, Colour tint) const;
    /// Draws the flare ghosts and the full-screen glare. For a single frustum only.
    void draw_flare(Painter& painter) const;

private:
    [[nodiscard]] bool is_flare_visible() const;
    /// 4096 with the sun at the screen centre, decreasing with distance; 0 if the flare is not visible.
    [[nodiscard]] double get_glare() const;
    /// Maps get_glare() from 2048..4096 to 0..`maximum`.
    [[nodiscard]] double get_glare_level(int maximum) const;
    [[nodiscard]] double compute_ghost_intensity() const;

    const FrameContext* context_;
    ProjectedPoint centre_;
    bool is_on_screen_;
    /// The Manhattan distance from the screen centre, in game pixels.
    double centre_distance_;
};

} // namespace ac3::sky
