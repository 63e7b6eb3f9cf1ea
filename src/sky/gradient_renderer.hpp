#pragma once

#include "sky/gradient.hpp"

namespace ac3::sky {

/// Fills the screen with a gradient. With exact arithmetic it draws the game's polygons. With real
/// arithmetic, and wherever those polygons leave a gap, it draws one strip for each band.
class GradientRenderer {
public:
    /// Draws nothing in a mode that has no gradient.
    GradientRenderer(const FrameContext& context, GradientGlare glare);

    void draw_under_stars(Painter& painter) const { draw_quads(painter, false); }
    void draw_over_stars(Painter& painter) const { draw_quads(painter, true); }

private:
    struct BandQuad {
        QuadState state;
        SkyQuad quad;
        bool is_over_stars = false;
    };

    [[nodiscard]] std::vector<BandQuad> build_strips(const Gradient& gradient) const;
    void add_game_polygons(const Gradient& gradient);
    void draw_quads(Painter& painter, bool is_over_stars) const;

    const FrameContext* context_;
    std::vector<BandQuad> quads_;
};

} // namespace ac3::sky
