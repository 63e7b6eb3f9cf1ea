#include "sky/filter.hpp"

#include <ac3/core/bytes.hpp>
#include <ac3/core/parallel.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <array>

namespace ac3::sky {
namespace {

/// Four channels in 16-bit lanes (SIMD within a register), so that one multiplication scales all four.
using SwarPixel = std::uint64_t;
constexpr SwarPixel lane_mask = 0x00FF00FF00FF00FF;

std::uint32_t load_pixel_word(const io::Rgba& pixel) {
    return load_le<std::uint32_t>(reinterpret_cast<const std::uint8_t*>(&pixel));
}

io::Rgba unpack_pixel_word(std::uint32_t word) {
    const auto extract_byte = [word](int index) { return static_cast<std::uint8_t>(word >> 8 * index); };
    return {extract_byte(0), extract_byte(1), extract_byte(2), extract_byte(3)};
}

SwarPixel to_swar_pixel(SwarPixel word) {
    return (word | word << 24) & lane_mask;
}

/// `weight` is the weight of `to`, from 0 to 256.
SwarPixel lerp_swar_pixels(SwarPixel from, SwarPixel to, unsigned weight) {
    constexpr SwarPixel rounding_bias = 0x0080008000800080;
    return (from * (256 - weight) + to * weight + rounding_bias) >> 8 & lane_mask;
}

/// `words` are the top left, top right, bottom left and bottom right pixels.
inline std::uint32_t blend_pixel_words(std::array<std::uint32_t, 4> words, unsigned weight_x,
                                       unsigned weight_y) {
    const auto [top_left, top_right, bottom_left, bottom_right] = words;
    // Fast path: most of a sky is uniform colour.
    if (((top_left ^ top_right) | (top_left ^ bottom_left) | (top_left ^ bottom_right)) == 0) {
        return top_left;
    }
    const SwarPixel mean = lerp_swar_pixels(
        lerp_swar_pixels(to_swar_pixel(top_left), to_swar_pixel(top_right), weight_x),
        lerp_swar_pixels(to_swar_pixel(bottom_left), to_swar_pixel(bottom_right), weight_x), weight_y);
    return static_cast<std::uint32_t>(mean | mean >> 24);
}

/// 8 fractional bits, relative to the centre of pixel 0 of `size` pixels.
int to_fixed_point(double coordinate, int size) {
    return std::clamp(static_cast<int>(coordinate * 256 - 127.5), 0, 256 * (size - 1));
}

} // namespace

io::Rgba to_pixel(Channels channels) {
    const glm::vec<4, std::uint8_t> bytes = glm::clamp(channels, 0.0, 255.0) + 0.5;
    return {bytes.x, bytes.y, bytes.z, bytes.w};
}

io::Image downsample_by_two(const io::Image& image) {
    io::Image downsampled(divide_round_up(image.width, 2), divide_round_up(image.height, 2));
    const glm::dvec2 stride =
        glm::dvec2(image.width, image.height) / glm::dvec2(downsampled.width, downsampled.height);
    parallel_for(downsampled.height, [&](std::size_t y) {
        for (int x = 0; x < downsampled.width; ++x) {
            downsampled.at(x, static_cast<int>(y)) =
                sample_bilinear(image, (glm::dvec2(x, y) + 0.5) * stride);
        }
    });
    return downsampled;
}

io::Rgba sample_bilinear(const io::Image& image, glm::dvec2 point) {
    const int x = to_fixed_point(point.x, image.width);
    const int y = to_fixed_point(point.y, image.height);
    const io::Rgba* top = &image.at(0, y >> 8);
    const io::Rgba* bottom = &image.at(0, (y + 255) >> 8);
    const int left = x >> 8;
    const int right = (x + 255) >> 8;
    return unpack_pixel_word(
        blend_pixel_words({load_pixel_word(top[left]), load_pixel_word(top[right]),
                           load_pixel_word(bottom[left]), load_pixel_word(bottom[right])},
                          x & 255, y & 255));
}

BilinearTap make_bilinear_tap(Size size, glm::dvec2 point) {
    const int x = to_fixed_point(point.x, size.width);
    const int y = to_fixed_point(point.y, size.height);
    const int left = std::min(x >> 8, size.width - 2);
    const int top = std::min(y >> 8, size.height - 2);
    return {static_cast<std::uint32_t>(top * size.width + left), static_cast<std::uint16_t>(x - 256 * left),
            static_cast<std::uint16_t>(y - 256 * top)};
}

void sample_bilinear_taps(const io::Image& image, std::span<const BilinearTap> taps, io::Rgba* target) {
    const io::Rgba* first_row = image.pixels.data();
    const io::Rgba* second_row = first_row + image.width;
    for (const auto [index, weight_x, weight_y] : taps) {
        store_le(
            reinterpret_cast<std::uint8_t*>(target++),
            blend_pixel_words({load_pixel_word(first_row[index]), load_pixel_word(first_row[index + 1]),
                               load_pixel_word(second_row[index]), load_pixel_word(second_row[index + 1])},
                              weight_x, weight_y));
    }
}

RowPrefixSums::RowPrefixSums(const io::Image& image, int row) : prefix_sums_(image.width + 1, Channels(0)) {
    for (int x = 0; x < image.width; ++x) {
        prefix_sums_[x + 1] = prefix_sums_[x] + to_channels(image.at(x, row));
    }
}

Channels RowPrefixSums::get_window_mean(int x, int radius) const {
    // Add one width so that the dividend is never negative.
    const auto get_prefix_sum = [&](int column) {
        const int wrap_count = (column + get_width()) / get_width();
        return prefix_sums_.back() * static_cast<double>(wrap_count) +
               prefix_sums_[(column + get_width()) % get_width()];
    };
    return (get_prefix_sum(x + radius + 1) - get_prefix_sum(x - radius)) / (2.0 * radius + 1);
}

} // namespace ac3::sky
