#pragma once

#include "render/console_pass.hpp"
#include "world/world.hpp"

namespace ac3::world {

/// Projects, fogs and sorts the polygons that are visible in `view`, as the game does.
[[nodiscard]] std::shared_ptr<const render::ConsolePass> build_console_pass(const World& world,
                                                                            const sky::View& view);

} // namespace ac3::world
