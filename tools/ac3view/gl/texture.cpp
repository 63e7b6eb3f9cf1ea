#include "gl/texture.hpp"

#include <ac3/core/error.hpp>

#include <glad/gl.h>

#include <utility>

namespace ac3::view::gl {
namespace {

/// `pixels` may be null. OpenGL 3.3 requires GL_RGBA8, unlike GL_RGB8, to be renderable.
GLuint make_texture(int width, int height, const void* pixels, GLint min_filter, GLint mag_filter,
                    GLint wrap_mode) {
    if (const int max_side = get_max_texture_side(); width > max_side || height > max_side) {
        throw LimitError("image size {}x{} exceeds the graphics driver's limit of {} pixels on each side",
                         width, height, max_side);
    }
    GLuint id = 0;
    glGenTextures(1, &id);
    glBindTexture(GL_TEXTURE_2D, id);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, min_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, mag_filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wrap_mode);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return id;
}

} // namespace

int get_max_texture_side() {
    GLint side = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side);
    return side;
}

Texture::Texture(const io::Image& image, Filter filter)
    : id_(make_texture(image.width, image.height, image.pixels.data(), GL_LINEAR,
                       filter == Filter::nearest ? GL_NEAREST : GL_LINEAR,
                       filter == Filter::linear_repeat ? GL_REPEAT : GL_CLAMP_TO_EDGE)),
      width_(image.width), height_(image.height) {}

Texture::Texture(int width, int height)
    : id_(make_texture(width, height, nullptr, GL_NEAREST, GL_NEAREST, GL_CLAMP_TO_EDGE)), width_(width),
      height_(height) {}

Texture::Texture(Texture&& other) noexcept {
    *this = std::move(other);
}

Texture& Texture::operator=(Texture&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(width_, other.width_);
    std::swap(height_, other.height_);
    return *this;
}

Texture::~Texture() {
    if (id_ != 0) {
        glDeleteTextures(1, &id_);
    }
}

io::Image Texture::read_pixels() const {
    io::Image image(width_, height_);
    glBindTexture(GL_TEXTURE_2D, id_);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, image.pixels.data());
    return image;
}

} // namespace ac3::view::gl
