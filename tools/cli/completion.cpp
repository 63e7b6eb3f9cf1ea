#include "cli/program.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace ac3::cli {
namespace {

/// Formats one `case` branch of the script. If it leaves `words` empty, bash completes file names.
std::string format_case_branch(const Program& program, const Usage& command, std::string_view pattern) {
    std::string options = "--help";
    std::string choices;
    std::vector<Option> all_options = command.options;
    if (&command != &program.usage) {
        all_options.insert(all_options.end(), program.usage.options.begin(), program.usage.options.end());
    }
    for (const Option& option : all_options) {
        const std::vector<std::string_view> names = split_text(option.names, ",");
        if (!option.is_positional()) {
            options += fmt::format(" {}", fmt::join(names, " "));
        }
        if (!option.choices.empty()) {
            choices +=
                fmt::format(" {}) words='{}' ;;", fmt::join(names, "|"), fmt::join(option.choices, " "));
        }
    }
    return fmt::format("    {})\n        [[ $2 == -* ]] && words='{}'\n        case $3 in{} esac ;;\n",
                       pattern, options, choices);
}

} // namespace

std::string format_bash_completion(const Program& program) {
    std::string branches;
    std::map<std::string, std::set<std::string_view>> next_words_by_prefix;
    for (const Usage& command : program.commands) {
        std::string prefix;
        for (const std::string_view word : split_text(command.name, " ")) {
            next_words_by_prefix[prefix].insert(word);
            prefix += fmt::format("{}{}", prefix.empty() ? "" : " ", word);
        }
        branches += format_case_branch(program, command, fmt::format("'{} '*", command.name));
    }
    for (const auto& [prefix, words] : next_words_by_prefix) {
        branches += fmt::format("    '{} ') words='{}' ;;\n", prefix, fmt::join(words, " "));
    }
    return fmt::format(R"(_{0}() {{
    local words=
    case "${{COMP_WORDS[*]:1:COMP_CWORD-1}} " in
{1}{2}    esac
    COMPREPLY=($(compgen -W "$words" -- "$2"))
}}
complete -o default -F _{0} {0}
)",
                       program.usage.name, branches, format_case_branch(program, program.usage, "*"));
}

} // namespace ac3::cli
