#include "ac3tool/draw/commands.hpp"
#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/modify/commands.hpp"

#include <ac3/core/parallel.hpp>

namespace ac3::tool {
namespace {

std::vector<CommandPtr> make_commands() {
    std::vector<CommandPtr> commands;
    const auto add_group = [&](const auto& factories) {
        for (const auto make_command : factories) {
            commands.push_back(make_command());
        }
    };
    add_group(inspect_command_factories);
    add_group(draw_command_factories);
    add_group(modify_command_factories);
    return commands;
}

struct CommonOptions {
    bool json = false;
    std::optional<int> thread_count;
};

cli::Usage build_program_usage(CommonOptions& common) {
    constexpr int maximum_thread_count = 1024;
    return {
        "ac3tool",
        "Open, explore and patch Ace Combat 3 discs, and render their skies",
        "SOURCE is a disc image (cue, bin, iso, chd, ccd, mds, nrg or m3u), ACE.BPH or ACE.BPB or their "
        "directory, one record or "
        "container, a ULZ, TIM or sky file, a WAD or a PNG. PATH names a node by its slots: 0005/0014/0002, "
        "5/14/2 and 5.14.2 are the same. `ac3tool COMMAND --help` explains a command.",
        {cli::make_flag("--json", common.json, "Report in JSON"),
         cli::make_range_option("-j,--jobs", 1, maximum_thread_count, common.thread_count,
                                "Use at most N threads")},
        {"ac3tool demo demo", "ac3tool extract demo/demo.cue -o files --png",
         "ac3tool sky render demo/demo.cue -m 7 -o sunset.png"}};
}

int run_program(int argc, char** argv) {
    CommonOptions common;
    cli::Program program{build_program_usage(common)};
    const std::vector<CommandPtr> commands = make_commands();
    for (const CommandPtr& command : commands) {
        program.commands.push_back(command->build_usage());
    }
    const cli::ParseResult parse_result = cli::parse_arguments(program, argc, argv);
    if (parse_result.exit_status) {
        return *parse_result.exit_status;
    }
    std::optional<ThreadLimit> thread_limit;
    if (common.thread_count) {
        thread_limit.emplace(*common.thread_count);
    }
    return Session(common.json).run_command([&](Session& session) {
        commands[parse_result.command_index]->run(session);
    });
}

} // namespace
} // namespace ac3::tool

int main(int argc, char** argv) {
    try {
        return ac3::tool::run_program(argc, argv);
    } catch (const std::exception& error) {
        fmt::print(stderr, "ac3tool: {}\n", error.what());
        return ac3::cli::exit_failure;
    }
}
