#pragma once

#include "gl/texture.hpp"
#include "ui/theme.hpp"

/// Large opaque rectangles. They bypass ImGui's shader, which samples a texture and blends at every pixel,
/// and so is three times slower than a blit on a software driver.
namespace ac3::view::ui {

/// Fills the scissor rectangle of the bound framebuffer immediately.
void clear_framebuffer(ImU32 fill_colour);

/// These two append to the current window's draw list, and ignore alpha.
void fill_opaque_rect(const ImRect& rect, ImU32 fill_colour);
/// `texture` must exist until the frame is presented.
void draw_opaque_texture(const gl::Texture& texture, const ImRect& rect);

} // namespace ac3::view::ui
