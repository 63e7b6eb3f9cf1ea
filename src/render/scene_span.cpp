#include "render/smooth_span.hpp"

#include <algorithm>

namespace ac3::render {
namespace {

/// sin(90° × `fraction`) for a fraction in [0, 1], within 0.0002. Unlike std::sin, it vectorises.
float approximate_quarter_sine(float fraction) {
    const float square = fraction * fraction;
    return fraction * (1.5706268F + square * (-0.6432292F + square * 0.0726024F));
}

std::uint32_t round_to_channel(float value) {
    // The value is not negative, and lround() does not vectorise.
    // NOLINTNEXTLINE(bugprone-incorrect-roundings)
    return static_cast<std::uint32_t>(static_cast<int>(clamp_non_negative(value, 255) + 0.5F));
}

/// Unlike a copy of io::Rgba, this keeps a vectorised loop in 32-bit lanes.
PixelWord pack_pixel(float red, float green, float blue, std::uint32_t alpha) {
    const PixelWord word =
        round_to_channel(red) | round_to_channel(green) << 8 | round_to_channel(blue) << 16 | alpha << 24;
    return std::endian::native == std::endian::little ? word : std::byteswap(word);
}

/// `source` is premultiplied, and `fog` is not.
PixelWord blend_fragment(asset::BlendMode blend, io::Rgba source, io::Rgba fog, io::Rgba target) {
    const auto to_vector = [](io::Rgba pixel) { return glm::vec3(pixel.r, pixel.g, pixel.b); };
    const float alpha = static_cast<float>(source.a) / 255;
    glm::vec3 colour = to_vector(source) + to_vector(fog) * alpha;
    switch (blend) {
    case asset::BlendMode::opaque: colour /= alpha; break;
    case asset::BlendMode::add: colour += to_vector(target) * (1 - alpha); break;
    case asset::BlendMode::subtract: colour = to_vector(target) - colour; break;
    }
    return pack_pixel(colour.x, colour.y, colour.z, 255);
}

/// Calls `visit_run(first, count)` for each run of pixels that are nearer than `inverse_depths`, in pieces of
/// at most `max_count`.
template <class Visitor>
void visit_visible_runs(const SmoothSpan& span, const float* inverse_depths, int max_count,
                        Visitor visit_run) {
    const auto is_visible = [inverse_depth = span.inverse_depth, inverse_depths](int x) {
        return inverse_depth.evaluate_at(x) > inverse_depths[x];
    };
    for (int start = 0; start < span.pixel_count; start += max_count) {
        const int end = std::min(start + max_count, span.pixel_count);
        // This loop vectorises, and most pieces are wholly visible or wholly hidden.
        int visible_count = 0;
        for (int x = start; x < end; ++x) {
            visible_count += is_visible(x) ? 1 : 0;
        }
        if (visible_count == end - start) {
            visit_run(start, visible_count);
            continue;
        }
        for (int x = start; visible_count > 0 && x < end; ++x) {
            const int first = x;
            while (x < end && is_visible(x)) {
                ++x;
            }
            if (x > first) {
                visit_run(first, x - first);
            }
        }
    }
}

} // namespace

SceneShading::SceneShading(const asset::Material& source_material, const Fog& fog)
    : material(&source_material), fog_colour(fog.colour), fog_start(static_cast<float>(fog.start)),
      fog_inverse_range(source_material.fogged ? static_cast<float>(fog.get_inverse_range()) : 0),
      cue_coefficients(source_material.depth_cued ? fog.get_cue_coefficients() : Vec2(0)) {}

void SpanRasteriser::draw_depth_tested_span(const asset::Material& material, const SmoothSpan& span,
                                            const float* inverse_depths) {
    visit_visible_runs(span, inverse_depths, chunk_size,
                       [&](int first, int count) { draw_run(material, span, first, count); });
}

void SpanRasteriser::draw_scene_span(const SceneShading& shading, const SmoothSpan& span,
                                     float* inverse_depths, std::uint8_t* mask) {
    const asset::Material& material = *shading.material;
    const bool is_opaque = material.blend == asset::BlendMode::opaque;
    const Interpolant inverse_depth = span.inverse_depth;
    visit_visible_runs(span, inverse_depths, chunk_size, [&](int first, int count) {
        shade_scene_run(shading, span, first, count);
        if (material.texture) {
            compute_texel_coordinates(*material.texture, span, first, count);
            gather_texels(*material.texture, count);
            filter_texels(count);
        }
        PixelWord common_bits = ~PixelWord{0};
        for (int i = 0; i < count; ++i) {
            common_bits &= load_pixel(source_[i]);
        }
        // The filter's rounding can give 254 for opaque texels.
        if (is_opaque && std::bit_cast<io::Rgba>(common_bits).a >= 254) {
            store_opaque_run(span.target + first, mask + first, count);
            for (int x = first; x < first + count; ++x) {
                inverse_depths[x] = inverse_depth.evaluate_at(x);
            }
            return;
        }
        for (int i = 0, x = first; i < count; ++i, ++x) {
            if (is_opaque && source_[i].a < 128) {
                continue;
            }
            store_pixel(span.target[x], blend_fragment(material.blend, source_[i], fog_[i], span.target[x]));
            if (is_opaque) {
                inverse_depths[x] = inverse_depth.evaluate_at(x);
                mask[x] = fog_[i].a;
            }
        }
    });
}

void SpanRasteriser::store_opaque_run(io::Rgba* __restrict target, std::uint8_t* __restrict mask, int count) {
    add_saturating(get_pixel_bytes(source_.data()), get_pixel_bytes(fog_.data()), count);
    constexpr auto opaque_black = std::bit_cast<PixelWord>(io::Rgba{0, 0, 0, 255});
    for (int i = 0; i < count; ++i) {
        store_pixel(target[i], load_pixel(source_[i]) | opaque_black);
        mask[i] = fog_[i].a;
    }
}

void SpanRasteriser::shade_scene_run(const SceneShading& scene_shading, const SmoothSpan& span, int first,
                                     int count) {
    // Local copies cannot alias the buffers, so the loop vectorises.
    const SceneShading shading = scene_shading;
    const auto [red, green, blue] = span.colour;
    const Interpolant inverse_depths = span.inverse_depth;
    const asset::Material& material = *shading.material;
    const std::uint32_t untextured_alpha = material.blend == asset::BlendMode::opaque ? 255 : 0;
    const std::uint32_t alpha = material.texture ? 128 : untextured_alpha;
    const float mask_scale = material.reflective ? 255 : 0;
    // Fog is tinted only where depth cueing makes the tint neutral at full fog.
    const float tint_scale = shading.cue_coefficients.y != 0 ? 1.0F / 128 : 0;
    const float tint_offset = 1 - 128 * tint_scale;
    for (int i = 0; i < count; ++i) {
        const float inverse_depth = inverse_depths.evaluate_at(first + i);
        const float depth = 1 / inverse_depth;
        const float cue =
            clamp_non_negative(shading.cue_coefficients.x + shading.cue_coefficients.y * inverse_depth, 1);
        const float colour_scale = depth * (1 - cue);
        const float r = red.evaluate_at(first + i) * colour_scale + 128 * cue;
        const float g = green.evaluate_at(first + i) * colour_scale + 128 * cue;
        const float b = blue.evaluate_at(first + i) * colour_scale + 128 * cue;
        const float fraction = clamp_non_negative((depth - shading.fog_start) * shading.fog_inverse_range, 1);
        const float weight = approximate_quarter_sine(fraction);
        store_pixel(source_[i], pack_pixel(r * (1 - weight), g * (1 - weight), b * (1 - weight), alpha));
        store_pixel(fog_[i], pack_pixel(shading.fog_colour.x * weight * (r * tint_scale + tint_offset),
                                        shading.fog_colour.y * weight * (g * tint_scale + tint_offset),
                                        shading.fog_colour.z * weight * (b * tint_scale + tint_offset),
                                        round_to_channel(mask_scale * (1 - fraction))));
    }
}

} // namespace ac3::render
