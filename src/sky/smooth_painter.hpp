#pragma once

#include "sky/painter.hpp"

#include <ac3/render/quad_list.hpp>

namespace ac3::sky {

/// Converts primitives to quads with filtered textures, at ProjectedPoint::position.
class SmoothPainter final : public Painter {
public:
    /// render::Stage::mask gets the water and the textured quads from `first_masking_stage` on. Unset skips
    /// it.
    SmoothPainter(const Projector& projector, SpriteSize sprite_size,
                  std::optional<render::Stage> first_masking_stage = {})
        : projector_(&projector), sprite_size_(sprite_size), first_masking_stage_(first_masking_stage) {}

    void begin_stage(render::Stage stage) override { stage_ = stage; }
    void draw_quad(const QuadState& state, const SkyQuad& quad) override;
    void draw_line(std::string_view name, const SkyVertex& from, const SkyVertex& to) override;
    void draw_dot(std::string_view name, const SkyVertex& vertex) override;

    /// The quads of the current stage.
    [[nodiscard]] render::QuadList& get_geometry() { return get_stage_geometry(stage_); }
    /// Clips and appends the quads of every stage. For a single frustum only.
    void append_to_list(render::DrawList& list) const;

private:
    [[nodiscard]] render::QuadList& get_stage_geometry(render::Stage stage) {
        return stages_.at(std::to_underlying(stage));
    }
    void add_to_mask(const QuadState& state, const SkyQuad& quad, render::Quad converted_quad);

    const Projector* projector_;
    SpriteSize sprite_size_;
    std::optional<render::Stage> first_masking_stage_;
    render::Stage stage_ = render::Stage::background;
    std::array<render::QuadList, std::to_underlying(render::Stage::overlay) + 1> stages_;
};

} // namespace ac3::sky
