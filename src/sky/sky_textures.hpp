#pragma once

#include "psx/texture_page.hpp"
#include "sky/texture_smoothing.hpp"

#include <functional>
#include <optional>
#include <span>

namespace ac3::sky {

/// Enlarging a sprite takes milliseconds, and is visible only in an image larger than the console's.
enum class SpriteSize { original, enlarged };

/// A texture in the forms that both styles need. Each form is made on first use. Copies share them.
class SkyTexture {
public:
    struct Options {
        asset::WrapMode wrap_mode = asset::WrapMode::clamp;
        std::optional<TextureSmoothing> smoothing;
        /// Replaces the filtered texture that would be made from the texels.
        asset::TexturePtr filtered_texture;
    };

    SkyTexture() = default;
    SkyTexture(std::function<psx::Texels()> read_texels, Options options);

    [[nodiscard]] const psx::Texels& get_texels() const;
    [[nodiscard]] psx::TexelRect get_rect() const;
    /// True if every texel is transparent, as in VRAM that was never written.
    [[nodiscard]] bool is_blank() const;
    /// The materials with which to draw a quad, in order. Only BlendMode::subtract can need two, because it
    /// does not support opaque texels.
    [[nodiscard]] std::span<const asset::Material> get_materials(asset::BlendMode blend,
                                                                 SpriteSize size) const;
    /// Returns a soft white disc instead of a blank texture.
    [[nodiscard]] const SkyTexture& get_self_or_soft_disc() const;

private:
    struct Cache;

    std::shared_ptr<Cache> cache_;
};

struct CloudTextures {
    std::array<SkyTexture, 4> near_textures;
    std::array<SkyTexture, 4> far_textures;
};

/// One of the ten sprites of a lens flare.
struct FlareGhost {
    enum class Shape { left_quadrant, right_quadrant, left_full, right_full };

    Shape shape;
    int threshold;
    int palette_row;
    int half_size;
    /// Position on the line from the screen centre (0) to the sun (4096).
    int axis_position;

    [[nodiscard]] bool is_quadrant() const { return shape <= Shape::right_quadrant; }
};

inline constexpr std::array<FlareGhost, 10> flare_ghosts{
    {{FlareGhost::Shape::left_quadrant, 48, 269, 46, -4500},
     {FlareGhost::Shape::right_quadrant, 16, 267, 22, -3600},
     {FlareGhost::Shape::right_full, 48, 265, 8, -2700},
     {FlareGhost::Shape::right_quadrant, 32, 266, 16, -2100},
     {FlareGhost::Shape::left_full, 52, 266, 6, -1700},
     {FlareGhost::Shape::left_full, 40, 266, 9, -1400},
     {FlareGhost::Shape::right_full, 48, 265, 3, -900},
     {FlareGhost::Shape::right_full, 28, 265, 2, 400},
     {FlareGhost::Shape::right_quadrant, 56, 266, 9, 2000},
     {FlareGhost::Shape::right_quadrant, 0, 268, 14, 2800}}};

/// All textures of a mission's sky, including those that its files do not enable.
struct SkyTextures {
    explicit SkyTextures(const std::shared_ptr<const psx::Vram>& vram);

    [[nodiscard]] const CloudTextures& get_cloud_textures(std::size_t layer, bool from_above) const {
        return cloud_palettes[layer + (from_above ? 2 : 0)];
    }

    std::array<CloudTextures, 4> cloud_palettes;
    /// The ring's strips concatenated horizontally, so that bilinear filtering is continuous across segments.
    SkyTexture short_ring;
    SkyTexture tall_ring;
    /// For the sprite field, the ceiling and the tunnel.
    SkyTexture tile;
    SkyTexture disc;
    SkyTexture rays;
    std::array<SkyTexture, flare_ghosts.size()> ghost_textures;
    SkyTexture snowflake;
    SkyTexture speed_streak;
    /// The four pages of the map as one image of 512 × 512 texels.
    SkyTexture planet;
};

} // namespace ac3::sky
