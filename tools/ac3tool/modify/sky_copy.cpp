#include "ac3tool/modify/commands.hpp"
#include "ac3tool/modify/edit_options.hpp"
#include "ac3tool/source_command.hpp"

#include <ac3/jobs/sky_edits.hpp>

namespace ac3::tool {
namespace {

class SkyCopyCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {
            "sky copy",
            "Give one mission another's sky and clouds, as a mod",
            "Copies the sky file, the cloud file and the cloud textures, with any edits that DIR has for "
            "them. The target keeps its palette animation.",
            {cli::make_option("--from", "M", donor_,
                              "The mission whose sky is copied: a record number or title")
                 .mark_required(),
             cli::make_option("-m,--mission", "M", target_, "The mission that receives it").mark_required(),
             make_output_option("DIR", mod_path_, "The mod directory, or NAME.zip")},
            {"ac3tool sky copy game.cue --from 7 -m 5 -o mod",
             "ac3tool sky render game.cue --with mod -m 5 -o preview.png"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        check_directory_output(mod_path_);
        report_saved_files(session, jobs::copy_sky(source, donor_, target_, mod_path_, get_edit_options(),
                                                   session.get_progress()));
    }

    std::string donor_;
    std::string target_;
    std::filesystem::path mod_path_;
};

} // namespace

CommandPtr make_sky_copy_command() {
    return std::make_unique<SkyCopyCommand>();
}

} // namespace ac3::tool
