#pragma once

#include "support/files.hpp"

namespace ac3::test {

/// One command-line argument, implicitly constructed from a string or a path.
struct CommandArgument {
    CommandArgument(const char* argument) : text(argument) {}
    CommandArgument(std::string argument) : text(std::move(argument)) {}
    CommandArgument(const fs::path& path) : text(path.string()) {}

    std::string text;
};

struct ProcessResult {
    /// The exit status, or 128 plus the number of the terminating signal.
    int status = 0;
    std::string out;
    std::string err;
};

/// Runs `command` and waits for it to exit. Searches PATH, then /usr/games.
[[nodiscard]] ProcessResult run_program(const std::vector<CommandArgument>& command,
                                        const fs::path& working_directory = ".");
/// Like run_program(), but returns stdout and throws if the exit status is not 0.
std::string run_program_checked(const std::vector<CommandArgument>& command,
                                const fs::path& working_directory = ".");

/// Returns the path of the executable `name` in the build tree.
[[nodiscard]] fs::path get_built_program_path(std::string_view name);
[[nodiscard]] ProcessResult run_ac3tool(std::vector<CommandArgument> arguments);
std::string run_ac3tool_checked(std::vector<CommandArgument> arguments);

} // namespace ac3::test
