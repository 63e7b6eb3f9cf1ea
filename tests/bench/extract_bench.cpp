#include "bench/baselines.hpp"

#include "demo/demo.hpp"
#include <ac3/jobs/extract.hpp>

namespace ac3::bench {
namespace {

/// Extracts the disc, with `--convert` if `is_converted`, to make the tar file.
Workload make_untar_workload(Bench& bench, DiscSize size, bool is_converted) {
    const fs::path files = bench.get_input_path(fmt::format(
        "{}-{}", size == DiscSize::full ? "full" : "small", is_converted ? "converted" : "files"));
    const fs::path tar = fs::path(files).replace_extension(".tar");
    std::vector<test::CommandArgument> arguments{"extract", bench.get_disc_path(size), "-o", files};
    if (is_converted) {
        arguments.emplace_back("--convert");
    }
    test::run_ac3tool_checked(arguments);
    test::run_program_checked({"tar", "cf", tar, "-C", files, "."});
    // The flags match an unprivileged run: as root, tar would also set each file's owner and mode.
    return make_process_workload(
        is_converted ? "`tar x` of the same files" : "`tar x` of the same files, no PNGs",
        {"tar", "xf", tar, "--no-same-owner", "--no-same-permissions", "-C", bench.get_output_path("")});
}

void benchmark_extract(Bench& bench, DiscSize size) {
    const fs::path disc = bench.get_disc_path(size);
    const fs::path output_directory = bench.get_output_path("files");
    const Workload tar = make_untar_workload(bench, size, false);
    io::Progress progress;
    bench.compare_workloads(make_call_workload(format_workload_name("`jobs::extract`", size),
                                               [&] {
                                                   do_not_optimise(jobs::extract_nodes(
                                                       source::open(disc), output_directory, {}, progress));
                                               }),
                            tar);
    bench.compare_workloads(make_ac3tool_workload(format_workload_name("`extract`", size),
                                                  {"extract", disc, "-o", output_directory}),
                            tar, get_goal_for_size(size, {1, 0.6}));
    bench.compare_workloads(make_ac3tool_workload(format_workload_name("`extract --png`", size),
                                                  {"extract", disc, "-o", output_directory, "--png"}),
                            tar, get_goal_for_size(size, {2.5, 1.2}));
}

void benchmark_repeated_extraction(Bench& bench, DiscSize size) {
    const fs::path disc = bench.get_disc_path(size);
    const fs::path directory = bench.get_input_path(size == DiscSize::full ? "full-again" : "small-again");
    const fs::path files = directory / "files";
    test::run_ac3tool_checked({"extract", disc, "-o", files});
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("`extract --force` over an earlier extraction", size),
                              {"extract", disc, "-o", files, "--force"}),
        make_ac3tool_workload("an extraction into an empty directory",
                              {"extract", disc, "-o", bench.get_output_path("files")}),
        get_goal_for_size(size, {1.2, 0.5}));

    // The baseline restores the first disc's files for each run of the workload. Both flush, because freeing
    // a file's blocks is the main cost, and the file system allocates them only on writeback.
    io::Progress progress;
    demo::write_disc(directory, {bench.get_seed() + 1, size == DiscSize::full ? 1U : 0U}, {}, progress);
    Workload workload =
        make_ac3tool_workload(format_workload_name("`extract --force` of another disc, and `sync`", size),
                              {"extract", directory / "demo.cue", "-o", files, "--force"});
    Workload baseline = make_process_workload("`rm -r`, `extract` and `sync`",
                                              {"sh", "-c", R"(rm -r "$2" && "$0" extract "$1" -o "$2")",
                                               test::get_built_program_path("ac3tool"), disc, files});
    workload.includes_sync = baseline.includes_sync = true;
    bench.compare_workloads(workload, baseline, get_goal_for_size(size, {1.2}));
}

fs::path write_scaled_archive(Bench& bench, std::size_t scale) {
    fs::path directory = bench.get_input_path(fmt::format("archive{}", scale));
    const demo::Archive archive = demo::make_archive({bench.get_seed(), scale});
    io::write_file(directory / archive::index_file_name, archive.index, {});
    io::write_file(directory / archive::body_file_name, archive.body, {});
    return directory;
}

Workload make_archive_extract_workload(Bench& bench, const fs::path& archive, std::string name) {
    Workload workload =
        make_ac3tool_workload(std::move(name), {"extract", archive, "-o", bench.get_output_path("files")});
    workload.includes_sync = true;
    return workload;
}

/// Packs an extraction with PNGs, whose manifest records are the only memory that grows with the archive.
void benchmark_pack_memory(Bench& bench, const fs::path& archive, std::string_view archive_name) {
    constexpr double limit_megabytes = 100;
    const fs::path files = fs::path(archive) += "-files";
    test::run_ac3tool_checked({"extract", archive, "-o", files, "--png"});
    const std::uint64_t peak_bytes = measure_peak_memory(make_ac3tool_workload(
        "", {"pack", files, "--like", archive, "-o", bench.get_output_path("ACE.BPB"), "--force"}));
    bench.report_result(fmt::format("Peak memory, `pack` of {}", archive_name),
                        static_cast<double>(peak_bytes) / 1e6, "the limit", limit_megabytes, "MB",
                        Goal{1, 0.5});
}

const GroupRegistration extract_group("extract", [](Bench& bench) {
    benchmark_extract(bench, DiscSize::small);
    benchmark_extract(bench, DiscSize::full);
});

const GroupRegistration convert_group("convert", [](Bench& bench) {
    for (const DiscSize size : {DiscSize::small, DiscSize::full}) {
        bench.compare_workloads(make_ac3tool_workload(format_workload_name("`extract --convert`", size),
                                                      {"extract", bench.get_disc_path(size), "-o",
                                                       bench.get_output_path("files"), "--convert"}),
                                make_untar_workload(bench, size, true), get_goal_for_size(size, {1.5}));
    }
});

const GroupRegistration repeated_extraction_group("extract-again", [](Bench& bench) {
    benchmark_repeated_extraction(bench, DiscSize::small);
    benchmark_repeated_extraction(bench, DiscSize::full);
});

const GroupRegistration scaling_group("scaling", [](Bench& bench) {
    const fs::path full_archive = write_scaled_archive(bench, 1);
    const fs::path large_archive = write_scaled_archive(bench, demo::max_scale);
    bench.compare_workloads(
        make_archive_extract_workload(bench, large_archive, "`extract` and `sync`, ten times the archive"),
        make_archive_extract_workload(bench, full_archive, "the same for the full archive"), Goal{12});
    benchmark_pack_memory(bench, full_archive, "the full archive");
    benchmark_pack_memory(bench, large_archive, "ten times the archive");
});

} // namespace
} // namespace ac3::bench
