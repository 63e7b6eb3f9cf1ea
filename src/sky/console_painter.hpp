#pragma once

#include "render/canvas.hpp"
#include "render/console_pass.hpp"
#include "sky/painter.hpp"

namespace ac3::sky {

/// Appends a render::ConsolePass to a draw list for each stage.
class ConsolePainter final : public Painter {
public:
    /// `textures` must own each texture that is drawn, unless that has static storage.
    ConsolePainter(const Projector& projector, std::shared_ptr<const SkyTextures> textures,
                   render::DrawList& list);

    void begin_stage(render::Stage stage) override;
    void draw_quad(const QuadState& state, const SkyQuad& quad) override;
    void draw_line(std::string_view name, const SkyVertex& from, const SkyVertex& to) override;
    void draw_dot(std::string_view name, const SkyVertex& vertex) override;

private:
    using Primitive = render::ConsolePass::Primitive;

    [[nodiscard]] psx::GpuVertex to_gpu_vertex(const SkyVertex& vertex) const;
    /// Adds a copy of `primitive` for each triangle of `quad` that remains after clipping.
    void add_clipped_triangles(Primitive primitive, const SkyQuad& quad);

    bool is_exact_;
    render::Projection projection_;
    std::shared_ptr<const SkyTextures> textures_;
    render::DrawList* list_;
    render::ConsolePass* pass_ = nullptr;
    psx::MaskMode mask_mode_;
    render::DrawList clipped_triangles_;
    render::Canvas clipping_canvas_;
};

} // namespace ac3::sky
