#pragma once

#include <ac3/io/image.hpp>

#include <memory>

namespace ac3::asset {

/// Horizontal wrap mode. The vertical coordinate is always clamped.
enum class WrapMode { clamp, repeat };
/// A texture with straight alpha can be exported, but not drawn.
enum class AlphaMode { premultiplied, straight };

/// An immutable texture of at least 1 × 1 texels. A premultiplied texel with alpha 0 and a colour is
/// additive.
class Texture {
public:
    /// Maximum width and height, chosen to be within the limit of any graphics card.
    static constexpr int max_side = 8192;

    /// Throws UsageError if `image` is empty.
    explicit Texture(io::Image image, WrapMode wrap_mode = WrapMode::clamp,
                     AlphaMode alpha_mode = AlphaMode::premultiplied);

    [[nodiscard]] int get_width() const { return image_.width; }
    [[nodiscard]] int get_height() const { return image_.height; }
    [[nodiscard]] WrapMode get_wrap_mode() const { return wrap_mode_; }
    [[nodiscard]] AlphaMode get_alpha_mode() const { return alpha_mode_; }
    /// The texels, in the texture's alpha mode.
    [[nodiscard]] const io::Image& get_image() const { return image_; }
    /// Throws UsageError unless the alpha mode is AlphaMode::premultiplied.
    [[nodiscard]] const io::Image& get_premultiplied_image() const;

private:
    io::Image image_;
    WrapMode wrap_mode_;
    AlphaMode alpha_mode_;
};

using TexturePtr = std::shared_ptr<const Texture>;

void premultiply_alpha(io::Image& image);
/// The inverse of premultiply_alpha(). A pixel with alpha 0 keeps its colour.
void unpremultiply_alpha(io::Image& image);

enum class BlendMode { opaque, add, subtract };

struct Material {
    /// Null for untextured polygons.
    TexturePtr texture;
    BlendMode blend = BlendMode::opaque;
    /// Whether a back end with fewer than 8 bits per channel dithers the polygon.
    bool dithered = true;
    /// In a Scene, disables back-face culling.
    bool double_sided = false;
    /// In a Scene, multiplies the vertex colours by the lights. Needs Primitive::normals.
    bool lit = false;
    /// In a Scene, whether fog applies.
    bool fogged = true;
    /// In a Scene, whether fog also moves the vertex colours towards neutral.
    bool depth_cued = false;
    /// In a Scene, whether the surface shows the sun's reflection.
    bool reflective = false;
    std::string name;

    bool operator==(const Material&) const = default;
};

} // namespace ac3::asset
