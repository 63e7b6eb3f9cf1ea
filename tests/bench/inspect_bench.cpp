#include "bench/baselines.hpp"

#include "core/text.hpp"
#include "support/builders.hpp"

namespace ac3::bench {
namespace {

void benchmark_inspection_commands(Bench& bench, DiscSize size) {
    const fs::path disc = bench.get_disc_path(size);
    const Workload list_workload = make_ac3tool_workload("`ls -r`", {"ls", disc, "-r"});
    const auto compare_with_listing = [&](const char* name, std::vector<test::CommandArgument> arguments,
                                          std::optional<Goal> goal = {}) {
        bench.compare_workloads(make_ac3tool_workload(format_workload_name(name, size), std::move(arguments)),
                                list_workload, goal);
    };
    compare_with_listing("`fields 11`", {"fields", disc, "11"}, get_goal_for_size(size, {10, 3}));
    compare_with_listing("`fields 1`", {"fields", disc, "1"});
    compare_with_listing("`fields 7`", {"fields", disc, "7"});
    compare_with_listing("`fields 6/2/*`", {"fields", disc, "6/2/*"});
    compare_with_listing("`find --hex 00??2311`", {"find", disc, "--hex", "00??2311"});
    compare_with_listing("`show 6/7`", {"show", disc, "6/7"});
    compare_with_listing("`info -m 6`", {"info", disc, "-m", "6"});
    compare_with_listing("`ls --unique`", {"ls", disc, "--unique"});
    compare_with_listing("`ls --images`", {"ls", disc, "--images"});
    compare_with_listing("`fields 1 --json`", {"fields", disc, "1", "--json"});
    compare_with_listing("`find --shift-jis`", {"find", disc, "--shift-jis", "空軍"});
    compare_with_listing("`show 6/1 --json`", {"show", disc, "6/1", "--json"});
    compare_with_listing("`show 6/0 --header`", {"show", disc, "6/0", "--header"});
    compare_with_listing("`info *`", {"info", disc, "*"});
    compare_with_listing("`cat *`", {"cat", disc, "*"});
    compare_with_listing("`contact-sheet */14`",
                         {"contact-sheet", disc, "*/14", "-o", bench.get_output_path("sheet.png")});
}

/// The commands that convert one file, on a cloud texture and on a TIM that fills VRAM.
void benchmark_file_commands(Bench& bench, DiscSize size) {
    const fs::path tim = bench.get_input_path("texture.tim");
    const fs::path png = bench.get_input_path("texture.png");
    const fs::path ulz = bench.get_input_path("texture.ulz");
    const Bytes bytes =
        size == DiscSize::small
            ? to_bytes(as_bytes(test::run_ac3tool_checked({"cat", bench.get_disc_path(size), "5/14/1"})))
            : test::make_tim({.depth = 1, .pixels = {0, 0, 1024, 512}, .palette = io::Rect{0, 0, 256, 1}});
    io::write_file(tim, bytes, {.force = true});
    test::run_ac3tool_checked({"tim", "to-png", tim, "-o", png, "--force"});
    test::run_ac3tool_checked({"ulz", "compress", tim, "-o", ulz, "--force"});
    const fs::path output = bench.get_output_path("output");
    const auto compare_with_copy = [&](std::string_view name, std::vector<test::CommandArgument> arguments) {
        arguments.insert(arguments.end(), {"-o", output});
        bench.compare_workloads(
            make_ac3tool_workload(fmt::format("`{}`, a TIM of {}", name, format_byte_size(bytes.size())),
                                  std::move(arguments)),
            make_process_workload("copying the TIM", {"cp", tim, output}));
    };
    compare_with_copy("tim to-png", {"tim", "to-png", tim});
    compare_with_copy("tim from-png", {"tim", "from-png", png});
    compare_with_copy("tim from-png --like", {"tim", "from-png", png, "--like", tim});
    compare_with_copy("tim set", {"tim", "set", tim, "--colours", "#102030"});
    compare_with_copy("ulz compress", {"ulz", "compress", tim});
    compare_with_copy("ulz decompress", {"ulz", "decompress", ulz});
}

const GroupRegistration inspect_group("inspect", [](Bench& bench) {
    for (const DiscSize size : {DiscSize::small, DiscSize::full}) {
        benchmark_inspection_commands(bench, size);
        benchmark_file_commands(bench, size);
    }
});

} // namespace
} // namespace ac3::bench
