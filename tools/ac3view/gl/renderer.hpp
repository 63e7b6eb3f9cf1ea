#pragma once

#include "gl/scene_renderer.hpp"
#include <ac3/render/draw_list.hpp>

namespace ac3::view::gl {

/// The arguments of render::apply_smooth_feedback().
struct Feedback {
    const Texture* previous_frame = nullptr;
    int level = 0;
};

/// The OpenGL back end of the draw list.
class Renderer {
public:
    Renderer();
    Renderer(const Renderer&) = delete;
    ~Renderer();

    /// `target` must be `list.width` × `list.height` pixels. Throws Error if the driver cannot render to it.
    void draw(const render::DrawList& list, const Texture& target, Feedback feedback = {});

private:
    void use_program(const render::DrawList& list, bool is_textured, bool is_depth_tested, bool is_mask);
    void upload_vertices(std::span<const render::ScreenVertex> vertices) const;
    void draw_feedback(const render::DrawList& list, Feedback feedback);
    void bind_target(const render::DrawList& list, const Texture& target);
    void draw_batch(const render::DrawList& list, const render::Batch& batch, bool has_depth_buffer);

    ProgramVariants programs_;
    unsigned vertex_array_ = 0;
    unsigned vertex_buffer_ = 0;
    unsigned framebuffer_ = 0;
    MaterialBinder material_binder_;
    SceneRenderer scene_renderer_;
};

} // namespace ac3::view::gl
