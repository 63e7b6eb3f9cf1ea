#pragma once

#include "ac3tool/command.hpp"

#include <array>

/// The commands that extract, convert or patch files. NAME.cpp defines make_NAME_command().
namespace ac3::tool {

CommandPtr make_extract_command();
CommandPtr make_diff_command();
CommandPtr make_patch_command();
CommandPtr make_pack_command();
CommandPtr make_sky_set_command();
CommandPtr make_sky_copy_command();
CommandPtr make_tim_to_png_command();
CommandPtr make_tim_from_png_command();
CommandPtr make_tim_set_command();
CommandPtr make_ulz_compress_command();
CommandPtr make_ulz_decompress_command();
CommandPtr make_demo_command();

/// In the order of --help.
inline constexpr std::array modify_command_factories{
    make_extract_command, make_diff_command,         make_patch_command,          make_pack_command,
    make_sky_set_command, make_sky_copy_command,     make_tim_to_png_command,     make_tim_from_png_command,
    make_tim_set_command, make_ulz_compress_command, make_ulz_decompress_command, make_demo_command,
};

} // namespace ac3::tool
