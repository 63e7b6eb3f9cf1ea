#pragma once

#include "world/world.hpp"

namespace ac3::world {

/// The polygon that is visible at a pixel.
struct PickResult {
    /// Such as `tile 309 at column 130, row 125`, or the result of format_unit_name().
    std::string name;
    /// Unset for a tile.
    std::optional<std::size_t> unit_id;
    std::string model_path;
    /// The TIM that was uploaded last to the texel's VRAM word. Empty if there is none.
    std::string texture_path;
    Vec3 position{};
};

/// `point` is in the pixels of sky::get_frame_size(). Considers only what `view` draws.
[[nodiscard]] std::optional<PickResult> pick_polygon(const World& world, const sky::View& view,
                                                     sky::ScreenPoint point);

} // namespace ac3::world
