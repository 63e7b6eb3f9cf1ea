#pragma once

#include <ac3/mod/edit_options.hpp>

#include <array>

/// The window's names for the options that the library's messages mention.
namespace ac3::view::ui {

/// A check item of the Edit menu.
struct EditOptionControl {
    std::string_view option_name;
    const char* label;
    bool mod::EditOptions::* member;
};

inline constexpr std::array edit_option_controls{
    EditOptionControl{"quantise", "Approximate PNG colours", &mod::EditOptions::quantise},
    EditOptionControl{"resize", "Allow another PNG size", &mod::EditOptions::resize},
    EditOptionControl{"opaque", "Allow lost transparency", &mod::EditOptions::opaque},
    EditOptionControl{"overwrite_conflicts", "Overwrite conflicts", &mod::EditOptions::overwrite_conflicts},
    EditOptionControl{"ignore_limits", "Ignore the game's limits", &mod::EditOptions::ignore_limits}};

inline constexpr const char* ignore_edc_label = "Ignore sector checksums";
inline constexpr const char* replace_files_label = "Replace existing files";

[[nodiscard]] bool mentions_option(std::string_view message, std::string_view option_name);
/// Rewrites each `option 'name'` in `message` as the label of its control, or else as a command-line option.
[[nodiscard]] std::string translate_option_names(std::string_view message);

} // namespace ac3::view::ui
