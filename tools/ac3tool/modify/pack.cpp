#include "ac3tool/json.hpp"
#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/edit_options.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/jobs/pack.hpp>

namespace ac3::tool {
namespace {

class PackCommand final : public Command {
    cli::Usage build_usage() override {
        return add_edit_options(
            {"pack",
             "Build a new container or archive from a directory",
             "Files and directories are named by slot, as `extract` names them, and gaps in the numbers are "
             "empty slots. An archive needs --like, and so does a mission whose slots 0 to 15 are not .ulz "
             "files. To change nodes that exist, use `patch`.",
             {cli::make_positional("DIR", input_directory_, "The input directory of numbered files")
                  .mark_required(),
              make_output_option("OUT", output_path_,
                                 "The container; NAME.BPB makes an archive, with NAME.BPH beside it"),
              cli::make_option(
                  "--like", "SOURCE", reference_path_,
                  "The reference source for the index header, slot counts and which nodes are ULZ"),
              cli::make_flag("--dry-run", options_.dry_run, "Validate and report without writing files"),
              make_ignore_edc_option(open_options_.ignore_edc), make_force_option(options_.force)},
             {"ac3tool pack files/0005/0014 -o clouds.bin",
              "ac3tool pack files -o new/ACE.BPB --like game.cue"}},
            options_.edit);
    }

    void run(Session& session) override {
        check_directory_output(output_path_);
        report_edit_errors(session, [&] { pack_directory(session); });
    }

    void pack_directory(Session& session) {
        const std::optional<source::Source> reference =
            reference_path_ ? std::optional(open_source(session, *reference_path_, open_options_))
                            : std::nullopt;
        mod::PackOptions options = options_;
        options.like = reference ? &*reference : nullptr;
        const mod::PackReport report =
            jobs::pack_directory(input_directory_, output_path_, options, session.get_progress());
        print_warnings(session, report.warnings);
        const std::string_view kind = report.is_archive ? "archive" : "container";
        if (session.is_json_output()) {
            write_json(session, {{"kind", kind},
                                 {"slots", report.slot_count},
                                 {"empty_slots", report.empty_slot_count},
                                 {"size", report.size},
                                 {"warnings", convert_diagnostics_to_json(report.warnings)},
                                 {"skipped_files", report.skipped_file_count},
                                 {"files", convert_paths_to_json(report.output_paths)}});
            return;
        }
        session.print("{} of {}, {} empty, {} bytes\n", kind,
                      format_count(report.slot_count, report.is_archive ? "record" : "slot"),
                      report.empty_slot_count, report.size);
        print_skipped_file_count(session, report.skipped_file_count);
        if (!options.dry_run) {
            session.report_written_files(report.output_paths);
        }
    }

    std::filesystem::path input_directory_;
    std::filesystem::path output_path_;
    std::optional<std::filesystem::path> reference_path_;
    source::OpenOptions open_options_;
    mod::PackOptions options_;
};

} // namespace

CommandPtr make_pack_command() {
    return std::make_unique<PackCommand>();
}

} // namespace ac3::tool
