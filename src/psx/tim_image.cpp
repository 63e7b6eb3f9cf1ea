#include <ac3/psx/tim.hpp>

#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::psx {
namespace {

io::Image decode_16bpp_block(const TimBlock& block) {
    io::Image image(block.rect.width, block.rect.height);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i] = to_rgba(block.get_word(i));
    }
    return image;
}

io::Image decode_24bpp_pixels(const Tim& tim) {
    io::Image image(tim.get_width(), tim.get_height());
    for (int y = 0; y < image.height; ++y) {
        const std::uint8_t* input = tim.pixels.data.data() + std::size_t{2} * tim.pixels.rect.width * y;
        for (int x = 0; x < image.width; ++x, input += 3) {
            image.at(x, y) = {input[0], input[1], input[2]};
        }
    }
    return image;
}

std::vector<io::Rgba> make_grey_ramp(std::size_t size) {
    std::vector<io::Rgba> ramp;
    for (std::size_t i = 0; i < size; ++i) {
        const auto grey = static_cast<std::uint8_t>(i * 255 / (size - 1));
        ramp.push_back({grey, grey, grey});
    }
    return ramp;
}

} // namespace

std::size_t get_tim_image_count(const Tim& tim) {
    if (!tim.has_pixels()) {
        return tim.palettes && !tim.palettes->data.empty() ? 1 : 0;
    }
    return std::max<std::size_t>(1, tim.get_palette_count());
}

io::AnyImage decode_tim_image(const Tim& tim, std::size_t palette) {
    if (get_tim_image_count(tim) == 0) {
        throw FormatError("cannot decode an image: the TIM has neither pixels nor palettes");
    }
    if (palette >= get_tim_image_count(tim)) {
        throw FormatError("palette index {} is out of range: the maximum is {}", palette,
                          get_tim_image_count(tim) - 1);
    }
    if (!tim.has_pixels()) {
        return decode_16bpp_block(*tim.palettes);
    }
    if (tim.depth == Depth::bits16) {
        return decode_16bpp_block(tim.pixels);
    }
    if (tim.depth == Depth::bits24) {
        return decode_24bpp_pixels(tim);
    }
    if (tim.get_palette_count() == 0) {
        return io::IndexedImage{tim.decode_indices(), make_grey_ramp(get_palette_size(tim.depth))};
    }
    return decode_tim_image(tim, tim.get_palette(palette));
}

io::IndexedImage decode_tim_image(const Tim& tim, std::span<const Colour15> palette) {
    if (get_palette_size(tim.depth) == 0) {
        throw Error("cannot apply a palette to a {} bpp TIM", get_bits_per_pixel(tim.depth));
    }
    io::IndexedImage image{tim.decode_indices(),
                           std::vector(get_palette_size(tim.depth), to_rgba(Colour15{}))};
    std::ranges::transform(palette.first(std::min(palette.size(), image.palette.size())),
                           image.palette.begin(), [](Colour15 colour) { return to_rgba(colour); });
    return image;
}

} // namespace ac3::psx
