#include "ac3tool/modify/commands.hpp"
#include "ac3tool/source_command.hpp"

#include "demo/demo.hpp"

namespace ac3::tool {
namespace {

class DemoCommand final : public Command {
    cli::Usage build_usage() override {
        return {"demo",
                "Generate a synthetic disc image for trying the commands",
                "Writes DIR/demo.cue and DIR/demo.bin, which contain no game data. The same seed generates "
                "the same disc.",
                {cli::make_positional("DIR", output_directory_, "The output directory").mark_required(),
                 cli::make_option("--seed", "N", options_.seed,
                                  "The random seed for clouds and filler data; by default 1"),
                 cli::make_flag("--full", full_size_, "Make the archive as large as a retail one"),
                 make_force_option(force_)},
                {"ac3tool demo demo", "ac3tool demo big --full --seed 7"}};
    }

    void run(Session& session) override {
        check_directory_output(output_directory_);
        options_.scale = full_size_ ? 1 : 0;
        const std::filesystem::path cue_path =
            demo::write_disc(output_directory_, options_, {.force = force_}, session.get_progress());
        session.report_written_files(
            std::array{cue_path, std::filesystem::path(cue_path).replace_extension(".bin")});
    }

    std::filesystem::path output_directory_;
    demo::Options options_;
    bool full_size_ = false;
    bool force_ = false;
};

} // namespace

CommandPtr make_demo_command() {
    return std::make_unique<DemoCommand>();
}

} // namespace ac3::tool
