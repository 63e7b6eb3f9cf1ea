#include "ac3tool/modify/edit_options.hpp"

#include "ac3tool/json.hpp"
#include "core/text.hpp"

namespace ac3::tool {

cli::Usage add_edit_options(cli::Usage usage, mod::EditOptions& options) {
    usage.options.append_range(
        std::array{cli::make_flag("--quantise", options.quantise,
                                  "Approximate colours of a mod's PNG that its TIM cannot represent"),
                   cli::make_flag("--resize", options.resize, "Let a mod's PNG change the size of its TIM"),
                   make_opaque_option(options.opaque),
                   cli::make_flag("--overwrite-conflicts", options.overwrite_conflicts,
                                  "Apply an edit that was made from another version of its node"),
                   make_ignore_limits_option(options.ignore_limits)});
    return usage;
}

cli::Option make_ignore_limits_option(bool& target) {
    return cli::make_flag("--ignore-limits", target, "Accept an edit that the game is expected to fail on");
}

cli::Option make_opaque_option(bool& target) {
    return cli::make_flag("--opaque", target, "Let a PNG remove all transparency from its TIM");
}

void report_edit_errors(Session& session, const std::function<void()>& command) {
    try {
        command();
    } catch (const mod::EditError& error) {
        if (session.is_json_output()) {
            write_json(session, {{"problems", convert_diagnostics_to_json(error.get_problems())}});
        }
        for (const io::Diagnostic& problem : error.get_problems()) {
            session.print_message(problem.message);
        }
        if (error.get_problems().size() > 1) {
            session.print_message(
                fmt::format("{} problems; nothing was written", error.get_problems().size()));
        }
        session.set_failed();
    }
}

void print_warnings(Session& session, std::span<const io::Diagnostic> warnings) {
    for (const io::Diagnostic& warning : warnings) {
        session.print_message("warning: " + warning.to_string());
    }
}

void print_skipped_file_count(Session& session, std::size_t count) {
    if (count != 0) {
        session.print_message(fmt::format("skipped {} not named like a node", format_count(count, "file")));
    }
}

void report_saved_files(Session& session, const mod::SaveReport& report) {
    print_warnings(session, report.warnings);
    session.report_written_files(report.written_paths);
}

} // namespace ac3::tool
