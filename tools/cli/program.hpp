#pragma once

#include "cli/option.hpp"

namespace ac3::cli {

inline constexpr int exit_success = 0;
/// Invalid or corrupt input, or a write error.
inline constexpr int exit_failure = 1;
inline constexpr int exit_usage_error = 2;

/// The command-line definition of a program or of one of its commands.
struct Usage {
    /// `ac3tool`, or `ls`, or `sky show`.
    std::string name;
    /// One line without a full stop.
    std::string summary;
    /// Complete sentences; may be empty.
    std::string details;
    std::vector<Option> options;
    /// Complete command lines.
    std::vector<std::string> examples;
};

struct Program {
    Usage usage;
    /// Empty for a program without subcommands.
    std::vector<Usage> commands;
};

struct ParseResult {
    /// Set if the program must exit immediately, because help or a usage error has been printed.
    std::optional<int> exit_status;
    /// Index into Program::commands.
    std::size_t command_index = 0;
};

/// Parses `argv` and calls each option's store_value. Global options are also accepted after a command.
/// Handles `help`, --help, --version, --man-page and --completion.
[[nodiscard]] ParseResult parse_arguments(const Program& program, int argc, char** argv);

/// Such as `ac3tool ls SOURCE [PATH] [options]`.
[[nodiscard]] std::string format_synopsis(const Program& program, const Usage& command);
/// `command_prefix` is the parsed subcommand names: empty, `sky` or `sky show`.
[[nodiscard]] std::string format_help(const Program& program, std::string_view command_prefix);
[[nodiscard]] std::string format_man_page(const Program& program);
[[nodiscard]] std::string format_bash_completion(const Program& program);

/// Such as `-o, --output DIR` or `PATH...`.
[[nodiscard]] std::string format_option_label(const Option& option);
/// Returns `option.help` followed by `option.choices`, if any.
[[nodiscard]] std::string format_option_help(const Option& option);

} // namespace ac3::cli
