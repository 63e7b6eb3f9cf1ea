#include <ac3/render/draw_list.hpp>

#include "render/console_pass.hpp"
#include "render/scene_projection.hpp"
#include "render/weak_cache.hpp"

#include "psx/gpu.hpp"
#include <ac3/core/error.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <tuple>

namespace ac3::render {
namespace {

using GpuTriangle = std::array<psx::GpuVertex, 3>;

/// Returns the nearest integer in [minimum, maximum].
int round_and_clamp(float value, int minimum, int maximum) {
    const float clamped = std::clamp(value, static_cast<float>(minimum), static_cast<float>(maximum));
    return static_cast<int>(2.0 * clamped - 2 * minimum + 1) / 2 + minimum;
}

psx::GpuVertex to_gpu_vertex(const ScreenVertex& vertex, const asset::Texture* texture) {
    const auto to_channel = [](float value) {
        return static_cast<std::uint8_t>(round_and_clamp(value, 0, 255));
    };
    const auto to_texel_edge = [](float coordinate, int size) {
        return round_and_clamp(coordinate * static_cast<float>(size), 0, size);
    };
    return {round_and_clamp(vertex.x, -1024, 1023),
            round_and_clamp(vertex.y, -1024, 1023),
            {to_channel(vertex.r), to_channel(vertex.g), to_channel(vertex.b)},
            texture != nullptr ? to_texel_edge(vertex.u, texture->get_width()) : 0,
            texture != nullptr ? to_texel_edge(vertex.v, texture->get_height()) : 0};
}

/// DrawList coordinates address texel edges and GPU coordinates address texels, so the maximum edge on `axis`
/// maps to the last texel.
void convert_edges_to_texel_indices(GpuTriangle& triangle_vertices, int psx::GpuVertex::* axis) {
    const auto [minimum, maximum] =
        std::minmax({triangle_vertices[0].*axis, triangle_vertices[1].*axis, triangle_vertices[2].*axis});
    for (psx::GpuVertex& vertex : triangle_vertices) {
        vertex.*axis = std::min(vertex.*axis, std::max(minimum, maximum - 1));
    }
}

constexpr int max_fog_level = 16;

double compute_fog_weight(double fraction) {
    return std::sin(fraction * std::numbers::pi / 2);
}

/// A texture in the console's format at each fog level, converted on first use.
class FoggedTexels {
public:
    explicit FoggedTexels(const asset::Texture& texture) { levels_[0] = psx::to_texels(texture); }

    /// Reproduces the game's palette fog.
    const psx::Texels& get_level(int level, Colour fog_colour) {
        if (level > 0 && fog_colour != fog_colour_) {
            fog_colour_ = fog_colour;
            std::fill(levels_.begin() + 1, levels_.end(), psx::Texels());
        }
        psx::Texels& texels = levels_.at(level);
        if (texels.pixels.empty()) {
            texels = levels_[0];
            const double weight = compute_fog_weight(1.0 * level / max_fog_level);
            for (psx::Colour15& texel : texels.pixels) {
                texel = apply_fog(texel, weight);
            }
        }
        return texels;
    }

private:
    [[nodiscard]] psx::Colour15 apply_fog(psx::Colour15 texel, double weight) const {
        if (texel.is_transparent()) {
            return texel;
        }
        const glm::ivec3 channels =
            glm::mix(Colour(texel.get_red(), texel.get_green(), texel.get_blue()), fog_colour_ / 8.0, weight);
        const auto fogged =
            psx::Colour15::make_from_channels(channels.x, channels.y, channels.z, texel.has_stp());
        return fogged.is_transparent() ? psx::Colour15{psx::Colour15::stp_bit} : fogged;
    }

    std::array<psx::Texels, max_fog_level + 1> levels_;
    Colour fog_colour_{};
};

using TexelCache = WeakCache<asset::Texture, FoggedTexels>;

/// Moves each vertex colour towards the value that gives the fog's colour, or no contribution if blended.
void apply_vertex_fog(std::array<ScreenVertex, 3>& vertices, const asset::Material& material,
                      const Fog& fog) {
    const Colour opaque_target = material.texture ? asset::neutral_tint : fog.colour;
    const Colour target = material.blend == asset::BlendMode::opaque ? opaque_target : Colour(0);
    for (ScreenVertex& vertex : vertices) {
        const glm::vec3 colour = glm::mix(Colour(vertex.r, vertex.g, vertex.b), target,
                                          compute_fog_weight(fog.compute_fraction(vertex.depth)));
        std::tie(vertex.r, vertex.g, vertex.b) = std::tuple(colour.x, colour.y, colour.z);
    }
}

/// Draws a list's batches in order, and merges the console passes of Stage::scene by depth.
class ListRasteriser {
public:
    ListRasteriser(psx::Gpu& gpu, TexelCache& cache) : gpu_(&gpu), cache_(&cache) {}

