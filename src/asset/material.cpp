#include <ac3/asset/material.hpp>

#include <ac3/core/error.hpp>

#include <algorithm>
#include <cmath>

namespace ac3::asset {

Texture::Texture(io::Image image, WrapMode wrap_mode, AlphaMode alpha_mode)
    : image_(std::move(image)), wrap_mode_(wrap_mode), alpha_mode_(alpha_mode) {
    if (image_.pixels.empty()) {
        throw UsageError("a texture must be at least 1x1, not {}x{}", get_width(), get_height());
    }
}

const io::Image& Texture::get_premultiplied_image() const {
    if (alpha_mode_ != AlphaMode::premultiplied) {
        throw UsageError("cannot draw a texture with straight alpha; call premultiply_alpha() on its image");
    }
    return image_;
}

void unpremultiply_alpha(io::Image& image) {
    for (io::Rgba& pixel : image.pixels) {
        if (pixel.a != 0 && pixel.a != 255) {
            for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b}) {
                *channel = static_cast<std::uint8_t>(
                    std::floor(std::min(*channel * (255.0 / pixel.a), 255.0) + 0.5));
            }
        }
    }
}

void premultiply_alpha(io::Image& image) {
    for (io::Rgba& pixel : image.pixels) {
        if (pixel.a == 255) {
            continue;
        }
        const auto multiply_channel = [&](int channel) {
            return static_cast<std::uint8_t>((channel * pixel.a + 127) / 255);
        };
        pixel = {multiply_channel(pixel.r), multiply_channel(pixel.g), multiply_channel(pixel.b), pixel.a};
    }
}

} // namespace ac3::asset
