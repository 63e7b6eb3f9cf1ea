#include "mission/models/texture_atlas.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <ranges>

namespace ac3::mission {
namespace {

/// Regions are aligned to this many texels, so that a page has at most 256 of them.
constexpr int region_alignment = 16;

psx::TexelRect get_aligned_uv_rect(const Polygon& polygon) {
    const auto [min_u, max_u] = std::ranges::minmax(polygon.uvs | std::views::transform(&TexelCoordinate::u));
    const auto [min_v, max_v] = std::ranges::minmax(polygon.uvs | std::views::transform(&TexelCoordinate::v));
    const int left = min_u & -region_alignment;
    const int top = min_v & -region_alignment;
    return {left, top, (max_u | (region_alignment - 1)) + 1 - left,
            (max_v | (region_alignment - 1)) + 1 - top};
}

bool have_common_texels(const psx::TexelRect& a, const psx::TexelRect& b) {
    return a.u < b.u + b.width && b.u < a.u + a.width && a.v < b.v + b.height && b.v < a.v + a.height;
}

psx::TexelRect unite_rects(const psx::TexelRect& a, const psx::TexelRect& b) {
    const int left = std::min(a.u, b.u);
    const int top = std::min(a.v, b.v);
    return {left, top, std::max(a.u + a.width, b.u + b.width) - left,
            std::max(a.v + a.height, b.v + b.height) - top};
}

/// Expresses the GPU's blend modes, which apply to texels with the STP bit, as premultiplied alpha.
io::Rgba convert_to_atlas_texel(psx::Colour15 texel, psx::Transparency transparency) {
    const io::Rgba colour = psx::to_rgba(texel);
    if (transparency == psx::Transparency::none || !texel.has_stp()) {
        return colour;
    }
    const bool is_average = transparency == psx::Transparency::average;
    const int divisor = is_average ? 2 : transparency == psx::Transparency::add_quarter ? 4 : 1;
    return {static_cast<std::uint8_t>(colour.r / divisor), static_cast<std::uint8_t>(colour.g / divisor),
            static_cast<std::uint8_t>(colour.b / divisor), static_cast<std::uint8_t>(is_average ? 128 : 0)};
}

} // namespace

TextureSource TextureSource::make_from_polygon(const Polygon& polygon) {
    // The GPU reads depth 3 as 16 bpp.
    const auto depth = std::min(static_cast<psx::Depth>(polygon.page >> 7 & 3), psx::Depth::bits16);
    const int clut = depth == psx::Depth::bits16 ? 0 : polygon.clut;
    return {.page_x = (polygon.page & 15) * 64,
            .page_y = (polygon.page >> 4 & 1) * 256,
            .depth = depth,
            .palette_x = (clut & 63) * 16,
            .palette_y = clut >> 6 & 511,
            .transparency = polygon.is_semi_transparent
                                ? static_cast<psx::Transparency>(polygon.page >> 5 & 3)
                                : psx::Transparency::none};
}

std::optional<std::size_t> TextureSource::get_fog_block_row() const {
    const int row = palette_y - fog_block.y;
    return palette_x == fog_block.x && row >= 0 && row < fog_block.height ? std::optional<std::size_t>(row)
                                                                          : std::nullopt;
}

TextureAtlas::TextureAtlas(std::span<const Polygon* const> polygons) {
    for (const Polygon* polygon : polygons) {
        add_polygon(*polygon);
    }
    pack_regions();
}

void TextureAtlas::add_polygon(const Polygon& polygon) {
    std::vector<Region>& regions = regions_by_source_[TextureSource::make_from_polygon(polygon)];
    psx::TexelRect rect = get_aligned_uv_rect(polygon);
    const auto overlaps_rect = [&](const Region& region) { return have_common_texels(region.rect, rect); };
    for (auto found = std::ranges::find_if(regions, overlaps_rect); found != regions.end();
         found = std::ranges::find_if(regions, overlaps_rect)) {
        rect = unite_rects(rect, found->rect);
        regions.erase(found);
    }
    regions.push_back({rect});
}

void TextureAtlas::pack_regions() {
    std::vector<Region*> sorted_regions;
    std::size_t texel_count = 0;
    for (Region& region : regions_by_source_ | std::views::values | std::views::join) {
        sorted_regions.push_back(&region);
        texel_count += static_cast<std::size_t>(region.rect.width * region.rect.height);
    }
    if (texel_count > max_texel_count) {
        throw LimitError("the models' textures have {} texels, which exceeds the limit of {}", texel_count,
                         max_texel_count);
    }
    // Shelf packing: rows of regions in order of decreasing height.
    std::ranges::stable_sort(sorted_regions, std::greater(),
                             [](const Region* region) { return region->rect.height; });
    const auto max_width = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::sqrt(texel_count))));
    int x = 0;
    int y = 0;
    for (Region* region : sorted_regions) {
        if (x > 0 && x + region->rect.width > max_width) {
            x = 0;
            y = height_;
        }
        region->x = x;
        region->y = y;
        x += region->rect.width;
        width_ = std::max(width_, x);
        height_ = std::max(height_, y + region->rect.height);
    }
}

std::array<Vec2, 4> TextureAtlas::get_uvs(const Polygon& polygon) const {
    const psx::TexelRect first_texel{polygon.uvs[0].u, polygon.uvs[0].v, 1, 1};
    const Region& region = *std::ranges::find_if(
        regions_by_source_.at(TextureSource::make_from_polygon(polygon)),
        [&](const Region& other) { return have_common_texels(other.rect, first_texel); });
    const Vec2 offset(region.x - region.rect.u + 0.5, region.y - region.rect.v + 0.5);
    std::array<Vec2, 4> uvs{};
    std::ranges::transform(polygon.uvs, uvs.begin(), [&](TexelCoordinate texel) {
        return (Vec2(texel.u, texel.v) + offset) / Vec2(width_, height_);
    });
    return uvs;
}

asset::TexturePtr TextureAtlas::make_texture(const psx::Vram& vram) const {
    io::Image image(width_, height_);
    for (const auto& [source, regions] : regions_by_source_) {
        const psx::PaletteCache palette = psx::read_palette(vram, source.palette_x, source.palette_y);
        for (const Region& region : regions) {
            const psx::Texels texels = psx::read_texels(vram, source.get_page(), palette, region.rect);
            for (int y = 0; y < texels.height; ++y) {
                std::transform(&texels.at(0, y), &texels.at(0, y) + texels.width,
                               &image.at(region.x, region.y + y),
                               [transparency = source.transparency](psx::Colour15 texel) {
                                   return convert_to_atlas_texel(texel, transparency);
                               });
            }
        }
    }
    return std::make_shared<asset::Texture>(std::move(image));
}

} // namespace ac3::mission
