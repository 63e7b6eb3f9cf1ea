#include "gl/renderer.hpp"

#include "render/projection.hpp"

#include <ac3/core/error.hpp>

#include <glad/gl.h>

namespace ac3::view::gl {
namespace {

// Row 0 of the render target is the top of the image, as in every other texture.
constexpr const char* vertex_shader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 vertex_uv;
layout(location = 2) in vec3 vertex_colour;
uniform vec2 size;
out vec2 uv;
noperspective out vec3 colour;
void main() {
    uv = vertex_uv;
    colour = vertex_colour;
    gl_Position = vec4(position.xy / size * 2.0 - 1.0, 0.0, 1.0) * position.z;
})";

// The depth has the encoding of SceneRenderer.
constexpr const char* fragment_shader = R"(
in vec2 uv;
noperspective in vec3 colour;
uniform sampler2D source_texture;
uniform float near_depth;
uniform float mask_gain;
out vec4 result;
void main() {
#if TEXTURED
    vec4 texel = texture(source_texture, uv);
    result = vec4(min(texel.rgb * colour / 128.0, 1.0), texel.a);
#else
    result = vec4(colour / 255.0, 0.0);
#endif
    result.a = mask_gain > 0.0 ? mask_gain * max(result.r, max(result.g, result.b)) : result.a;
#if DEPTH_TESTED
    gl_FragDepth = near_depth * gl_FragCoord.w;
#endif
})";

void clear_channels(GLboolean clears_colour, float alpha) {
    glColorMask(clears_colour, clears_colour, clears_colour, GL_TRUE);
    glClearColor(0, 0, 0, alpha);
    glClear(GL_COLOR_BUFFER_BIT);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

} // namespace

Renderer::Renderer() : programs_(vertex_shader, fragment_shader) {
    glGenFramebuffers(1, &framebuffer_);
    glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &vertex_buffer_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    set_vertex_attribute(0, 3, sizeof(render::ScreenVertex), offsetof(render::ScreenVertex, x));
    set_vertex_attribute(1, 2, sizeof(render::ScreenVertex), offsetof(render::ScreenVertex, u));
    set_vertex_attribute(2, 3, sizeof(render::ScreenVertex), offsetof(render::ScreenVertex, r));
}

Renderer::~Renderer() {
    glDeleteBuffers(1, &vertex_buffer_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteFramebuffers(1, &framebuffer_);
}

void Renderer::bind_target(const render::DrawList& list, const Texture& target) {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.get_id(), 0);
    scene_renderer_.begin_frame(list);
    if (const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER); status != GL_FRAMEBUFFER_COMPLETE) {
        glBindFramebuffer(GL_FRAMEBUFFER, 0);
        throw Error(
            "the graphics driver cannot render to an image of {}x{} pixels: framebuffer status 0x{:04X}",
            list.width, list.height, status);
    }
    glViewport(0, 0, list.width, list.height);
    glDisable(GL_DITHER);
}

void Renderer::use_program(const render::DrawList& list, bool is_textured, bool is_depth_tested,
                           bool is_mask) {
    const GLuint program = programs_.use_program(is_textured, is_depth_tested);
    glUniform2f(glGetUniformLocation(program, "size"), list.width, list.height);
    glUniform1f(glGetUniformLocation(program, "near_depth"), render::near_plane_depth);
    glUniform1f(glGetUniformLocation(program, "mask_gain"), is_mask ? render::reflection_mask_gain : 0);
}

void Renderer::draw_batch(const render::DrawList& list, const render::Batch& batch, bool has_depth_buffer) {
    const bool is_depth_tested = has_depth_buffer && batch.stage == render::Stage::scene;
    const bool is_mask = batch.stage == render::Stage::mask;
    use_program(list, batch.material.texture != nullptr, is_depth_tested, is_mask);
    material_binder_.bind_material(batch.material);
    if (is_mask) {
        glBlendFuncSeparate(GL_ZERO, GL_ONE, GL_ONE, GL_ONE);
        glBlendEquationSeparate(GL_FUNC_ADD, batch.material.blend == asset::BlendMode::subtract
                                                 ? GL_FUNC_REVERSE_SUBTRACT
                                                 : GL_FUNC_ADD);
    } else if (batch.stage == render::Stage::reflection) {
        glBlendFuncSeparate(GL_DST_ALPHA, GL_ONE, GL_ZERO, GL_ONE);
    }
    (is_mask ? glEnable : glDisable)(GL_SCISSOR_TEST);
    (is_depth_tested ? glEnable : glDisable)(GL_DEPTH_TEST);
    glDepthMask(GL_FALSE);
    glDrawArrays(GL_TRIANGLES, batch.first_vertex, batch.vertex_count);
}

void Renderer::upload_vertices(std::span<const render::ScreenVertex> vertices) const {
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    glBufferData(GL_ARRAY_BUFFER, vertices.size_bytes(), vertices.data(), GL_STREAM_DRAW);
}

void Renderer::draw_feedback(const render::DrawList& list, Feedback feedback) {
    const auto make_vertex = [&](float u, float v) {
        const auto level = static_cast<float>(feedback.level);
        return render::ScreenVertex{u * list.width, v * list.height, 1, u, v, level, level, level};
    };
    // One triangle that contains the whole frame.
    upload_vertices(std::array{make_vertex(0, 0), make_vertex(2, 0), make_vertex(0, 2)});
    draw_batch(list, {.material = {.blend = asset::BlendMode::subtract}, .vertex_count = 3}, false);
    if (feedback.previous_frame != nullptr) {
        use_program(list, true, false, false);
        glBindTexture(GL_TEXTURE_2D, feedback.previous_frame->get_id());
        glBlendEquation(GL_FUNC_ADD);
        glBlendFunc(GL_ONE, GL_ONE);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
}

void Renderer::draw(const render::DrawList& list, const Texture& target, Feedback feedback) {
    material_binder_.release_expired_textures();
    bind_target(list, target);
    // The target's alpha holds the reflection mask until the frame is complete.
    clear_channels(GL_TRUE, 0);
    upload_vertices(list.vertices);
    const render::PixelBounds bounds = list.compute_reflection_bounds();
    glScissor(bounds.left, bounds.top, bounds.right - bounds.left, bounds.bottom - bounds.top);
    bool has_depth_buffer = false;
    for (const render::Batch& batch : list.batches) {
        if (batch.scene_pass) {
            glDisable(GL_SCISSOR_TEST);
            scene_renderer_.draw_pass(*batch.scene_pass, {list.width, list.height}, material_binder_);
            glBindVertexArray(vertex_array_);
            has_depth_buffer = true;
        } else {
            draw_batch(list, batch, has_depth_buffer);
        }
    }
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_SCISSOR_TEST);
    if (feedback.level > 0) {
        draw_feedback(list, feedback);
    }
    glDepthMask(GL_TRUE);
    clear_channels(GL_FALSE, 1);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

} // namespace ac3::view::gl
