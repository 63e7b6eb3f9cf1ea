#include "ui/opaque_drawing.hpp"

#include <glad/gl.h>

#include <deque>
#include <functional>
#include <utility>

namespace ac3::view::ui {
namespace {

/// Returns `rect` in OpenGL's window coordinates, whose Y axis points up.
ImRect flip_vertically(const ImRect& rect) {
    const float height = ImGui::GetIO().DisplaySize.y;
    return {rect.Min.x, height - rect.Max.y, rect.Max.x, height - rect.Min.y};
}

/// Calls `command` when the draw list is rasterised, with the scissor rectangle set to the visible part of
/// `rect`.
void append_gl_command(const ImRect& rect, std::function<void()> command) {
    // The draw list stores only a pointer, so the commands are kept until the next layout pass.
    static std::deque<std::function<void()>> commands;
    static int pass_number = 0;
    if (std::exchange(pass_number, ImGui::GetFrameCount()) != ImGui::GetFrameCount()) {
        commands.clear();
    }
    const auto run_command = [](const ImDrawList*, const ImDrawCmd* draw_command) {
        const ImRect scissor = flip_vertically(draw_command->ClipRect);
        glScissor(static_cast<GLint>(scissor.Min.x), static_cast<GLint>(scissor.Min.y),
                  static_cast<GLsizei>(scissor.GetWidth()), static_cast<GLsizei>(scissor.GetHeight()));
        (*static_cast<const std::function<void()>*>(draw_command->UserCallbackData))();
    };
    ImDrawList& draw_list = *ImGui::GetWindowDrawList();
    draw_list.PushClipRect(rect.Min, rect.Max, true);
    draw_list.AddCallback(run_command, &commands.emplace_back(std::move(command)));
    draw_list.PopClipRect();
}

} // namespace

void clear_framebuffer(ImU32 fill_colour) {
    const ImVec4 channels = ImGui::ColorConvertU32ToFloat4(fill_colour);
    glClearColor(channels.x, channels.y, channels.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void fill_opaque_rect(const ImRect& rect, ImU32 fill_colour) {
    append_gl_command(rect, [fill_colour] { clear_framebuffer(fill_colour); });
}

void draw_opaque_texture(const gl::Texture& texture, const ImRect& rect) {
    append_gl_command(rect, [id = texture.get_id(), width = texture.get_width(),
                             height = texture.get_height(), target = flip_vertically(rect)] {
        GLuint framebuffer = 0;
        glGenFramebuffers(1, &framebuffer);
        glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
        glFramebufferTexture2D(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, id, 0);
        // Row 0 of the texture is its top.
        glBlitFramebuffer(0, 0, width, height, static_cast<GLint>(target.Min.x),
                          static_cast<GLint>(target.Max.y), static_cast<GLint>(target.Max.x),
                          static_cast<GLint>(target.Min.y), GL_COLOR_BUFFER_BIT,
                          target.GetWidth() < static_cast<float>(width) ? GL_LINEAR : GL_NEAREST);
        glDeleteFramebuffers(1, &framebuffer);
    });
}

} // namespace ac3::view::ui
