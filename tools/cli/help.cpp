#include "cli/program.hpp"

#include "core/text.hpp"

#include <fmt/format.h>
#include <span>
#include <utility>

namespace ac3::cli {
namespace {

constexpr std::size_t line_width = 80;

/// Wraps `text` at line_width and indents continuation lines by `indent`. The caller indents the first line.
std::string wrap_text(std::string_view text, std::size_t indent) {
    std::string lines;
    std::size_t column = indent;
    for (const std::string_view word : split_text(text, " ")) {
        if (column > indent) {
            const bool fits = column + 1 + word.size() <= line_width;
            lines.append(fits ? " " : "\n").append(fits ? 0 : indent, ' ');
            column = fits ? column + 1 : indent;
        }
        lines += word;
        column += word.size();
    }
    return lines + '\n';
}

std::string format_table_row(const std::string& label, const std::string& text, std::size_t text_column) {
    const bool label_overflows = label.size() + 4 > text_column;
    const std::string start = label_overflows ? fmt::format("  {}\n{:{}}", label, "", text_column)
                                              : fmt::format("  {:{}}", label, text_column - 2);
    return start + wrap_text(text, text_column);
}

/// Starts a section at each change of Option::heading.
std::string format_option_sections(std::span<const Option> options) {
    constexpr std::size_t text_column = 24;
    std::string text;
    std::string_view heading;
    for (const Option& option : options) {
        if (std::exchange(heading, option.heading) != option.heading) {
            text += fmt::format("\n{}:\n", heading);
        }
        text += format_table_row(format_option_label(option), format_option_help(option), text_column);
    }
    return text;
}

std::string format_command_rows(const Program& program, std::string_view command_prefix) {
    constexpr std::size_t text_column = 18;
    std::string rows;
    for (const Usage& command : program.commands) {
        if (command.name.starts_with(command_prefix)) {
            rows += format_table_row(command.name, command.summary, text_column);
        }
    }
    return rows;
}

} // namespace

std::string format_option_label(const Option& option) {
    const std::string names = fmt::format("{}", fmt::join(split_text(option.names, ","), ", "));
    if (option.is_positional()) {
        return option.is_repeatable ? names + "..." : names;
    }
    return option.is_flag() ? names : fmt::format("{} {}", names, option.value_name);
}

std::string format_option_help(const Option& option) {
    return option.choices.empty() ? option.help
                                  : fmt::format("{} ({})", option.help, fmt::join(option.choices, ", "));
}

std::string format_synopsis(const Program& program, const Usage& command) {
    const bool is_program = &command == &program.usage;
    std::string line = is_program ? command.name : fmt::format("{} {}", program.usage.name, command.name);
    if (is_program && !program.commands.empty()) {
        line += " COMMAND ...";
    }
    for (const Option& option : command.options) {
        if (option.is_positional()) {
            line += option.is_required ? fmt::format(" {}", format_option_label(option))
                                       : fmt::format(" [{}]", format_option_label(option));
        } else if (option.is_required) {
            line += fmt::format(" {} {}", option.names.substr(0, option.names.find(',')), option.value_name);
        }
    }
    return line + " [options]";
}

std::string format_help(const Program& program, std::string_view command_prefix) {
    const auto matching_command = std::ranges::find(program.commands, command_prefix, &Usage::name);
    const bool is_command = matching_command != program.commands.end();
    const Usage& usage = is_command ? *matching_command : program.usage;
    std::string text =
        fmt::format("{}\nUsage: {}\n", wrap_text(usage.summary + '.', 0), format_synopsis(program, usage));
    if (!is_command && !program.commands.empty()) {
        text += "\nCommands:\n" + format_command_rows(program, command_prefix);
    }
    if (!usage.details.empty()) {
        text += '\n' + wrap_text(usage.details, 0);
    }
    std::vector<Option> options = usage.options;
    if (is_command) {
        for (const Option& option : program.usage.options) {
            options.emplace_back(option).heading = "Options of every command";
        }
    } else {
        options.push_back({"--version", "", "Print the version"});
        options.push_back({"-h,--help", "", "Print this help"});
    }
    text += format_option_sections(options);
    return fmt::format("{}\nExamples:\n  {}\n", text, fmt::join(usage.examples, "\n  "));
}

} // namespace ac3::cli
