#pragma once

#include "mission/models/model.hpp"

#include "psx/gpu.hpp"
#include <ac3/asset/vertex.hpp>

#include <map>

namespace ac3::mission {

/// The palettes that the game fogs and animates, in VRAM halfwords.
inline constexpr io::Rect fog_block{320, 256, 16, 64};

/// How a polygon samples VRAM: its page and CLUT words, decoded.
struct TextureSource {
    int page_x = 0;
    int page_y = 0;
    psx::Depth depth = psx::Depth::bits4;
    /// Both are 0 at 16 bpp.
    int palette_x = 0;
    int palette_y = 0;
    psx::Transparency transparency = psx::Transparency::none;

    [[nodiscard]] static TextureSource make_from_polygon(const Polygon& polygon);
    [[nodiscard]] psx::TexturePage get_page() const { return {page_x, page_y, depth}; }
    /// The palette's row within fog_block, if it starts there.
    [[nodiscard]] std::optional<std::size_t> get_fog_block_row() const;

    auto operator<=>(const TextureSource&) const = default;
};

/// Packs the parts of VRAM that some polygons sample, each through its own palette, into one texture. A UV
/// addresses the centre of a texel, so bilinear filtering stays inside a polygon's UV rectangle without
/// padding.
class TextureAtlas {
public:
    /// 16 times what VRAM can hold at 4 bpp.
    static constexpr std::size_t max_texel_count = std::size_t{32} << 20;

    /// Throws LimitError past max_texel_count.
    explicit TextureAtlas(std::span<const Polygon* const> polygons);

    /// `polygon` must be one of the constructor's.
    [[nodiscard]] std::array<Vec2, 4> get_uvs(const Polygon& polygon) const;
    [[nodiscard]] asset::TexturePtr make_texture(const psx::Vram& vram) const;

private:
    /// A rectangle of a texture page and its position in the atlas.
    struct Region {
        psx::TexelRect rect;
        int x = 0;
        int y = 0;
    };

    void add_polygon(const Polygon& polygon);
    void pack_regions();

    /// The regions of one source do not overlap in its page.
    std::map<TextureSource, std::vector<Region>> regions_by_source_;
    int width_ = 1;
    int height_ = 1;
};

} // namespace ac3::mission
