#pragma once

#include "ac3tool/command.hpp"

#include <array>

/// The commands that report on a source. NAME.cpp defines make_NAME_command().
namespace ac3::tool {

CommandPtr make_info_command();
CommandPtr make_ls_command();
CommandPtr make_cat_command();
CommandPtr make_show_command();
CommandPtr make_contact_sheet_command();
CommandPtr make_missions_command();
CommandPtr make_fields_command();
CommandPtr make_find_command();
CommandPtr make_verify_command();

/// In the order of --help.
inline constexpr std::array inspect_command_factories{
    make_info_command,     make_ls_command,     make_cat_command,  make_show_command,
    make_missions_command, make_fields_command, make_find_command, make_contact_sheet_command,
    make_verify_command,
};

} // namespace ac3::tool
