#include "bench/baselines.hpp"

#include <ac3/format/format.hpp>
#include <ac3/io/png.hpp>
#include <ac3/io/walk.hpp>
#include <ac3/jobs/extract.hpp>
#include <ac3/jobs/patch.hpp>

namespace ac3::bench {
namespace {

/// Simulates a translation patch: modifies about a quarter of the indexed images, keeping their palettes.
void write_translation_overlay(const source::Source& source, const fs::path& directory) {
    io::OutputDirectory output(directory, {});
    io::Progress progress;
    do_not_optimise(io::walk<int>(*source.root, "", progress, [&](const io::Node& node, auto&) {
        if (node.get_info().image.image_count == 1 && node.get_path().back() % 4 == 0) {
            io::AnyImage image = format::decode_image(node, 0);
            if (auto* indexed = std::get_if<io::IndexedImage>(&image)) {
                std::ranges::reverse(indexed->indices.pixels);
                output.write_file(mod::get_extracted_image_name(node.get_info(), 0), io::encode_png(image));
            }
        }
        return io::WalkAction::visit_children;
    }));
    output.commit();
}

void benchmark_patch(Bench& bench, DiscSize size) {
    const fs::path disc = bench.get_disc_path(size);
    const fs::path directory = bench.get_input_path(size == DiscSize::full ? "full-patch" : "small-patch");
    const fs::path output_path = bench.get_output_path("out.cue");
    const Workload copy_baseline = make_image_copy_workload(bench, disc);
    const auto make_patch_workload = [&](std::string_view name, const char* overlay) {
        return make_ac3tool_workload(format_workload_name(name, size),
                                     {"patch", disc, directory / overlay, "-o", output_path});
    };

    test::run_ac3tool_checked({"sky", "set", disc, "-m", "7", "zenith=#102030", "-o", directory / "sky"});
    io::Progress progress;
    bench.compare_workloads(make_call_workload(format_workload_name("`jobs::patch` of one sky", size),
                                               [&] {
                                                   jobs::patch_source(source::open(disc),
                                                                      std::vector{directory / "sky"},
                                                                      output_path, {}, progress);
                                               }),
                            copy_baseline);
    bench.compare_workloads(make_patch_workload("`patch` of one sky", "sky"), copy_baseline,
                            get_goal_for_size(size, {1.5, 1.1}));

    write_translation_overlay(source::open(disc), directory / "translation");
    bench.compare_workloads(make_patch_workload("`patch` of a quarter of all images", "translation"),
                            copy_baseline);

    test::run_ac3tool_checked({"extract", disc, "-o", directory / "all"});
    test::run_ac3tool_checked({"sky", "set", disc, "-m", "7", "zenith=#102030", "-o", directory / "all"});
    bench.compare_workloads(
        make_patch_workload("`patch` of one edit in a whole extraction", "all"),
        make_process_workload("reading every file, plus `cp` and `sync` of the image",
                              {"sh", "-c", R"(find "$0" -type f -exec cat {} + && cp "$1" "$2" && sync "$2")",
                               directory / "all", fs::path(disc).replace_extension(".bin"),
                               bench.get_output_path("copy.bin")}),
        get_goal_for_size(size, {1.5, 0.7}));
    bench.compare_workloads(
        make_ac3tool_workload(
            format_workload_name("`pack` of a whole extraction", size),
            {"pack", directory / "all", "--like", disc, "-o", bench.get_output_path("ACE.BPB")}),
        make_process_workload("`tar c` of the same files",
                              {"tar", "cf", bench.get_output_path("all.tar"), "-C", directory, "all"}));
}

/// `set`, `sky set` and `sky copy`, into a new mod and into a whole extraction.
void benchmark_saved_edits(Bench& bench, DiscSize size, const fs::path& extraction) {
    const fs::path disc = bench.get_disc_path(size);
    const Workload baseline = make_ac3tool_workload("`ls -r`", {"ls", disc, "-r"});
    for (const auto& [mod_name, mod_path] : {std::pair("a new mod", bench.get_output_path("mod")),
                                             std::pair("a whole extraction", extraction)}) {
        const auto compare_command = [&](std::string_view name,
                                         std::vector<test::CommandArgument> arguments) {
            arguments.insert(arguments.end(), {"-o", mod_path});
            bench.compare_workloads(
                make_ac3tool_workload(format_workload_name(fmt::format("{} into {}", name, mod_name), size),
                                      arguments),
                baseline);
        };
        compare_command("`sky set`", {"sky", "set", disc, "-m", "7", "zenith=#102030"});
        compare_command("`sky copy`", {"sky", "copy", disc, "--from", "6", "-m", "7"});
        compare_command("`set` of a tile map's cell", {"set", disc, "6/1", "cells[0]=1"});
    }
}

void benchmark_differences(Bench& bench, DiscSize size, const fs::path& translation) {
    const fs::path disc = bench.get_disc_path(size);
    const fs::path patched = fs::path(translation).replace_extension(".cue");
    test::run_ac3tool_checked({"patch", disc, translation, "-o", patched});
    const Workload baseline = make_ac3tool_workload("`ls -r`", {"ls", disc, "-r"});
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("`diff` of a quarter of all images", size),
                              {"diff", disc, patched}),
        baseline);
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("The same, written as a zipped mod", size),
                              {"diff", disc, patched, "-o", bench.get_output_path("mod.zip")}),
        baseline);
}