    void draw_list(const DrawList& list, const Fog& fog) {
        Stage previous_stage = Stage::background;
        for (const Batch& batch : list.batches) {
            if (batch.stage != Stage::scene || previous_stage != Stage::scene) {
                draw_pending_primitives(0);
            }
            previous_stage = batch.stage;
            if (const auto& pass = batch.scene_pass) {
                draw_list(project_sorted(*pass, {list.width, list.height}), pass->fog);
            } else if (batch.console_pass) {
                merge_pass(*batch.console_pass);
            } else {
                draw_batch(list, batch, batch.material.fogged ? fog : Fog{});
            }
        }
        draw_pending_primitives(0);
    }

private:
    using Primitive = ConsolePass::Primitive;

    void merge_pass(const ConsolePass& pass) {
        if (pending_primitives_.empty()) {
            pending_primitives_ = pass.primitives;
            return;
        }
        for (const Primitive& primitive : pass.primitives) {
            draw_pending_primitives(primitive.depth);
            draw_primitive(primitive);
        }
    }

    void draw_pending_primitives(float min_depth) {
        while (!pending_primitives_.empty() && pending_primitives_.front().depth >= min_depth) {
            draw_primitive(pending_primitives_.front());
            pending_primitives_ = pending_primitives_.subspan(1);
        }
    }

    void draw_primitive(const Primitive& primitive) {
        gpu_->set_dither(true);
        gpu_->set_mask_mode(primitive.mask_mode);
        const auto& [a, b, c, d] = primitive.vertices;
        switch (primitive.shape) {
        case Primitive::Shape::triangle: gpu_->draw_triangle(primitive.state, a, b, c); break;
        case Primitive::Shape::quad: gpu_->draw_quad(primitive.state, a, b, c, d); break;
        case Primitive::Shape::line: gpu_->draw_line(primitive.state.transparency, a, b); break;
        case Primitive::Shape::dot: gpu_->draw_rectangle(primitive.state, a, 1, 1); break;
        }
    }

    void draw_batch(const DrawList& list, const Batch& batch, const Fog& fog) {
        const asset::Material& material = batch.material;
        const asset::Texture* texture = material.texture.get();
        FoggedTexels* texels =
            texture != nullptr
                ? &cache_->get_or_make(material.texture,
                                       [](const asset::Texture& key) { return FoggedTexels(key); })
                : nullptr;
        const bool has_fog = fog.get_inverse_range() > 0;
        psx::DrawState state{.transparency = to_transparency(material.blend)};
        for (std::size_t i = 0; i + 2 < batch.vertex_count; i += 3) {
            const ScreenVertex* first = &list.vertices[batch.first_vertex + i];
            std::array vertices{first[0], first[1], first[2]};
            int fog_level = 0;
            if (const float depth = std::max({first[0].depth, first[1].depth, first[2].depth});
                has_fog && depth > fog.start) {
                apply_vertex_fog(vertices, material, fog);
                fog_level = static_cast<int>(fog.compute_fraction(depth) * max_fog_level);
            }
            state.texture = texels != nullptr ? &texels->get_level(fog_level, fog.colour) : nullptr;
            GpuTriangle triangle{to_gpu_vertex(vertices[0], texture), to_gpu_vertex(vertices[1], texture),
                                 to_gpu_vertex(vertices[2], texture)};
            convert_edges_to_texel_indices(triangle, &psx::GpuVertex::u);
            convert_edges_to_texel_indices(triangle, &psx::GpuVertex::v);
            const auto& [a, b, c] = triangle;
            state.gouraud = texture == nullptr || a.colour != b.colour || a.colour != c.colour;
            gpu_->set_dither(material.dithered);
            gpu_->set_mask_mode({});
            gpu_->draw_triangle(state, a, b, c);
        }
    }

    psx::Gpu* gpu_;
    TexelCache* cache_;
    std::span<const Primitive> pending_primitives_;
};

} // namespace

psx::Transparency to_transparency(asset::BlendMode blend) {
    switch (blend) {
    case asset::BlendMode::add: return psx::Transparency::add;
    case asset::BlendMode::subtract: return psx::Transparency::subtract;
    case asset::BlendMode::opaque: break;
    }
    return psx::Transparency::none;
}

io::Image rasterise_with_psx_gpu(const DrawList& list) {
    if (list.width > psx::Vram::width || list.height > psx::Vram::height) {
        throw UsageError("image size {}x{} does not fit in VRAM", list.width, list.height);
    }
    psx::Vram vram;
    psx::Gpu gpu(vram);
    gpu.set_drawing_area({0, 0, list.width - 1, list.height - 1});
    thread_local TexelCache cache;
    cache.erase_expired();
    if (std::ranges::contains(list.batches, Stage::reflection, &Batch::stage)) {
        gpu.set_mask_mode({.sets_mask = true});
        gpu.draw_rectangle({}, {}, list.width, list.height);
    }
    ListRasteriser(gpu, cache).draw_list(list, {});

    io::Image image(list.width, list.height);
    for (int y = 0; y < list.height; ++y) {
        const psx::Colour15* row = &vram.at(0, y);
        std::transform(row, row + list.width, &image.at(0, y), [](psx::Colour15 pixel) {
            return io::Rgba{psx::expand_channel(pixel.get_red()), psx::expand_channel(pixel.get_green()),
                            psx::expand_channel(pixel.get_blue())};
        });
    }
    return image;
}

} // namespace ac3::render
