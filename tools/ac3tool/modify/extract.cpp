#include "ac3tool/json.hpp"
#include "ac3tool/modify/commands.hpp"
#include "ac3tool/source_command.hpp"

#include "core/text.hpp"
#include <ac3/jobs/extract.hpp>

namespace ac3::tool {
namespace {

class ExtractCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"extract",
                "Extract the node tree to files",
                "A container becomes a directory, and a leaf a file named by its slot, such as "
                "0005/0014/0002.tim. DIR may exist: missing files are added, and edited files are kept.",
                {cli::make_positional("PATH", options_.paths,
                                      "Extract only these nodes; * stands for any one slot"),
                 make_output_option("DIR", output_directory_, "The output directory, or NAME.zip"),
                 cli::make_flag("--raw", options_.raw, "Keep ULZ items compressed, as NNNN.ulz"),
                 cli::make_flag("--png", options_.png,
                                "Add a PNG beside each TIM; for a WAD, its flats, patches and textures"),
                 cli::make_flag("--all-palettes", options_.all_palettes,
                                "Add a PNG for every palette: NNNN.png, NNNN.p1.png and so on"),
                 cli::make_flag("--convert", options_.convert,
                                "Like --png, and add a GLB for each model, a WAV for each sound and a "
                                "listing for each script"),
                 cli::make_flag("--images-only", options_.images_only,
                                "Extract only the images, each with its PNG"),
                 cli::make_flag("--force", options_.force, "Restore the edited files")},
                {"ac3tool extract game.cue -o files --png",
                 "ac3tool extract game.cue 5/14 6/14 -o clouds --all-palettes"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        check_directory_output(output_directory_);
        const jobs::ExtractReport report =
            jobs::extract_nodes(source, output_directory_, options_, session.get_progress());
        session.report_diagnostics(source.path, report.diagnostics);
        if (session.is_json_output()) {
            write_json(session, {{"folder", convert_path_to_utf8(output_directory_)},
                                 {"files", report.file_count},
                                 {"bytes", report.byte_count},
                                 {"kept", report.kept_file_names},
                                 {"problems", convert_diagnostics_to_json(report.diagnostics)}});
        } else {
            if (const std::vector<std::string>& kept = report.kept_file_names; !kept.empty()) {
                session.print_message(fmt::format("kept {} ({}{}); --force restores them",
                                                  format_count(kept.size(), "edited file"), kept.front(),
                                                  kept.size() > 1 ? " and others" : ""));
            }
            session.print_message(
                fmt::format("wrote {} ({}) in {}{}", format_count(report.file_count, "file"),
                            format_byte_size(report.byte_count), convert_path_to_utf8(output_directory_),
                            report.diagnostics.empty() ? "" : "; the nodes reported above were skipped"));
        }
    }

    std::filesystem::path output_directory_;
    jobs::ExtractOptions options_;
};

} // namespace

CommandPtr make_extract_command() {
    return std::make_unique<ExtractCommand>();
}

} // namespace ac3::tool
