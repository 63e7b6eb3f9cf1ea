#pragma once

#include "mission/sound/sound_bank.hpp"

/// Synthesised sounds.
namespace ac3::demo {

/// Sounds 84 and 85: the engine and the afterburner, which both loop.
[[nodiscard]] const mission::SoundBank& get_aircraft_sound_bank();
/// Sounds 88 to 91: a chime, a looping lock-on tone, a missile launch and an explosion.
[[nodiscard]] const mission::SoundBank& get_mission_sound_bank();

} // namespace ac3::demo
