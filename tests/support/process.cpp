#include "support/process.hpp"

#include <ac3/core/error.hpp>

#include <cstdlib>

namespace ac3::test {
namespace {

std::string quote_for_shell(const CommandArgument& argument) {
    std::string quoted = "'";
    for (const char c : argument.text) {
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return quoted + "' ";
}

std::vector<CommandArgument> prepend_ac3tool(std::vector<CommandArgument> arguments) {
    arguments.insert(arguments.begin(), get_built_program_path("ac3tool"));
    return arguments;
}

} // namespace

ProcessResult run_program(const std::vector<CommandArgument>& command, const fs::path& working_directory) {
    const TemporaryDirectory temporary_directory;
    std::string command_line =
        fmt::format("cd {}&& PATH=\"$PATH:/usr/games\" ", quote_for_shell(working_directory));
    for (const CommandArgument& argument : command) {
        command_line += quote_for_shell(argument);
    }
    command_line += fmt::format(
        "</dev/null >{}2>{}; echo $? >{}", quote_for_shell(temporary_directory / "out"),
        quote_for_shell(temporary_directory / "err"), quote_for_shell(temporary_directory / "status"));
    // NOLINTNEXTLINE(bugprone-command-processor): the shell does the redirection, and every word is quoted.
    if (std::system(command_line.c_str()) != 0) {
        throw Error("the shell could not run {}", command_line);
    }
    return {std::stoi(read_text(temporary_directory / "status")), read_text(temporary_directory / "out"),
            read_text(temporary_directory / "err")};
}

std::string run_program_checked(const std::vector<CommandArgument>& command,
                                const fs::path& working_directory) {
    ProcessResult result = run_program(command, working_directory);
    if (result.status != 0) {
        throw Error("{} exited with status {}: {}{}", command.front().text, result.status, result.err,
                    result.out);
    }
    return std::move(result.out);
}

fs::path get_built_program_path(std::string_view name) {
    return fs::path(AC3_BIN_DIR) / name;
}

ProcessResult run_ac3tool(std::vector<CommandArgument> arguments) {
    return run_program(prepend_ac3tool(std::move(arguments)));
}

std::string run_ac3tool_checked(std::vector<CommandArgument> arguments) {
    return run_program_checked(prepend_ac3tool(std::move(arguments)));
}

} // namespace ac3::test
