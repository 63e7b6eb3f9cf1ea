#pragma once

#include "sky/frame_context.hpp"
#include "sky/particle_lattice.hpp"

/// The particles near the camera that SkyboxFile::effect selects. They are for a single frustum only.
namespace ac3::sky {

/// The lines of Effect::glowing_streaks, which are drawn behind the clouds.
void draw_background_effect(Painter& painter, const FrameContext& context);
/// Speed streaks, rain, snow, or the full-screen glow of Effect::glowing_streaks.
void draw_foreground_effect(Painter& painter, const FrameContext& context);

// `effect` is from Effect::speed_streaks to Effect::glowing_streaks.
[[nodiscard]] ParticleLattice make_effect_lattice(const FrameContext& context, Effect effect);
/// The camera-relative position of one copy of particle `index`.
[[nodiscard]] Vec3 compute_particle_position(const FrameContext& context, Effect effect, int index);

} // namespace ac3::sky
