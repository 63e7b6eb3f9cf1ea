#include "render/smooth_span.hpp"

#include <algorithm>

// Each stage is a single loop over arrays, so that compilers auto-vectorise it for any target.
namespace ac3::render {
namespace {

using Byte = std::uint8_t;
using Uint16 = std::uint16_t;

Uint16 multiply_high(Uint16 a, Uint16 b) {
    return static_cast<Uint16>(std::uint32_t{a} * b >> 16);
}

void shade_pixels(io::Rgba* pixels, const std::array<Interpolant, 3>& colour, Byte alpha, int first,
                  int count) {
    const auto compute_pixel = [=](int offset) {
        const auto compute_channel = [&](Interpolant interpolant) {
            return static_cast<Byte>(
                static_cast<int>(clamp_non_negative(interpolant.evaluate_at(offset), 255.5F)));
        };
        return io::Rgba{compute_channel(colour[0]), compute_channel(colour[1]), compute_channel(colour[2]),
                        alpha};
    };
    if (const io::Rgba start = compute_pixel(first); start == compute_pixel(first + count - 1)) {
        const auto word = std::bit_cast<PixelWord>(start);
        for (int i = 0; i < count; ++i) {
            store_pixel(pixels[i], word);
        }
        return;
    }
    for (int i = 0; i < count; ++i) {
        pixels[i] = compute_pixel(first + i);
    }
}

void subtract_saturating(Byte* __restrict target, const Byte* __restrict source, int count) {
    for (int i = 0; i < 4 * count; ++i) {
        target[i] -= source[i] < target[i] ? source[i] : target[i];
    }
}

/// Multiplies the colour channels of `target` by 1 minus the alpha of `source`.
void attenuate_by_alpha(Byte* __restrict target, const Byte* __restrict source, int count) {
    for (int i = 0; i < count; ++i) {
        const Uint16 inverse_alpha = 255 - source[4 * i + 3];
        for (int channel = 0; channel < 3; ++channel) {
            Byte& value = target[4 * i + channel];
            value = static_cast<Byte>(multiply_high(static_cast<Uint16>(value * inverse_alpha + 128), 257));
        }
    }
}

void broadcast_weight(Uint16* weights, std::uint32_t weight) {
    const std::uint32_t weight_pair = weight | weight << 16;
    std::memcpy(weights, &weight_pair, sizeof weight_pair);
    std::memcpy(weights + 2, &weight_pair, sizeof weight_pair);
}

} // namespace

void SpanRasteriser::draw_span(const asset::Material& material, const SmoothSpan& span) {
    const int step =
        material.texture || material.blend != asset::BlendMode::opaque ? chunk_size : span.pixel_count;
    for (int first = 0; first < span.pixel_count; first += step) {
        draw_run(material, span, first, std::min(step, span.pixel_count - first));
    }
}

void SpanRasteriser::draw_run(const asset::Material& material, const SmoothSpan& span, int first, int count) {
    const asset::Texture* texture = material.texture.get();
    if (texture == nullptr && material.blend == asset::BlendMode::opaque) {
        shade_pixels(span.target + first, span.colour, 255, first, count);
        return;
    }
    Byte* target = get_pixel_bytes(span.target + first);
    const Byte* source = get_pixel_bytes(source_.data());
    const io::Rgba texel_bits = shade_run(texture, span, first, count);
    if (load_pixel(texel_bits) == 0) {
        return;
    }
    if (texel_bits.a != 0) {
        attenuate_by_alpha(target, source, count);
    }
    (material.blend == asset::BlendMode::subtract ? subtract_saturating : add_saturating)(target, source,
                                                                                          count);
}

io::Rgba SpanRasteriser::shade_run(const asset::Texture* texture, const SmoothSpan& span, int first,
                                   int count) {
    if (texture == nullptr) {
        shade_pixels(source_.data(), span.colour, 0, first, count);
        return {255, 255, 255, 0};
    }
    compute_texel_coordinates(*texture, span, first, count);
    const io::Rgba texel_bits = gather_texels(*texture, count);
    if (load_pixel(texel_bits) != 0) {
        shade_pixels(source_.data(), span.colour, 128, first, count);
        filter_texels(count);
    }
    return texel_bits;
}

void SpanRasteriser::draw_span_to_mask(const asset::Material& material, const SmoothSpan& span,
                                       std::uint8_t* mask) {
    const int gain =
        material.blend == asset::BlendMode::subtract ? -reflection_mask_gain : reflection_mask_gain;
    for (int first = 0; first < span.pixel_count; first += chunk_size) {
        const int count = std::min(chunk_size, span.pixel_count - first);
        if (load_pixel(shade_run(material.texture.get(), span, first, count)) == 0) {
            continue;
        }
        for (int i = 0; i < count; ++i) {
            const int level = std::max({source_[i].r, source_[i].g, source_[i].b});
            mask[first + i] = static_cast<Byte>(std::clamp(mask[first + i] + gain * level, 0, 255));
        }
    }
}

void SpanRasteriser::draw_masked_span(const SmoothSpan& span, const std::uint8_t* mask) {
    for (int first = 0; first < span.pixel_count; first += chunk_size) {
        const int count = std::min(chunk_size, span.pixel_count - first);
        shade_pixels(source_.data(), span.colour, 0, first, count);
        for (int i = 0; i < count; ++i) {
            fog_[i].a = static_cast<Byte>(255 - mask[first + i]);
        }
        attenuate_by_alpha(get_pixel_bytes(source_.data()), get_pixel_bytes(fog_.data()), count);
        add_saturating(get_pixel_bytes(span.target + first), get_pixel_bytes(source_.data()), count);
    }
}

void SpanRasteriser::compute_texel_coordinates(const asset::Texture& texture, const SmoothSpan& span,
                                               int first, int count) {
    // 8 fractional bits, relative to the centre of texel -1, so that coordinates are never negative.
    const auto width = static_cast<float>(256 * texture.get_width());
    const auto height = static_cast<float>(256 * texture.get_height());
    const Interpolant u{span.u.start * width, span.u.step * width};
    const Interpolant v{span.v.start * height, span.v.step * height};
    const Interpolant inverse_depth = span.inverse_depth;
    for (int i = 0; i < count; ++i) {
        const float depth = 1 / inverse_depth.evaluate_at(first + i);
        const int x =
            static_cast<int>(clamp_non_negative(u.evaluate_at(first + i) * depth + 128.5F, width + 128));
        const int y =
            static_cast<int>(clamp_non_negative(v.evaluate_at(first + i) * depth + 128.5F, height + 128));
        texel_coordinates_[i] = (y >> 8) << 16 | x >> 8;
        broadcast_weight(&weights_x_[4 * i], x & 255);
        broadcast_weight(&weights_y_[4 * i], (y & 255) << 8);
    }
}

io::Rgba SpanRasteriser::gather_texels(const asset::Texture& texture, int count) {
    const io::Image& image = texture.get_premultiplied_image();
    const bool wraps = texture.get_wrap_mode() == asset::WrapMode::repeat;
    const int left_border_column = wraps ? image.width - 1 : 0;
    const int right_border_column = wraps ? 0 : image.width - 1;
    PixelWord texel_bits = 0;
    // Textures are mostly magnified, so consecutive pixels reuse the same four texels.
    std::int32_t cached_coordinate = -1;
    std::array<PixelWord, 4> neighbours{};
    for (int i = 0; i < count; ++i) {
        if (texel_coordinates_[i] != cached_coordinate) {
            cached_coordinate = texel_coordinates_[i];
            const int column = cached_coordinate & 0xFFFF;
            const int left = column == 0 ? left_border_column : column - 1;
            const int right = column == image.width ? right_border_column : column;
            const io::Rgba* top = &image.at(0, std::max((cached_coordinate >> 16) - 1, 0));
            const io::Rgba* bottom = &image.at(0, std::min(cached_coordinate >> 16, image.height - 1));
            neighbours = {load_pixel(top[left]), load_pixel(top[right]), load_pixel(bottom[left]),
                          load_pixel(bottom[right])};
            texel_bits |= neighbours[0] | neighbours[1] | neighbours[2] | neighbours[3];
        }
        for (std::size_t neighbour = 0; neighbour < neighbours.size(); ++neighbour) {
            store_pixel(texels_[neighbour][i], neighbours[neighbour]);
        }
    }
    return std::bit_cast<io::Rgba>(texel_bits);
}

/// Multiplies the vertex colours in `source_` by the bilinear interpolation of `texels_`, in place.
void SpanRasteriser::filter_texels(int count) {
    Byte* source = get_pixel_bytes(source_.data());
    const auto get_texel_channel = [this](std::size_t neighbour, int i) {
        return get_pixel_bytes(texels_[neighbour].data())[i];
    };
    for (int i = 0; i < 4 * count; ++i) {
        const Uint16 right = weights_x_[i];
        const Uint16 left = 256 - right;
        const auto top =
            static_cast<Uint16>(get_texel_channel(0, i) * left + get_texel_channel(1, i) * right);
        const auto bottom =
            static_cast<Uint16>(get_texel_channel(2, i) * left + get_texel_channel(3, i) * right);
        const auto mean = static_cast<Uint16>(top - multiply_high(top, weights_y_[i]) +
                                              multiply_high(bottom, weights_y_[i]));
        const auto value = static_cast<std::int16_t>(
            static_cast<Uint16>(multiply_high(mean, static_cast<Uint16>(source[i] << 8)) + 64) >> 7);
        source[i] = static_cast<Byte>(value < 255 ? value : std::int16_t{255});
    }
}

} // namespace ac3::render
