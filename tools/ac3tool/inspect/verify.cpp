#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/properties.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/jobs/verify.hpp>

namespace ac3::tool {
namespace {

Json convert_verify_report_to_json(const source::Source& source, const jobs::VerifyReport& report) {
    Json census;
    Json published;
    for (const jobs::CensusRow& row : jobs::get_census_rows()) {
        census[std::string(row.key)] = report.census.*row.count;
        if (row.published_count != 0) {
            published[std::string(row.key)] = row.published_count;
        }
    }
    return {{"ok", report.is_ok()},
            {"problems", convert_diagnostics_to_json(report.diagnostics)},
            {"notes", convert_messages_to_json(report.warnings)},
            {"census", census},
            {"published_census", report.has_published_census ? published : Json()},
            {"source", convert_properties_to_json(source.properties)},
            {"hashes", convert_properties_to_json(report.hashes)}};
}

void print_verify_report(Session& session, const source::Source& source, const jobs::VerifyReport& report) {
    print_properties(session, source.properties);
    print_properties(session, report.hashes);
    session.print("\n{:<18} {:>10}{}\n", "census", "found", report.has_published_census ? "  published" : "");
    for (const jobs::CensusRow& row : jobs::get_census_rows()) {
        session.print("{:<18} {:>10}", row.key, report.census.*row.count);
        if (report.has_published_census && row.published_count != 0) {
            session.print(" {:>10}{}", row.published_count,
                          row.is_exact ? "" : "  (tools count this differently)");
        }
        session.write("\n");
    }
    session.write("\n");
    for (const std::string& warning : report.warnings) {
        session.print("note: {}\n", replace_control_characters(warning));
    }
    for (const io::Diagnostic& diagnostic : report.diagnostics) {
        session.print("problem: {}\n", replace_control_characters(diagnostic.to_string()));
    }
    session.print("{}\n", report.is_ok() ? "OK: no damage was found"
                                         : "DAMAGED: " + format_count(report.diagnostics.size(), "problem"));
}

class VerifyCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"verify",
                "Check a source for corruption, and count its contents",
                "Checks the checksum (EDC) of every file's sectors, decodes every ULZ item, parses every "
                "node of a known format, and compares the published hashes. It prints the census, which "
                "counts the nodes, ULZ items and models. A problem makes the exit status 1; a note does not. "
                "The report contains no game data, so it is safe to share.",
                {},
                {"ac3tool verify game.cue", "ac3tool verify game.cue --json > report.json"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        const jobs::VerifyReport report = jobs::verify_source(source, session.get_progress());
        session.is_json_output() ? write_json(session, convert_verify_report_to_json(source, report))
                                 : print_verify_report(session, source, report);
        if (!report.is_ok()) {
            session.report_diagnostics(
                source.path,
                std::array{io::Diagnostic{"", fmt::format("{}, starting with {}",
                                                          format_count(report.diagnostics.size(), "problem"),
                                                          report.diagnostics[0].to_string())}});
        }
    }
};

} // namespace

CommandPtr make_verify_command() {
    return std::make_unique<VerifyCommand>();
}

} // namespace ac3::tool
