#include "ac3tool/json.hpp"
#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/edit_options.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/jobs/diff.hpp>

namespace ac3::tool {
namespace {

class DiffCommand final : public Command {
    cli::Usage build_usage() override {
        return add_edit_options(
            {"diff",
             "List the nodes in which two sources differ",
             "Decoded bytes are compared, so differences in compression are ignored. The exit status is 0 "
             "whether or not they differ.",
             {cli::make_positional("A", original_path_, "The original source").mark_required(),
              cli::make_positional("B", modified_path_, "The modified source").mark_required(),
              cli::make_option("-o,--output", "DIR", options_.overlay_directory,
                               "Write the differing nodes of B as a mod that `patch` applies to A"),
              cli::make_flag("--force", options_.force, "Replace or remove the other edits in DIR"),
              cli::make_option("--with", "MOD", additions_,
                               "Apply a mod to B, or to a WAD a PWAD; may be repeated"),
              make_ignore_edc_option(open_options_.ignore_edc),
              cli::make_flag("--disc-files", open_options_.disc_files,
                             "Compare the discs' files instead of their archives")},
             {"ac3tool diff original.cue modded.cue", "ac3tool diff original.cue modded.cue -o mod.zip"}},
            edit_options_);
    }

    void run(Session& session) override {
        check_directory_output(options_.overlay_directory.value_or(""));
        report_edit_errors(session, [&] { compare_sources(session); });
    }

    void compare_sources(Session& session) {
        const source::Source original = open_source(session, original_path_, open_options_);
        const source::Source modified =
            open_source(session, modified_path_, open_options_, additions_, edit_options_);
        const jobs::DiffReport report =
            jobs::diff_sources(original, modified, options_, session.get_progress());
        Json rows = Json::array();
        for (const jobs::Difference& difference : report.differences) {
            const std::string_view change = jobs::get_change_name(difference.change);
            if (session.is_json_output()) {
                rows.push_back({{"path", difference.path},
                                {"change", change},
                                {"size_a", difference.size_before},
                                {"size_b", difference.size_after}});
            } else {
                session.print("{:<8} {}  {} -> {} bytes\n", change, difference.path, difference.size_before,
                              difference.size_after);
            }
        }
        if (session.is_json_output()) {
            write_json(session, rows);
        } else if (report.differences.empty() && report.diagnostics.empty()) {
            session.print_message("no differences");
        } else if (options_.overlay_directory) {
            session.print_message("wrote the mod in " + convert_path_to_utf8(*options_.overlay_directory));
        }
        session.report_diagnostics(
            convert_utf8_to_path(fmt::format("{} and {}", convert_path_to_utf8(original_path_),
                                             convert_path_to_utf8(modified_path_))),
            report.diagnostics);
    }

    std::filesystem::path original_path_;
    std::filesystem::path modified_path_;
    source::OpenOptions open_options_;
    std::vector<std::filesystem::path> additions_;
    mod::EditOptions edit_options_;
    jobs::DiffOptions options_;
};

} // namespace

CommandPtr make_diff_command() {
    return std::make_unique<DiffCommand>();
}

} // namespace ac3::tool
