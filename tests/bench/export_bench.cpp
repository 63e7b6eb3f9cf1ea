#include "bench/baselines.hpp"

#include "bench/timing.hpp"
#include "core/text.hpp"
#include "sky/export.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/source/source.hpp>

#include <zlib.h>

namespace ac3::bench {
namespace {

/// Returns the words of `command_line`, the disc and the output.
std::vector<test::CommandArgument>
make_export_arguments(Bench& bench, DiscSize size, std::string_view command_line, const char* output_name) {
    std::vector<test::CommandArgument> arguments;
    for (const std::string_view word : split_text(command_line, " ")) {
        arguments.emplace_back(std::string(word));
    }
    arguments.insert(arguments.end(), {bench.get_disc_path(size), "-o", bench.get_output_path(output_name)});
    return arguments;
}

Workload make_export_workload(Bench& bench, DiscSize size, std::string_view command_line,
                              const char* output_name) {
    return make_ac3tool_workload(
        format_workload_name(fmt::format("`{} -o {}`", command_line, output_name), size),
        make_export_arguments(bench, size, command_line, output_name));
}

void benchmark_export_formats(Bench& bench, DiscSize size) {
    const Workload baseline = make_reference_decode_workload(bench.get_disc_path(size));
    for (const auto& [command_line, output_name] :
         {std::pair("sky export -m 6 --format equirect", "a.png"),
          {"sky export -m 6 --format cubemap", "faces"},
          {"sky export -m 6 --format cubemap", "a.png"},
          {"sky export -m 6 --format gltf", "a.glb"},
          {"sky export --format sheet", "a.png"},
          {"sky export --all --format equirect --size 1024", "skies"}}) {
        bench.compare_workloads(make_export_workload(bench, size, command_line, output_name), baseline);
    }
}

void benchmark_large_panoramas(Bench& bench) {
    const source::Source source = source::open(bench.get_disc_path(DiscSize::small));
    const sky::SkyPtr sky = source.skies->open(source.skies->find_sky("6"));
    const auto draw_and_compress = [&] {
        const ThreadLimit thread_limit(1);
        const io::Image image = io::draw_all_bands(sky::make_equirect(*sky, {}, 8192));
        const uLong input_size = image.pixels.size() * sizeof(io::Rgba);
        Bytes compressed(input_size / 4);
        uLongf size = compressed.size();
        if (compress2(compressed.data(), &size, reinterpret_cast<const Bytef*>(image.pixels.data()),
                      input_size, 1) != Z_OK) {
            throw Error("zlib cannot compress the baseline's panorama");
        }
    };
    bench.compare_workloads(
        make_export_workload(bench, DiscSize::small, "sky export -m 6 --format equirect --size 8192",
                             "a.png"),
        make_call_workload("drawing it and zlib level 1, on one thread", draw_and_compress), Goal{0.6, 0.4});

    std::vector<test::CommandArgument> command{"/usr/bin/time",
                                               "-f",
                                               "%M",
                                               "-o",
                                               bench.get_output_path("peak"),
                                               test::get_built_program_path("ac3tool")};
    command.append_range(make_export_arguments(
        bench, DiscSize::small, "sky export -m 6 --format equirect --size 16384", "large.png"));
    test::run_program_checked(command);
    constexpr double image_megabytes = 16384.0 * 8192 * sizeof(io::Rgba) / 1e6;
    bench.report_result("Peak memory, panorama 16384 wide",
                        std::stod(test::read_text(bench.get_output_path("peak"))) * 1024 / 1e6, "its pixels",
                        image_megabytes, "MB", Goal{150 / image_megabytes, 64 / image_megabytes});
}

void benchmark_clips(Bench& bench) {
    constexpr int duration_seconds = 2;
    for (const auto& [command, output_name] : {std::pair("sky render --style console", "frames"),
                                               {"sky render", "frames"},
                                               {"mission render", "frames"},
                                               {"sky render", "a.mp4"},
                                               {"sky render", "a.webm"},
                                               {"sky render --size 480x270", "a.gif"}}) {
        const std::string command_line =
            fmt::format("{} -m 6 --speed 1500 --duration {}", command, duration_seconds);
        std::vector<test::CommandArgument> arguments =
            make_export_arguments(bench, DiscSize::small, command_line, output_name);
        arguments.emplace_back("--force");
        bench.report_result(fmt::format("`{} -o {}`", command_line, output_name),
                            measure_median_ms(3, [&] { test::run_ac3tool_checked(arguments); }),
                            "the clip's duration", 1000 * duration_seconds, "ms");
    }
}

const GroupRegistration export_group("export", [](Bench& bench) {
    benchmark_export_formats(bench, DiscSize::small);
    benchmark_export_formats(bench, DiscSize::full);
    benchmark_large_panoramas(bench);
    benchmark_clips(bench);
});

} // namespace
} // namespace ac3::bench
