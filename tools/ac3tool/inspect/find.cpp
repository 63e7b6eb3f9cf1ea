#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/inspect/options.hpp"
#include "ac3tool/json.hpp"
#include "ac3tool/source_command.hpp"

#include <ac3/jobs/find.hpp>

#include <fmt/compile.h>

namespace ac3::tool {
namespace {

void write_matches_as_json(const jobs::FindReport& report, Session& session) {
    JsonArrayWriter rows(session);
    for (const jobs::NodeMatches& node : report.nodes) {
        const std::string path = format_json_string(node.path);
        for (const std::uint32_t offset : node.offsets) {
            rows.begin_element();
            session.print(R"({{"path": {}, "offset": {}}})", path, offset);
        }
    }
    rows.close();
}

void write_matches_as_text(const jobs::FindReport& report, Session& session) {
    constexpr std::string_view longest_suffix = "FFFFFFFF\n";
    std::string line;
    for (const jobs::NodeMatches& node : report.nodes) {
        // There may be millions of matches, so reuse the path prefix and format only the offset.
        line.assign(node.path).append(" 0x").append(longest_suffix);
        char* const suffix_begin = &line[line.size() - longest_suffix.size()];
        for (const std::uint32_t offset : node.offsets) {
            session.write({line.data(), fmt::format_to(suffix_begin, FMT_COMPILE("{:X}\n"), offset)});
        }
    }
    if (report.nodes.empty()) {
        session.print_message("not found");
    }
}

class FindCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {
            "find",
            "Search all decoded data for bytes or text",
            "Prints the path and offset of each match.",
            {cli::make_positional("PATH", node_paths_,
                                  "The nodes to search, or patterns such as */7; by default all"),
             cli::make_option("--hex", "BYTES", hex_,
                              "Bytes in hexadecimal, with or without spaces; ?? matches any byte"),
             cli::make_option("--text", "TEXT", text_, "UTF-8 text, matched case-sensitively"),
             cli::make_option("--shift-jis", "TEXT", shift_jis_text_, "Text that is stored as Shift-JIS")},
            {"ac3tool find game.cue --hex '00 00 23 11'", "ac3tool find game.cue '*/7' --hex '05 ?? 00 01'",
             "ac3tool find game.cue --text VABp --json"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        if ((hex_ ? 1 : 0) + (text_ ? 1 : 0) + (shift_jis_text_ ? 1 : 0) != 1) {
            throw UsageError("exactly one of --hex, --text and --shift-jis is required");
        }
        const jobs::SearchPattern pattern =
            hex_              ? jobs::parse_hex_pattern(*hex_)
            : shift_jis_text_ ? jobs::SearchPattern::make_exact(jobs::encode_shift_jis(*shift_jis_text_))
                              : jobs::SearchPattern::make_exact(as_bytes(text_.value_or("")));
        const jobs::FindReport report = jobs::find_pattern(find_selected_nodes(source.root, node_paths_),
                                                           pattern, session.get_progress());
        session.is_json_output() ? write_matches_as_json(report, session)
                                 : write_matches_as_text(report, session);
        session.report_diagnostics(source.path, source.diagnostics);
        session.report_diagnostics(source.path, report.diagnostics);
    }

    std::vector<std::string> node_paths_;
    std::optional<std::string> shift_jis_text_;
    std::optional<std::string> hex_;
    std::optional<std::string> text_;
};

} // namespace

CommandPtr make_find_command() {
    return std::make_unique<FindCommand>();
}

} // namespace ac3::tool
