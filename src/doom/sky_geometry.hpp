#pragma once

#include "doom/game.hpp"

/// The engines' sky texture mapping. Columns run anticlockwise from due east, which mirrors the texture.
namespace ac3::doom {

inline constexpr int columns_per_revolution = 1024;
inline constexpr double column_zero_heading = 90;
/// Distance to the projection plane in pixels; one pixel is one sky texture row.
inline constexpr double projection_distance = 160;
inline constexpr int declared_sky_height = 128;

struct SkyRowLayout {
    /// The texture row whose top edge is on the horizon, before wrapping modulo the height.
    int horizon_row = 0;
    /// The standard row count. If it exceeds declared_sky_height, the engine reads the extra rows from the
    /// patch.
    int height = 0;
};

[[nodiscard]] constexpr SkyRowLayout get_sky_row_layout(Engine engine) {
    if (engine == Engine::doom) {
        return {100, declared_sky_height};
    }
    return engine == Engine::strife ? SkyRowLayout{199, declared_sky_height} : SkyRowLayout{200, 200};
}

[[nodiscard]] constexpr int count_rows_above_horizon(Engine engine, int height) {
    return (get_sky_row_layout(engine).horizon_row - 1) % height + 1;
}

} // namespace ac3::doom
