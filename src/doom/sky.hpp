#pragma once

#include "doom/maps.hpp"
#include <ac3/io/progress.hpp>
#include <ac3/sky/sky.hpp>

namespace ac3::doom {

inline constexpr int screen_width = 320;
inline constexpr int screen_height = 200;

/// Style::console reproduces the engine's 320 x 200 screen; the other styles draw a capped cylinder.
/// Throws FormatError if a texture is missing or corrupt.
[[nodiscard]] sky::SkyPtr open_sky(const Game& game, const MapSky& map_sky);

/// Returns a PWAD that replaces every sky texture of `iwad` with `sky`, rendered from the position of `view`.
[[nodiscard]] Bytes build_sky_pwad(const sky::Sky& sky, const sky::View& view, const Game& iwad,
                                   const io::Progress& progress);

} // namespace ac3::doom
