#pragma once

#include <cstdint>

namespace ac3::sky {

/// The values of mission::SkyboxFile::effect.
enum class Effect : std::uint8_t { none, speed_streaks, rain, snow, glowing_streaks, sprite_field };

} // namespace ac3::sky
