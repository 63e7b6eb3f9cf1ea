#pragma once

#include <ac3/sky/sky.hpp>

namespace ac3::sky {

/// A ground grid at altitude 0 with blocks on it, which repeats so that it surrounds any camera position.
[[nodiscard]] render::ScenePass make_foreground_pass(const Lighting& lighting, const View& view);

} // namespace ac3::sky
