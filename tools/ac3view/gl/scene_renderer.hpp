#pragma once

#include "gl/pipeline.hpp"

#include <ac3/render/draw_list.hpp>

namespace ac3::view::gl {

/// Draws scene passes with instancing. A scene's meshes are uploaded once; a frame uploads only the
/// transforms of its visible instances.
class SceneRenderer {
public:
    SceneRenderer();
    SceneRenderer(const SceneRenderer&) = delete;
    ~SceneRenderer();

    /// Attaches a cleared depth buffer to the bound framebuffer if `list` has a scene pass, otherwise none.
    void begin_frame(const render::DrawList& list);
    /// Changes the bound program, vertex array and array buffer.
    void draw_pass(const render::ScenePass& pass, Size size, MaterialBinder& material_binder);

private:
    class UploadedScene;

    /// Binds the program for `material` and sets its uniforms and the fixed-function state.
    void apply_material(const render::ScenePass& pass, Size size, const asset::Material& material,
                        MaterialBinder& material_binder);

    ProgramVariants programs_;
    unsigned instance_buffer_ = 0;
    unsigned depth_buffer_ = 0;
    Size depth_buffer_size_;
    render::WeakCache<render::PreparedScene, UploadedScene> scenes_;
};

} // namespace ac3::view::gl
