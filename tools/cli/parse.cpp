#include "cli/program.hpp"

#include "cli/suggestions.hpp"
#include "core/text.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#ifdef _WIN32
#include <boost/nowide/args.hpp>
#endif
#include <fmt/format.h>

namespace ac3::cli {
namespace {

/// CLI11 parses `[...]` as a list. Appending NUL, which argv cannot contain, disables that syntax.
constexpr char bracket_sentinel = '\0';

std::string strip_bracket_sentinel(std::string value) {
    std::erase(value, bracket_sentinel);
    return value;
}

std::string resolve_choice(const Option& option, const std::string& value) {
    for (const std::string& choice : option.choices) {
        if (is_equal_ignoring_case(choice, value)) {
            return choice;
        }
    }
    if (!option.choices.empty()) {
        throw UsageError("'{}' is not one of {}", value, fmt::join(option.choices, ", "));
    }
    return value;
}

void add_option(CLI::App& app, const Option& option) {
    if (option.is_flag()) {
        app.add_flag_callback(option.names, [&option] { option.store_value(""); });
        return;
    }
    CLI::Option* parser_option = app.add_option(option.names, [&option](const CLI::results_t& values) {
        try {
            for (const std::string& value : values) {
                option.store_value(resolve_choice(option, strip_bracket_sentinel(value)));
            }
        } catch (const UsageError& error) {
            throw UsageError("{}: {}", option.names.substr(option.names.rfind(',') + 1), error.what());
        }
        return true;
    });
    parser_option->required(option.is_required);
    if (option.is_repeatable) {
        parser_option->expected(1, -1)->allow_extra_args(option.is_positional())->take_all();
    }
}

CLI::App& add_command(CLI::App& root_app, const Usage& command, std::span<const std::string> arguments) {
    CLI::App* app = &root_app;
    bool is_named = true;
    for (const std::string_view word : split_text(command.name, " ")) {
        is_named = is_named && std::ranges::contains(arguments, word);
        const auto existing = app->get_subcommands(
            [word](const CLI::App* subcommand) { return subcommand->get_name() == word; });
        app = existing.empty() ? app->add_subcommand(std::string(word)) : existing.front();
    }
    // CLI11 compares each new option with all earlier ones, which would dominate the start-up time.
    if (is_named) {
        for (const Option& option : command.options) {
            add_option(*app, option);
        }
    }
    return *app;
}

/// Returns the parsed subcommand names: empty, `sky` or `sky show`.
std::string get_command_prefix(const CLI::App& root_app) {
    std::string command_prefix;
    for (auto subcommands = root_app.get_subcommands(); !subcommands.empty();
         subcommands = subcommands.front()->get_subcommands()) {
        command_prefix += (command_prefix.empty() ? "" : " ") + subcommands.front()->get_name();
    }
    return command_prefix;
}

ParseResult report_usage_error(const Program& program, const std::string& command_prefix,
                               const std::string& message) {
    const std::string& name = program.usage.name;
    fmt::print(stderr, "{}: {}\nTry `{}{}{} --help`.\n", name,
               replace_control_characters(strip_bracket_sentinel(message)), name,
               command_prefix.empty() ? "" : " ", command_prefix);
    return {exit_usage_error};
}

/// Explains why `argument` is invalid after the subcommand names `command_prefix`.
std::string describe_extra_argument(const Program& program, const std::string& command_prefix,
                                    const std::string& argument) {
    const auto command = std::ranges::find(program.commands, command_prefix, &Usage::name);
    const bool has_command = command != program.commands.end();
    std::vector<std::string> names;
    if (argument.starts_with('-')) {
        std::vector<Option> options = has_command ? command->options : std::vector<Option>();
        options.append_range(program.usage.options);
        options.push_back({has_command ? "--help" : "--help,--version"});
        for (const Option& option : options) {
            for (const std::string_view name :
                 split_text(option.is_positional() ? std::string_view() : option.names, ",")) {
                names.emplace_back(name);
            }
        }
        const std::string name = argument.substr(0, argument.find('='));
        return fmt::format("'{}' is not an option{}{}", name, has_command ? " of " + command_prefix : "",
                           format_suggestion(name, names));
    }
    if (has_command || program.commands.empty()) {
        return fmt::format("unexpected argument '{}'", argument);
    }
    for (const Usage& candidate : program.commands) {
        if (candidate.name.starts_with(command_prefix)) {
            names.push_back(candidate.name);
        }
    }
    return fmt::format("'{}{}{}' is not a command{}", command_prefix, command_prefix.empty() ? "" : " ",
                       argument, format_suggestion(argument, names));
}

std::string describe_parse_error(const Program& program, const CLI::App& root_app,
                                 const CLI::ParseError& error) {
    const std::string_view message = error.what();
    // CLI11 reports a missing value and a repeated option alike, after the option's name and a colon.
    if (dynamic_cast<const CLI::ArgumentMismatch*>(&error) != nullptr) {
        return fmt::format("{} requires exactly one value", message.substr(0, message.find(':')));
    }
    // A mistyped option is often the reason that a required one is missing, so it is reported first.
    const std::vector<std::string> extra_arguments = root_app.remaining(true);
    const auto extra =
        std::ranges::find_if(extra_arguments, [](const std::string& text) { return text != "--"; });
    return extra == extra_arguments.end()
               ? std::string(message)
               : describe_extra_argument(program, get_command_prefix(root_app), *extra);
}

ParseResult print_and_get_result(const std::string& text) {
    const bool written = std::fputs(text.c_str(), stdout) >= 0 && std::fflush(stdout) == 0;
    return {written ? exit_success : exit_failure};
}

/// Returns the arguments in reverse order, as CLI11 requires, and in UTF-8 on every platform.
std::vector<std::string> get_reversed_arguments(int argc, char** argv) {
#ifdef _WIN32
    const boost::nowide::args utf8(argc, argv);
#endif
    std::vector<std::string> arguments;
    for (int i = argc - 1; i > 0; --i) {
        std::string& argument = arguments.emplace_back(argv[i]);
        if (argument.ends_with(']')) {
            argument += bracket_sentinel;
        }
    }
    return arguments;
}

} // namespace

ParseResult parse_arguments(const Program& program, int argc, char** argv) {
    std::vector<std::string> arguments = get_reversed_arguments(argc, argv);
    if (arguments == std::vector<std::string>{"--man-page"}) {
        return print_and_get_result(format_man_page(program));
    }
    if (arguments == std::vector<std::string>{"--completion"}) {
        return print_and_get_result(format_bash_completion(program));
    }
    if (!program.commands.empty() && !arguments.empty() && arguments.back() == "help") {
        arguments.pop_back();
        arguments.insert(arguments.begin(), "--help");
    }
    CLI::App root_app("", program.usage.name);
    // Subcommands inherit these settings: global options may follow a command, and only one command is
    // allowed.
    root_app.fallthrough()->allow_windows_style_options(false)->require_subcommand(0, 1);
    root_app.set_version_flag("--version", AC3_VERSION);
    for (const Option& option : program.usage.options) {
        add_option(root_app, option);
    }
    std::vector<const CLI::App*> commands;
    commands.reserve(program.commands.size());
    for (const Usage& command : program.commands) {
        commands.push_back(&add_command(root_app, command, arguments));
    }
    try {
        root_app.parse(arguments);
    } catch (const CLI::CallForHelp&) {
        return print_and_get_result(format_help(program, get_command_prefix(root_app)));
    } catch (const CLI::CallForVersion&) {
        return print_and_get_result(fmt::format("{} {}\n", program.usage.name, AC3_VERSION));
    } catch (const CLI::ParseError& error) {
        return report_usage_error(program, get_command_prefix(root_app),
                                  describe_parse_error(program, root_app, error));
    } catch (const Error& error) {
        return report_usage_error(program, get_command_prefix(root_app), error.what());
    }
    const auto command = std::ranges::find_if(commands, [](const CLI::App* app) { return app->parsed(); });
    if (!commands.empty() && command == commands.end()) {
        fmt::print(stderr, "{}", format_help(program, get_command_prefix(root_app)));
        return {exit_usage_error};
    }
    return {.command_index = static_cast<std::size_t>(command - commands.begin())};
}

} // namespace ac3::cli
