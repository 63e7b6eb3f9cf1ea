#include "sky/bake.hpp"

#include "sky/cube_map.hpp"
#include "sky/filter.hpp"
#include "sky/shapes.hpp"

#include <ac3/core/parallel.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

namespace ac3::sky {
namespace {

constexpr int atlas_page_size = 2048;
constexpr int min_patch_size = 7;
constexpr int max_patch_size = 1024;
/// Alpha is 255 where a quad changes a channel by at least this value. Smaller contributions are
/// underestimated by at most a quarter of it.
constexpr double full_alpha_threshold = 8;

bool is_blended(const render::QuadBatch& batch) {
    return batch.material.blend != asset::BlendMode::opaque;
}

/// Resampling through BackdropCubeMap would blur stars and lines, so bake_patch() adds them separately.
bool is_fine_detail(const render::QuadBatch& batch) {
    return batch.material == get_soft_disc_material();
}

/// The atlas rectangle of one quad. The quad's vertices map to the centres of its corner texels.
struct Patch {
    const render::QuadBatch* batch;
    const render::Quad* quad;
    glm::ivec2 size;
    std::size_t page = 0;
    glm::ivec2 origin{};
};

/// False only if no point of `quad` is in the frustum of `projection`.
bool may_intersect_frustum(const render::Quad& quad, const render::Projection& projection) {
    return std::ranges::all_of(projection.get_side_planes(), [&](const Vec3& plane) {
        return std::ranges::any_of(quad, [&](const asset::Vertex& vertex) {
            return glm::dot(projection.to_homogeneous(vertex.position), plane) >= 0;
        });
    });
}

/// The composited sky without the is_fine_detail() meshes. Only the faces that a patch covers are drawn.
class BackdropCubeMap {
public:
    BackdropCubeMap(render::QuadList geometry, const View& view, std::span<const Patch> patches,
                    const io::Progress& progress) {
        std::erase_if(geometry.batches, is_fine_detail);
        for (std::size_t face = 0; face < cube_face_count; ++face) {
            projections_.push_back(make_projection(orient_to_face(view, face)));
        }
        parallel_for(cube_face_count, [&](std::size_t face) {
            progress.throw_if_cancelled();
            if (std::ranges::any_of(patches, [&](const Patch& patch) {
                    return may_intersect_frustum(*patch.quad, projections_[face]);
                })) {
                faces_[face] = render::draw_smooth(project_geometry(geometry, projections_[face]));
            }
        });
    }

