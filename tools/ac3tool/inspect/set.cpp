#include "ac3tool/field_output.hpp"
#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/inspect/options.hpp"
#include "ac3tool/source_command.hpp"
#include "jobs/set_fields.hpp"

namespace ac3::tool {
namespace {

class SetCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"set",
                "Edit the fields of any node that has a layout",
                "FIELD is a name from `show`. VALUE is a number, a list, #rrggbb, a named value, or degrees "
                "such as 270deg. "
                "Edits apply on top of those already in DIR, which `patch` takes.",
                {cli::make_positional("PATH", request_.node_path, "The node, or a pattern such as */8")
                     .mark_required(),
                 cli::make_positional("FIELD=VALUE", request_.assignments, "The field assignments")
                     .mark_required(),
                 make_output_option("DIR", request_.mod_path, "The mod directory, or NAME.zip"),
                 layout_options_.make_layout_option(), layout_options_.make_struct_option()},
                {"ac3tool set game.cue 6/0 stars=on sunHeading=270deg -o mod",
                 "ac3tool set game.cue 6/8 --layout mine.h 'entries[0].row=3' -o mod"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        check_directory_output(request_.mod_path);
        request_.edit_options = get_edit_options();
        report_field_edits(session, jobs::set_node_fields(source, layout_options_.load_registry(), request_,
                                                          session.get_progress()));
    }

    jobs::SetRequest request_;
    LayoutOptions layout_options_;
};

} // namespace

CommandPtr make_set_command() {
    return std::make_unique<SetCommand>();
}

} // namespace ac3::tool
