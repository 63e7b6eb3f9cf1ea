#pragma once

#include <ac3/io/image.hpp>

namespace ac3::view::gl {

enum class Filter {
    /// Nearest-neighbour magnification and linear minification.
    nearest,
    linear,
    /// Linear filtering with horizontal GL_REPEAT.
    linear_repeat,
};

/// The driver's limit on a texture's width and height.
[[nodiscard]] int get_max_texture_side();

/// An OpenGL texture with row 0 at the top. Requires a current OpenGL context. The constructors throw
/// LimitError past get_max_texture_side().
class Texture {
public:
    Texture() = default;
    Texture(const io::Image& image, Filter filter);
    /// Creates an uninitialised render target.
    Texture(int width, int height);
    Texture(Texture&& other) noexcept;
    Texture& operator=(Texture&& other) noexcept;
    ~Texture();

    [[nodiscard]] unsigned get_id() const { return id_; }
    [[nodiscard]] int get_width() const { return width_; }
    [[nodiscard]] int get_height() const { return height_; }
    [[nodiscard]] io::Image read_pixels() const;

private:
    unsigned id_ = 0;
    int width_ = 0;
    int height_ = 0;
};

} // namespace ac3::view::gl
