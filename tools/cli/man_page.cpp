#include "cli/program.hpp"

#include "core/text.hpp"

namespace ac3::cli {
namespace {

/// Escapes `text` as one literal roff line.
std::string escape_roff_line(std::string_view text) {
    std::string line = "\\&";
    for (const char c : text) {
        switch (c) {
        case '\\': line += "\\e"; break;
        case '-': line += "\\-"; break;
        case '\'': line += "\\(aq"; break;
        case '`': line += "\\(ga"; break;
        default: line += c;
        }
    }
    return line + '\n';
}

std::string format_man_section(const Usage& usage) {
    std::string text = ".PP\n" + escape_roff_line(fmt::format("{}. {}", usage.summary, usage.details));
    for (const Option& option : usage.options) {
        text += fmt::format(".TP\n.B\n{}{}", escape_roff_line(format_option_label(option)),
                            escape_roff_line(format_option_help(option)));
    }
    text += ".PP\nExamples:\n.IP\n.EX\n";
    for (const std::string& example : usage.examples) {
        text += escape_roff_line(example);
    }
    return text + ".EE\n";
}

} // namespace

std::string format_man_page(const Program& program) {
    const Usage& usage = program.usage;
    std::string page =
        fmt::format(".TH {} 1 \"\" \"ac3 {}\" \"User Commands\"\n.SH NAME\n{} \\- {}\n.SH "
                    "SYNOPSIS\n{}.SH DESCRIPTION\n{}",
                    to_upper(usage.name), AC3_VERSION, usage.name, usage.summary,
                    escape_roff_line(format_synopsis(program, usage)), format_man_section(usage));
    page += program.commands.empty() ? "" : ".SH COMMANDS\n";
    for (const Usage& command : program.commands) {
        page += fmt::format(".SS\n{}{}", escape_roff_line(format_synopsis(program, command)),
                            format_man_section(command));
    }
    return page + ".SH EXIT STATUS\n0 on success, 1 for invalid or corrupt input or a write error, 2 for a "
                  "usage error.\n";
}

} // namespace ac3::cli