/// Compares each command on a zipped extraction with the same command on the directory `extraction`.
void benchmark_zipped_mods(Bench& bench, DiscSize size, const fs::path& extraction) {
    const fs::path disc = bench.get_disc_path(size);
    const fs::path zip = fs::path(extraction).replace_extension(".zip");
    test::run_ac3tool_checked({"extract", disc, "-o", zip});
    const auto compare_command = [&](std::string_view name, std::vector<test::CommandArgument> arguments,
                                     const fs::path& directory, const fs::path& zip_path) {
        Workload baseline = make_ac3tool_workload("the same with a directory", arguments);
        baseline.command.emplace_back(directory);
        arguments.emplace_back(zip_path);
        bench.compare_workloads(make_ac3tool_workload(format_workload_name(name, size), arguments), baseline);
    };
    compare_command("`extract` into a zip file", {"extract", disc, "-o"}, bench.get_output_path("files"),
                    bench.get_output_path("files.zip"));
    compare_command("`patch --dry-run` of a zipped extraction", {"patch", "--dry-run", disc}, extraction,
                    zip);
    compare_command("`sky set` into a zipped extraction",
                    {"sky", "set", disc, "-m", "7", "zenith=#102030", "-o"}, extraction, zip);
}

/// A TIM of `width` by `width` pixels at 8 bits, through each of the `tim` commands.
void benchmark_tim_commands(Bench& bench, int width) {
    io::Image image(width, width);
    for (std::uint32_t i = 0; io::Rgba& pixel : image.pixels) {
        const auto value = static_cast<std::uint8_t>(i++ * bench.get_seed() >> 8);
        pixel = {static_cast<std::uint8_t>(value & 0xF0), static_cast<std::uint8_t>(value << 4), 255};
    }
    const fs::path png = bench.get_input_path(fmt::format("texture{}.png", width));
    const fs::path tim = fs::path(png).replace_extension(".tim");
    io::write_file(png, io::encode_png(image), {});
    test::run_ac3tool_checked({"tim", "from-png", png, "--bpp", "8", "-o", tim});
    const auto compare_command = [&](std::string_view name, std::vector<test::CommandArgument> arguments,
                                     const char* output_name) {
        arguments.insert(arguments.end(), {"-o", bench.get_output_path(output_name)});
        bench.compare_workloads(make_ac3tool_workload(fmt::format("{0}, {1}x{1}", name, width), arguments),
                                make_ac3tool_workload("`--version`", {"--version"}));
    };
    compare_command("`tim set`", {"tim", "set", tim, "--vram-x", "64"}, "a.tim");
    compare_command("`tim to-png`", {"tim", "to-png", tim}, "a.png");
    compare_command("`tim from-png --like`", {"tim", "from-png", png, "--like", tim}, "a.tim");
}

const GroupRegistration patch_group("patch", [](Bench& bench) {
    benchmark_patch(bench, DiscSize::small);
    benchmark_patch(bench, DiscSize::full);
});

const GroupRegistration mod_group("mod", [](Bench& bench) {
    for (const DiscSize size : {DiscSize::small, DiscSize::full}) {
        const fs::path directory = bench.get_input_path(size == DiscSize::full ? "full-mod" : "small-mod");
        test::run_ac3tool_checked({"extract", bench.get_disc_path(size), "-o", directory / "all"});
        write_translation_overlay(source::open(bench.get_disc_path(size)), directory / "translation");
        benchmark_saved_edits(bench, size, directory / "all");
        benchmark_differences(bench, size, directory / "translation");
        benchmark_zipped_mods(bench, size, directory / "all");
    }
    benchmark_tim_commands(bench, 64);
    benchmark_tim_commands(bench, 496);
});

} // namespace
} // namespace ac3::bench
