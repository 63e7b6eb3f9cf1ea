#include "ac3tool/field_output.hpp"
#include "ac3tool/modify/commands.hpp"
#include "ac3tool/source_command.hpp"

#include <ac3/jobs/sky_edits.hpp>

namespace ac3::tool {
namespace {

class SkySetCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"sky set",
                "Write edited sky and cloud files for `patch`",
                "FIELD is a name from `sky show`; name[i] is one element of an array. VALUE is on or off for "
                "a flag, a name for a mode, degrees such as 270deg for an angle, #rrggbb for a colour, a "
                "comma-separated list for an array, or the stored integer. Edits apply on top of those "
                "already in DIR.",
                {cli::make_positional("FIELD=VALUE", assignments_, "The field assignments").mark_required(),
                 make_mission_option(mission_),
                 make_output_option("DIR", output_directory_, "The mod directory, or NAME.zip"),
                 cli::make_flag("--force", force_, "Has no effect: the sky files in DIR are always updated")},
                {"ac3tool sky set game.cue -m 6 'zenith=#102060' sunHeading=270deg -o mod",
                 "ac3tool sky set game.cue -m 6 stars=on effect=rain precipCount=128 -o mod",
                 "ac3tool patch game.cue mod -o modded.cue"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        check_directory_output(output_directory_);
        report_field_edits(session, jobs::set_sky_fields(source, mission_, assignments_, output_directory_,
                                                         get_edit_options(), session.get_progress()));
    }

    std::vector<std::string> assignments_;
    std::string mission_;
    std::filesystem::path output_directory_;
    bool force_ = false;
};

} // namespace

CommandPtr make_sky_set_command() {
    return std::make_unique<SkySetCommand>();
}

} // namespace ac3::tool
