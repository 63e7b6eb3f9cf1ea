#pragma once

#include "ac3tool/command.hpp"

#include <array>

/// The commands that show, draw or export a sky or a mission.
namespace ac3::tool {

CommandPtr make_sky_show_command();
CommandPtr make_sky_render_command();
CommandPtr make_sky_export_command();
CommandPtr make_mission_show_command();
CommandPtr make_mission_render_command();
CommandPtr make_mission_export_command();

/// In the order of --help.
inline constexpr std::array draw_command_factories{
    make_sky_show_command,     make_sky_render_command,     make_sky_export_command,
    make_mission_show_command, make_mission_render_command, make_mission_export_command,
};

} // namespace ac3::tool
