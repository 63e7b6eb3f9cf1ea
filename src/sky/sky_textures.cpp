#include "sky/sky_textures.hpp"

#include "sky/shapes.hpp"

#include <algorithm>
#include <mutex>
#include <utility>

namespace ac3::sky {
namespace {

using VramPtr = std::shared_ptr<const psx::Vram>;

constexpr psx::TexturePage sky_page{576, 256};
constexpr psx::TexturePage flare_page{512, 256};
constexpr psx::TexturePage streak_page{448, 256};
constexpr int page_side = psx::TexturePage::side;
constexpr int palette_x = 352;
constexpr int first_cloud_palette_row = 311;
constexpr int ring_palette_row = 315;
constexpr int ring_top = 128;

/// Indexed by FlareGhost::Shape.
constexpr std::array<psx::TexelRect, 4> ghost_rects{
    {{192, 32, 32, 32}, {224, 32, 32, 32}, {224, 0, 16, 16}, {240, 0, 16, 16}}};

psx::Texels read_sky_texels(const psx::Vram& vram, psx::TexturePage page, int palette_row,
                            psx::TexelRect rect) {
    return psx::read_texels(vram, page, psx::read_palette(vram, palette_x, palette_row), rect);
}

SkyTexture make_vram_texture(const VramPtr& vram, psx::TexturePage page, int palette_row, psx::TexelRect rect,
                             std::optional<TextureSmoothing> smoothing = {}) {
    return {[=] { return read_sky_texels(*vram, page, palette_row, rect); }, {.smoothing = smoothing}};
}

void copy_texels(const psx::Texels& source, psx::Texels& target, int left, int top) {
    for (int y = 0; y < source.height; ++y) {
        std::copy_n(&source.at(0, y), source.width, &target.at(left, top + y));
    }
}

SkyTexture make_ring_texture(const VramPtr& vram, int strip_height) {
    const auto join_strips = [=] {
        const int strip_count = (page_side - ring_top) / strip_height;
        psx::Texels joined(page_side * strip_count, strip_height);
        for (int strip = 0; strip < strip_count; ++strip) {
            copy_texels(read_sky_texels(*vram, sky_page, ring_palette_row,
                                        {0, ring_top + strip * strip_height, page_side, strip_height}),
                        joined, strip * page_side, 0);
        }
        return joined;
    };
    return {join_strips, {.wrap_mode = asset::WrapMode::repeat}};
}

psx::Texels read_planet_texels(const psx::Vram& vram) {
    const psx::PaletteCache palette = psx::read_palette(vram, 768, 255);
    psx::Texels map(2 * page_side, 2 * page_side);
    for (int page = 0; page < 4; ++page) {
        copy_texels(psx::read_texels(vram, {512 + 128 * page, 0, psx::Depth::bits8}, palette), map,
                    page % 2 * page_side, page / 2 * page_side);
    }
    return map;
}

std::vector<asset::Material> make_sky_materials(const psx::Texels& texels, const SkyTexture::Options& options,
                                                asset::BlendMode blend, bool is_enlarged) {
    if (options.filtered_texture) {
        return {{options.filtered_texture, blend}};
    }
    if (blend != asset::BlendMode::subtract) {
        asset::TexturePtr texture = psx::make_texture(
            texels, options.wrap_mode,
            blend == asset::BlendMode::opaque ? psx::StpMode::opaque : psx::StpMode::additive);
        if (options.smoothing && is_enlarged) {
            texture = std::make_shared<asset::Texture>(
                enlarge_round_sprite(texture->get_premultiplied_image(), *options.smoothing));
        }
        return {{texture, blend}};
    }
    std::vector<asset::Material> materials;
    for (const bool has_stp : {true, false}) {
        psx::Texels filtered = texels;
        std::ranges::replace_if(
            filtered.pixels, [=](psx::Colour15 texel) { return texel.has_stp() != has_stp; },
            psx::Colour15{});
        if (!std::ranges::all_of(filtered.pixels, &psx::Colour15::is_transparent)) {
            materials.push_back({psx::make_texture(filtered, options.wrap_mode),
                                 has_stp ? asset::BlendMode::subtract : asset::BlendMode::add});
        }
    }
    return materials;
}

} // namespace

struct SkyTexture::Cache {
    std::function<psx::Texels()> read_texels;
    Options options;
    std::once_flag texels_flag;
    psx::Texels texels;
    bool is_blank = true;
    struct MaterialSet {
        std::once_flag flag;
        std::vector<asset::Material> materials;
    };
    /// Indexed by whether the sprite is enlarged, and by asset::BlendMode.
    std::array<std::array<MaterialSet, 3>, 2> material_sets;
};

SkyTexture::SkyTexture(std::function<psx::Texels()> read_texels, Options options)
    : cache_(std::make_shared<Cache>(std::move(read_texels), std::move(options))) {}

const psx::Texels& SkyTexture::get_texels() const {
    Cache& cache = *cache_;
    std::call_once(cache.texels_flag, [&] {
        cache.texels = cache.read_texels();
        cache.is_blank = std::ranges::all_of(cache.texels.pixels, &psx::Colour15::is_transparent);
    });
    return cache.texels;
}

psx::TexelRect SkyTexture::get_rect() const {
    const psx::Texels& texels = get_texels();
    return {0, 0, texels.width, texels.height};
}

bool SkyTexture::is_blank() const {
    static_cast<void>(get_texels());
    return cache_->is_blank;
}

std::span<const asset::Material> SkyTexture::get_materials(asset::BlendMode blend, SpriteSize size) const {
    const bool is_enlarged = size == SpriteSize::enlarged && cache_->options.smoothing;
    Cache::MaterialSet& set = cache_->material_sets.at(is_enlarged ? 1 : 0).at(std::to_underlying(blend));
    std::call_once(set.flag, [&] {
        set.materials = make_sky_materials(get_texels(), cache_->options, blend, is_enlarged);
    });
    return set.materials;
}

const SkyTexture& SkyTexture::get_self_or_soft_disc() const {
    static const SkyTexture soft_disc([] { return psx::to_texels(*get_soft_disc_material().texture); },
                                      {.filtered_texture = get_soft_disc_material().texture});
    return is_blank() ? soft_disc : *this;
}

SkyTextures::SkyTextures(const VramPtr& vram)
    : short_ring(make_ring_texture(vram, 32)), tall_ring(make_ring_texture(vram, 64)),
      tile(make_vram_texture(vram, sky_page, ring_palette_row, {0, ring_top, 64, 64})),
      disc(make_vram_texture(vram, sky_page, 316, {128, 32, 32, 32}, TextureSmoothing{.scale = 4})),
      rays(make_vram_texture(vram, sky_page, 317, {160, 32, 32, 32},
                             TextureSmoothing{TextureSmoothing::Direction::radial, true, 4})),
      snowflake(make_vram_texture(vram, flare_page, 280, {240, 16, 16, 16})),
      speed_streak(make_vram_texture(vram, streak_page, 259, {0, 192, 64, 64})),
      planet([=] { return read_planet_texels(*vram); }, {}) {
    int palette_row = first_cloud_palette_row;
    for (CloudTextures& cloud_textures : cloud_palettes) {
        for (int index = 0; index < 4; ++index) {
            cloud_textures.near_textures[index] =
                make_vram_texture(vram, sky_page, palette_row, {64 * index, 0, 64, 32});
            cloud_textures.far_textures[index] =
                make_vram_texture(vram, sky_page, palette_row, {32 * index, 32, 32, 16});
        }
        ++palette_row;
    }
    std::ranges::transform(flare_ghosts, ghost_textures.begin(), [&](const FlareGhost& ghost) {
        return make_vram_texture(vram, flare_page, ghost.palette_row,
                                 ghost_rects.at(std::to_underlying(ghost.shape)),
                                 TextureSmoothing{.is_quadrant = ghost.is_quadrant()});
    });
}

} // namespace ac3::sky
