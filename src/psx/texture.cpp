#include <ac3/psx/texture.hpp>

#include <algorithm>

namespace ac3::psx {
namespace {

io::Rgba to_premultiplied(Colour15 texel) {
    io::Rgba colour = to_rgba(texel);
    colour.a = texel.has_stp() ? 0 : colour.a;
    return colour;
}

Colour15 to_colour15(io::Rgba colour) {
    const bool is_additive = colour.a == 0;
    const Colour15 word =
        Colour15::make_from_channels(colour.r >> 3, colour.g >> 3, colour.b >> 3, is_additive);
    if (is_additive) {
        return word.word == Colour15::stp_bit ? Colour15{} : word;
    }
    if (colour.a < 128) {
        return {};
    }
    return word.is_transparent() ? Colour15{Colour15::stp_bit} : word;
}

} // namespace

asset::TexturePtr make_texture(const Texels& texels, asset::WrapMode wrap_mode, StpMode stp_mode) {
    io::Image image(texels.width, texels.height);
    std::ranges::transform(texels.pixels, image.pixels.begin(), [=](Colour15 texel) {
        return stp_mode == StpMode::additive ? to_premultiplied(texel) : to_rgba(texel);
    });
    return std::make_shared<asset::Texture>(std::move(image), wrap_mode);
}

Texels to_texels(const asset::Texture& texture) {
    Texels texels(texture.get_width(), texture.get_height());
    std::ranges::transform(texture.get_premultiplied_image().pixels, texels.pixels.begin(), to_colour15);
    return texels;
}

} // namespace ac3::psx
