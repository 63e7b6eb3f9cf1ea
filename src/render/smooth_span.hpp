#pragma once

#include "render/pixel_operations.hpp"

#include <ac3/render/draw_list.hpp>

#include <array>

namespace ac3::render {

/// An attribute that is linear along a span.
struct Interpolant {
    float start = 0;
    float step = 0;

    [[nodiscard]] float evaluate_at(int offset) const { return start + step * static_cast<float>(offset); }
};

/// A horizontal run of pixels of one triangle.
struct SmoothSpan {
    io::Rgba* target = nullptr;
    int pixel_count = 0;
    std::array<Interpolant, 3> colour;
    /// u, v and 1, each divided by the depth, for perspective-correct interpolation.
    Interpolant u;
    Interpolant v;
    Interpolant inverse_depth;
};

/// A material of a scene pass, with the fog that applies to it.
struct SceneShading {
    SceneShading(const asset::Material& source_material, const Fog& fog);

    const asset::Material* material;
    glm::vec3 fog_colour;
    float fog_start;
    float fog_inverse_range;
    glm::vec2 cue_coefficients;
};

/// Draws spans at 8 bits per channel. It holds scratch buffers, so each thread needs its own instance.
class SpanRasteriser {
public:
    void draw_span(const asset::Material& material, const SmoothSpan& span);
    // `inverse_depths` and `mask` point to the depth buffer and the reflection mask at `span.target`.
    void draw_depth_tested_span(const asset::Material& material, const SmoothSpan& span,
                                const float* inverse_depths);
    void draw_span_to_mask(const asset::Material& material, const SmoothSpan& span, std::uint8_t* mask);
    /// Adds the span's colour, multiplied by `mask`.
    void draw_masked_span(const SmoothSpan& span, const std::uint8_t* mask);
    /// `span.colour` is divided by the depth.
    void draw_scene_span(const SceneShading& shading, const SmoothSpan& span, float* inverse_depths,
                         std::uint8_t* mask);

private:
    /// Pixels per chunk, chosen so that the scratch buffers fit in the L1 cache.
    static constexpr int chunk_size = 256;
    using Pixels = std::array<io::Rgba, chunk_size>;
    /// A weight for each channel of each pixel.
    using Weights = std::array<std::uint16_t, 4 * chunk_size>;

    /// `count` is at most chunk_size, unless `material` is opaque and untextured.
    void draw_run(const asset::Material& material, const SmoothSpan& span, int first, int count);
    /// Fills `source_`, and returns all the texels ORed together. Skips the work if that result is 0.
    io::Rgba shade_run(const asset::Texture* texture, const SmoothSpan& span, int first, int count);
    /// Fills `source_` and `fog_`.
    void shade_scene_run(const SceneShading& scene_shading, const SmoothSpan& span, int first, int count);
    void store_opaque_run(io::Rgba* target, std::uint8_t* mask, int count);
    void compute_texel_coordinates(const asset::Texture& texture, const SmoothSpan& span, int first,
                                   int count);
    /// Returns all the texels ORed together.
    io::Rgba gather_texels(const asset::Texture& texture, int count);
    void filter_texels(int count);

    Pixels source_;
    /// The colour that fog adds, with the reflection mask in its alpha.
    Pixels fog_;
    /// Top left, top right, bottom left and bottom right of each sample.
    std::array<Pixels, 4> texels_;
    /// The row and column of the bottom right texel, 16 bits each.
    std::array<std::int32_t, chunk_size> texel_coordinates_;
    Weights weights_x_;
    Weights weights_y_;
};

} // namespace ac3::render
