#pragma once

#include "mission/models/model_meshes.hpp"

#include <ac3/mission/sky_file.hpp>
#include <ac3/render/prepared_scene.hpp>

/// The game's palette fog and palette animation.
namespace ac3::world {

inline constexpr int full_fog_level = 16;

/// The current colour of an animated palette entry at (`x`, `y`) in VRAM.
struct AnimatedEntry {
    int x = 0;
    int y = 0;
    psx::Colour15 colour;

    bool operator==(const AnimatedEntry&) const = default;
};

[[nodiscard]] mission::PaletteRows find_animated_rows(const mission::SkyboxFile& sky_file);
/// `frame` is the time in game frames.
[[nodiscard]] std::vector<AnimatedEntry> animate_palettes(const mission::SkyboxFile& sky_file,
                                                          const psx::Vram& vram, std::int64_t frame);

/// Multiplies the fog's distances by `scale`. The result is disabled unless `0 < fog_start < fog_end`.
[[nodiscard]] render::Fog make_fog(const mission::SkyboxFile& sky_file, double scale = 1);
/// From 0 to full_fog_level, for a polygon at `depth`.
[[nodiscard]] int compute_fog_level(const mission::SkyboxFile& sky_file, int depth);
/// Returns the 16 or 256 entries of `source` at `fog_level`, or none at 16 bpp.
[[nodiscard]] std::vector<psx::Colour15> make_fogged_palette(const psx::Vram& vram,
                                                             const mission::TextureSource& source,
                                                             std::span<const AnimatedEntry> entries,
                                                             PSXRGB horizon, int fog_level);

} // namespace ac3::world
