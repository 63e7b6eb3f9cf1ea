#include "asset/bright_tints.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <ranges>
#include <utility>

namespace ac3::asset {
namespace {

constexpr std::array<double, 4> texture_gains{1, 1.25, 1.5, 2};

bool has_bright_tint(const Vertex& vertex) {
    return glm::max(vertex.colour, neutral_tint) != neutral_tint;
}

/// Returns the lowest index into `texture_gains` with the least squared error on a grid over the triangle.
std::size_t select_gain_index(const std::array<Vertex, 3>& triangle, const io::Image& texels) {
    if (std::ranges::none_of(triangle, has_bright_tint)) {
        return 0;
    }
    constexpr int grid_size = 6;
    std::array<double, texture_gains.size()> errors{};
    for (int i = 0; i < grid_size; ++i) {
        for (int j = 0; i + j < grid_size; ++j) {
            const Vec3 weights = (Vec3(i, j, grid_size - 1 - i - j) + 1.0 / 3) / double{grid_size};
            const auto interpolate = [&](const auto& get_value) {
                return get_value(triangle[0]) * weights.x + get_value(triangle[1]) * weights.y +
                       get_value(triangle[2]) * weights.z;
            };
            const Vec2 size(texels.width, texels.height);
            const glm::ivec2 point =
                glm::clamp(interpolate(std::mem_fn(&Vertex::uv)) * size, Vec2(0), size - 1.0);
            const io::Rgba pixel = texels.at(point.x, point.y);
            const Colour texel(pixel.r, pixel.g, pixel.b);
            const Colour expected =
                glm::min(texel * interpolate(std::mem_fn(&Vertex::colour)) / neutral_tint, 255.0);
            for (auto [gain, error] : std::views::zip(texture_gains, errors)) {
                const Colour tint = interpolate([gain](const Vertex& vertex) {
                    return glm::min(vertex.colour / (gain * neutral_tint), 1.0);
                });
                // Ignores differences below the texels' precision, which would select a gain at random.
                const Colour difference = glm::trunc(glm::min(texel * gain, 255.0) * tint - expected);
                error += glm::dot(difference, difference);
            }
        }
    }
    return std::ranges::min_element(errors) - errors.begin();
}

TexturePtr multiply_texels(const Texture& texture, double gain) {
    std::array<std::uint8_t, 256> products{};
    for (std::size_t level = 0; level < products.size(); ++level) {
        products[level] =
            static_cast<std::uint8_t>(std::lround(std::min(static_cast<double>(level) * gain, 255.0)));
    }
    io::Image image = texture.get_image();
    for (io::Rgba& pixel : image.pixels) {
        pixel = {products[pixel.r], products[pixel.g], products[pixel.b], pixel.a};
    }
    return std::make_shared<Texture>(std::move(image), texture.get_wrap_mode(), texture.get_alpha_mode());
}

/// Returns a primitive with the triangles `indices` of `source`, and only their vertices.
Primitive extract_triangles(const Primitive& source, std::span<const std::uint32_t> indices) {
    Primitive result{source.material_index};
    result.morph_offsets.resize(source.morph_offsets.size());
    std::map<std::uint32_t, std::uint32_t> new_indices;
    for (const std::uint32_t index : indices) {
        const auto [entry, is_new] =
            new_indices.try_emplace(index, static_cast<std::uint32_t>(new_indices.size()));
        result.indices.push_back(entry->second);
        if (!is_new) {
            continue;
        }
        result.vertices.push_back(source.vertices[index]);
        if (!source.normals.empty()) {
            result.normals.push_back(source.normals[index]);
        }
        for (auto [offsets, source_offsets] : std::views::zip(result.morph_offsets, source.morph_offsets)) {
            offsets.push_back(source_offsets[index]);
        }
    }
    return result;
}

class TintBaker {
public:
    explicit TintBaker(std::vector<Material>& materials) : materials_(&materials) {}

    /// Appends one primitive to `primitives` for each gain that `source` needs.
    void split_primitive(Primitive source, std::vector<Primitive>& primitives) {
        const TexturePtr texture = (*materials_)[source.material_index].texture;
        if (!texture || std::ranges::none_of(source.vertices, has_bright_tint)) {
            primitives.push_back(std::move(source));
            return;
        }
        std::array<std::vector<std::uint32_t>, texture_gains.size()> indices_by_gain;
        for (const auto indices : source.indices | std::views::chunk(3)) {
            const std::array triangle{source.vertices[indices[0]], source.vertices[indices[1]],
                                      source.vertices[indices[2]]};
            indices_by_gain[select_gain_index(triangle, texture->get_image())].append_range(indices);
        }
        for (const auto [gain, indices] : std::views::zip(texture_gains, indices_by_gain)) {
            if (indices.empty()) {
                continue;
            }
            Primitive& primitive = primitives.emplace_back(extract_triangles(source, indices));
            primitive.material_index = find_or_add_material(source.material_index, gain);
            for (Vertex& vertex : primitive.vertices) {
                vertex.colour /= gain;
            }
        }
    }

private:
    std::size_t find_or_add_material(std::size_t source_index, double gain) {
        if (gain == 1) {
            return source_index;
        }
        const auto [entry, is_new] = material_indices_.try_emplace({source_index, gain}, materials_->size());
        if (is_new) {
            Material material = (*materials_)[source_index];
            TexturePtr& texture = textures_[{material.texture.get(), gain}];
            if (!texture) {
                texture = multiply_texels(*material.texture, gain);
            }
            material.texture = texture;
            material.name = fmt::format("{} x{}", material.name, gain);
            materials_->push_back(std::move(material));
        }
        return entry->second;
    }

    std::vector<Material>* materials_;
    std::map<std::pair<std::size_t, double>, std::size_t> material_indices_;
    std::map<std::pair<const Texture*, double>, TexturePtr> textures_;
};

} // namespace

Scene bake_bright_tints(Scene scene) {
    check_scene(scene);
    TintBaker baker(scene.materials);
    for (Mesh& mesh : scene.meshes) {
        for (Primitive& primitive : std::exchange(mesh.primitives, {})) {
            baker.split_primitive(std::move(primitive), mesh.primitives);
        }
    }
    return scene;
}

} // namespace ac3::asset