    /// `direction` must point at one of the patches.
    [[nodiscard]] Colour sample_direction(const Vec3& direction) const {
        const std::size_t face = select_cube_face(direction);
        const render::Projection& projection = projections_[face];
        const Vec3 point = projection.to_homogeneous(direction);
        const Vec2 offset = point.z > 0 ? Vec2(point) / point.z : Vec2(0);
        return to_colour(sample_bilinear(faces_[face], offset + projection.half_size));
    }

private:
    std::vector<render::Projection> projections_;
    std::array<io::Image, cube_face_count> faces_;
};

glm::ivec2 compute_patch_size(const render::Quad& quad, double focal_length) {
    const auto count_edge_texels = [&](std::size_t from, std::size_t to) {
        const Vec3& a = quad[from].position;
        const Vec3& b = quad[to].position;
        const double angle = std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
        return std::clamp(static_cast<int>(angle * focal_length) + 2, min_patch_size, max_patch_size);
    };
    return {std::max(count_edge_texels(0, 1), count_edge_texels(2, 3)),
            std::max(count_edge_texels(0, 2), count_edge_texels(1, 3))};
}

/// Shelf-packs `patches` in order of decreasing height and returns the transparent atlas pages.
std::vector<io::Image> pack_atlas(std::vector<Patch>& patches) {
    std::vector<std::size_t> order(patches.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t i) { return patches[i].size.y; });
    std::vector<int> page_heights;
    glm::ivec2 cursor(atlas_page_size, 0);
    for (const std::size_t i : order) {
        Patch& patch = patches[i];
        if (cursor.x + patch.size.x > atlas_page_size) {
            if (page_heights.empty() || page_heights.back() + patch.size.y > atlas_page_size) {
                page_heights.push_back(0);
            }
            cursor = {0, page_heights.back()};
            page_heights.back() += patch.size.y;
        }
        patch.page = page_heights.size() - 1;
        patch.origin = cursor;
        cursor.x += patch.size.x;
    }
    std::vector<io::Image> pages;
    pages.reserve(page_heights.size());
    for (const int height : page_heights) {
        pages.emplace_back(atlas_page_size, height, io::Rgba{0, 0, 0, 0});
    }
    return pages;
}

asset::Vertex mix_vertices(const asset::Vertex& from, const asset::Vertex& to, double fraction) {
    return {glm::mix(from.position, to.position, fraction), glm::mix(from.colour, to.colour, fraction),
            glm::mix(from.uv, to.uv, fraction)};
}

/// The colour that a quad adds or subtracts at `point`, with its opacity in alpha. `texels` may be null.
Channels sample_contribution(const io::Image* texels, const asset::Vertex& point) {
    if (texels == nullptr) {
        return {point.colour, 0};
    }
    return to_channels(sample_bilinear(*texels, point.uv * Vec2(texels->width, texels->height))) *
           Channels(point.colour / asset::neutral_tint, 1);
}

void bake_patch(io::Image& page, const Patch& patch, const BackdropCubeMap& backdrop) {
    const double contribution_weight = is_fine_detail(*patch.batch) ? 1 : 0;
    const asset::TexturePtr& texture = patch.batch->material.texture;
    const io::Image* texels = texture ? &texture->get_premultiplied_image() : nullptr;
    const render::Quad& quad = *patch.quad;
    // The top and bottom end of each column.
    std::vector<std::array<asset::Vertex, 2>> columns(patch.size.x);
    for (int x = 0; x < patch.size.x; ++x) {
        const double fraction = x / (patch.size.x - 1.0);
        columns[x] = {mix_vertices(quad[0], quad[1], fraction), mix_vertices(quad[2], quad[3], fraction)};
    }
    for (int y = 0; y < patch.size.y; ++y) {
        const double fraction = y / (patch.size.y - 1.0);
        io::Rgba* pixel = &page.at(patch.origin.x, patch.origin.y + y);
        for (const auto& [top, bottom] : columns) {
            const asset::Vertex point = mix_vertices(top, bottom, fraction);
            const Channels contribution = sample_contribution(texels, point);
            const Colour colour =
                backdrop.sample_direction(point.position) + Colour(contribution) * contribution_weight;
            const double alpha =
                std::max({contribution.x, contribution.y, contribution.z}) * 255 / full_alpha_threshold +
                contribution.w;
            *pixel++ = to_pixel({colour, alpha});
        }
    }
}

render::Quad map_quad_to_atlas(const Patch& patch, const io::Image& page) {
    render::Quad quad = *patch.quad;
    for (int i = 0; i < 4; ++i) {
        const glm::ivec2 texel = patch.origin + (patch.size - 1) * glm::ivec2(i % 2, i / 2);
        quad[i].uv = (Vec2(texel) + 0.5) / Vec2(page.width, page.height);
        quad[i].colour = asset::neutral_tint;
    }
    return quad;
}

} // namespace

BakedScene bake_blended_quads(const render::QuadList& geometry, const View& view,
                              const io::Progress& progress) {
    std::vector<Patch> patches;
    const double focal_length = get_focal_length(view);
    for (const render::QuadBatch& batch : geometry.batches) {
        for (std::size_t i = 0; is_blended(batch) && i < batch.quads.size(); ++i) {
            patches.push_back({&batch, &batch.quads[i], compute_patch_size(batch.quads[i], focal_length)});
        }
    }
    BakedScene result{.pages = pack_atlas(patches)};
    if (!patches.empty()) {
        const BackdropCubeMap backdrop(geometry, view, patches, progress);
        parallel_for(patches.size(), [&](std::size_t i) {
            progress.throw_if_cancelled();
            bake_patch(result.pages[patches[i].page], patches[i], backdrop);
        });
    }
    for (const Patch& patch : patches) {
        result.quads.push_back(
            {patch.batch->name, patch.page, map_quad_to_atlas(patch, result.pages[patch.page])});
    }
    return result;
}

} // namespace ac3::sky
