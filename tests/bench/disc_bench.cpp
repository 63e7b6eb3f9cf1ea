#include "bench/baselines.hpp"

#include "disc/disc.hpp"
#include "disc/writer.hpp"

namespace ac3::bench {
namespace {

void read_entire_file(const io::RandomAccess& file) {
    file.stream_range(0, file.size(), [](ByteSpan chunk) { do_not_optimise(chunk); });
}

void benchmark_disc_io(Bench& bench) {
    const fs::path cue = bench.get_disc_path(DiscSize::full);
    const disc::DiscPtr disc = disc::open_disc(cue);
    const disc::Entry& body = *disc->volume.find_entry("ACE.BPB");
    const Workload read_baseline =
        make_call_workload("reading the image", [&] { read_entire_file(*disc->track.image); });
    io::Progress progress;
    bench.compare_workloads(make_call_workload("Reading `ACE.BPB` out of raw sectors",
                                               [&] { read_entire_file(*disc::open_entry(*disc, body)); }),
                            read_baseline);
    bench.compare_workloads(
        make_call_workload("Checking its EDC",
                           [&] { do_not_optimise(disc::find_bad_sectors(*disc, body, progress)); }),
        read_baseline);

    disc::NewDisc new_disc;
    new_disc.files.push_back(
        {"ACE.BPB", io::open_memory(disc::open_entry(*disc, body)->read_prefix(body.size))});
    bench.compare_workloads(
        make_call_workload(
            "`disc::write_cue_and_bin`, full disc",
            [&] { disc::write_cue_and_bin(new_disc, bench.get_output_path("new.cue"), {}, progress); }),
        make_image_copy_workload(bench, cue));
}

/// The small disc only: compressing the full one takes chdman most of a minute.
void benchmark_chd_open(Bench& bench) {
    const fs::path chd = bench.get_input_path("small.chd");
    fs::create_directories(chd.parent_path());
    test::run_program_checked({"chdman", "createcd", "-i", bench.get_disc_path(DiscSize::small), "-o", chd});
    bench.compare_workloads(
        make_ac3tool_workload(format_workload_name("`ls -r` of a CHD", DiscSize::small), {"ls", "-r", chd}),
        make_call_workload("`chdman extractcd`", [&] {
            test::run_program_checked(
                {"chdman", "extractcd", "-i", chd, "-o", bench.get_output_path("a.cue")});
        }));
}

const GroupRegistration disc_group("disc", [](Bench& bench) {
    benchmark_disc_io(bench);
    benchmark_chd_open(bench);
});

} // namespace
} // namespace ac3::bench
