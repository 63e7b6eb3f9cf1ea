#include "io/images/banded_image.hpp"

#include "core/ordered_parallel.hpp"

namespace ac3::io {

Image draw_all_bands(const BandedImage& image, const Progress& progress) {
    constexpr std::size_t window_size = 16;
    Image result(image.size.width, 0);
    result.pixels.reserve(image.size.get_area());
    produce_in_order(image.band_count, window_size, image.draw_band, [&](std::size_t, const Image& band) {
        progress.throw_if_cancelled();
        result.pixels.append_range(band.pixels);
        result.height += band.height;
    });
    return result;
}

} // namespace ac3::io
