#include "ac3tool/json.hpp"
#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/edit_options.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/jobs/patch.hpp>

namespace ac3::tool {
namespace {

Json convert_patch_report_to_json(const mod::PatchReport& report) {
    Json changes = Json::array();
    Json rebuilt = Json::array();
    for (const mod::NodeChange& change : report.changes) {
        Json row{{"path", change.path},
                 {"packed_before", change.before.stored},
                 {"packed_after", change.after.stored},
                 {"decoded_before", change.before.decoded},
                 {"decoded_after", change.after.decoded}};
        if (!change.file_name.empty()) {
            row["file"] = change.file_name;
        }
        if (!change.merged_file_names.empty()) {
            row["merged_files"] = change.merged_file_names;
        }
        (change.file_name.empty() ? rebuilt : changes).push_back(std::move(row));
    }
    return {{"changes", std::move(changes)},
            {"rebuilt", std::move(rebuilt)},
            {"warnings", convert_diagnostics_to_json(report.warnings)},
            {"skipped_files", report.skipped_file_count},
            {"added_sectors", report.added_sector_count},
            {"files", convert_paths_to_json(report.output_paths)}};
}

void print_changes(Session& session, std::span<const mod::NodeChange> changes) {
    std::size_t path_column_width = 4;
    for (const mod::NodeChange& change : changes) {
        path_column_width = std::max(path_column_width, change.path.size());
    }
    session.print("{:{}}  {:^20}  {:^20}  from\n", "node", path_column_width, "packed", "decoded");
    for (const auto& [path, before, after, file_name, merged_file_names] : changes) {
        const std::string origin = fmt::format("{}{}{}", fmt::join(merged_file_names, " + "),
                                               merged_file_names.empty() ? "" : " + ", file_name);
        session.print("{:{}}  {:8} -> {:<8}  {:8} -> {:<8}  {}\n", path.empty() ? "." : path,
                      path_column_width, before.stored, after.stored, before.decoded, after.decoded,
                      file_name.empty() ? "(rebuilt)" : replace_control_characters(origin));
    }
}

class PatchCommand final : public Command {
    cli::Usage build_usage() override {
        return add_edit_options(
            {"patch",
             "Write a copy of a source with mods applied",
             "Each MOD is a directory or zip file with a whole extraction or only the edited files, named as "
             "`extract` names them; disc/NAME replaces a file of the disc. An edited PNG changes its TIM. "
             "Edits of different fields merge; otherwise the later mod takes precedence. The source is never "
             "modified, and unedited nodes stay byte-identical.",
             {cli::make_positional("SOURCE", source_path_, "A disc image, archive or single file")
                  .mark_required(),
              cli::make_positional("MOD", mod_paths_, "Mod directories or zipped mods").mark_required(),
              cli::make_option(
                  "-o,--output", "OUT", output_path_,
                  "NAME.cue, with NAME.bin beside it; for an ISO, NAME.iso; for an archive, NAME.BPB"),
              cli::make_flag("--dry-run", options_.dry_run,
                             "Validate and print the changes without writing files"),
              cli::make_flag("--all-copies", options_.all_copies,
                             "Apply each edit to every node that has the same bytes in the source"),
              make_ignore_edc_option(open_options_.ignore_edc), make_force_option(options_.force)},
             {"ac3tool patch game.cue files -o modded.cue",
              "ac3tool patch game.cue translation my-sky --dry-run"}},
            options_.edit);
    }

    void run(Session& session) override {
        check_directory_output(output_path_);
        report_edit_errors(session, [&] { patch_source(session); });
    }

    void patch_source(Session& session) {
        const mod::PatchReport report =
            jobs::patch_source(open_source(session, source_path_, open_options_), mod_paths_, output_path_,
                               options_, session.get_progress());
        if (session.is_json_output()) {
            write_json(session, convert_patch_report_to_json(report));
        } else if (report.changes.empty()) {
            session.print_message("nothing differs from the source");
        } else {
            print_changes(session, report.changes);
        }
        print_warnings(session, report.warnings);
        if (session.is_json_output()) {
            return;
        }
        print_skipped_file_count(session, report.skipped_file_count);
        if (report.added_sector_count != 0) {
            session.print_message(fmt::format("the disc grows by {}, and the files after the change move",
                                              format_count(report.added_sector_count, "sector")));
        }
        if (!options_.dry_run) {
            session.report_written_files(report.output_paths);
        }
    }

    std::filesystem::path source_path_;
    std::vector<std::filesystem::path> mod_paths_;
    std::filesystem::path output_path_;
    source::OpenOptions open_options_;
    mod::PatchOptions options_;
};

} // namespace

CommandPtr make_patch_command() {
    return std::make_unique<PatchCommand>();
}

} // namespace ac3::tool
