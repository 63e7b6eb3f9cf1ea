#pragma once

#include "sky/frame_context.hpp"

/// Spheres that replace the gradient in exports of the other sky modes, and in Style::dome.
namespace ac3::sky {

/// Hides the background colour of the program that displays an export.
void add_black_sphere(render::QuadList& geometry);
/// The Skies article's five rings.
void add_dome(render::QuadList& geometry, const FrameContext& context);

} // namespace ac3::sky
