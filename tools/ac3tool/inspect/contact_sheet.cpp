#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/inspect/options.hpp"
#include "ac3tool/source_command.hpp"

#include <ac3/jobs/images.hpp>

namespace ac3::tool {
namespace {

class ContactSheetCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        std::vector options{
            cli::make_positional("PATH", node_paths_,
                                 "The nodes to search, or patterns such as */14; by default all"),
            make_output_option("PNG", output_path_,
                               "The first page; further pages are NAME-2.png and so on")};
        image_options_.add_options(options);
        options.push_back(make_force_option(force_));
        return {"contact-sheet",
                "Draw images side by side, each above its path",
                "",
                std::move(options),
                {"ac3tool contact-sheet game.cue '*/14' --unique -o clouds.png",
                 "ac3tool contact-sheet game.cue --bpp 4 --min-size 128x16 -o text.png"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        if (is_standard_output(output_path_)) {
            throw UsageError("a contact sheet may have several pages, so -o must name a file");
        }
        check_output_extension(output_path_, {".png"});
        const source::ImageSearchResult found =
            image_options_.find_images(source.root, node_paths_, session.get_progress());
        session.report_diagnostics(source.path, found.diagnostics);
        if (found.groups.empty()) {
            throw FormatError("no image matches");
        }
        std::vector<std::string> paths;
        paths.reserve(found.groups.size());
        for (const source::ImageGroup& group : found.groups) {
            paths.push_back(group.front().path);
        }
        const jobs::ContactSheetReport report = jobs::save_contact_sheet(
            source.root, paths, {}, output_path_, source.output_policy(force_), session.get_progress());
        session.report_diagnostics(source.path, report.diagnostics);
        std::vector<std::filesystem::path> page_paths;
        for (std::size_t page = 1; page <= report.page_count; ++page) {
            page_paths.push_back(jobs::get_sheet_page_path(output_path_, page));
        }
        session.report_written_files(page_paths);
    }

    std::vector<std::string> node_paths_;
    std::filesystem::path output_path_;
    ImageOptions image_options_;
    bool force_ = false;
};

} // namespace

CommandPtr make_contact_sheet_command() {
    return std::make_unique<ContactSheetCommand>();
}

} // namespace ac3::tool
