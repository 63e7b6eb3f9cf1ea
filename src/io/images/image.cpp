#include <ac3/io/image.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace ac3::io {

std::string format_colour(Rgba colour) {
    return colour.a == 0 ? "transparent" : fmt::format("#{:02x}{:02x}{:02x}", colour.r, colour.g, colour.b);
}

Image to_rgba(const AnyImage& any_image) {
    const auto* indexed = std::get_if<IndexedImage>(&any_image);
    if (indexed == nullptr) {
        return std::get<Image>(any_image);
    }
    Image image(indexed->indices.width, indexed->indices.height);
    std::ranges::transform(indexed->indices.pixels, image.pixels.begin(),
                           [&](std::uint8_t index) { return indexed->palette[index]; });
    return image;
}

} // namespace ac3::io
