#pragma once

#include "render/projection.hpp"

#include <ac3/render/quad_list.hpp>
#include <ac3/sky/sky.hpp>

#include <numbers>

namespace ac3::sky {

inline constexpr double pi = std::numbers::pi;

[[nodiscard]] render::Projection make_projection(const View& view);
/// Returns `view` with the sky camera, whose displacement is scaled by View::parallax.
[[nodiscard]] View apply_parallax(const Sky& sky, View view);

} // namespace ac3::sky
