#include "bench/bench.hpp"

#include "doom/sky.hpp"
#include <ac3/io/png.hpp>

namespace ac3::bench {
namespace {

const fs::path freedoom_path = "/usr/share/games/doom/freedoom2.wad";

void benchmark_doom(Bench& bench) {
    // DeuTex requires the IWAD to be named doom2.wad.
    const fs::path directory = bench.get_input_path("doom");
    fs::create_directories(directory);
    fs::copy_file(freedoom_path, directory / "doom2.wad", fs::copy_options::overwrite_existing);
    const Workload deutex = make_process_workload("DeuTex", {"/usr/games/deutex", "-doom2", directory, "-dir",
                                                             bench.get_output_path(""), "-flats", "-patches",
                                                             "-xtract", freedoom_path});
    bench.compare_workloads(make_ac3tool_workload("Freedoom's flats and patches to PNG",
                                                  {"extract", freedoom_path, "flats", "patches", "--png",
                                                   "-o", bench.get_output_path("files")}),
                            deutex, Goal{1.0 / 2, 1.0 / 4});
    bench.compare_workloads(
        make_ac3tool_workload("all of Freedoom, with textures",
                              {"extract", freedoom_path, "--png", "-o", bench.get_output_path("files")}),
        deutex);

    const Workload copy_baseline =
        make_process_workload("copying the WAD", {"cp", freedoom_path, bench.get_output_path("copy.wad")});
    bench.compare_workloads(make_ac3tool_workload("missions of a WAD", {"missions", freedoom_path}),
                            copy_baseline);
    bench.compare_workloads(make_ac3tool_workload("a console sky from a WAD",
                                                  {"sky", "render", freedoom_path, "-m", "MAP12", "--style",
                                                   "console", "-o", bench.get_output_path("sky.png")}),
                            copy_baseline);
    bench.compare_workloads(
        make_ac3tool_workload("a demo sky as a PWAD",
                              {"sky", "export", bench.get_disc_path(DiscSize::small), "-m", "7", "--format",
                               "wad", "--iwad", freedoom_path, "-o", bench.get_output_path("sky.wad")}),
        copy_baseline);

    const sky::SkyPtr sky = doom::open_sky(*doom::open_game(std::vector{freedoom_path}), {{"SKY2"}});
    const sky::View view{.style = sky::Style::console};
    const io::Image frame = sky::render(*sky, view);
    bench.compare_workloads(
        make_call_workload("a Doom console frame", [&] { do_not_optimise(sky::render(*sky, view)); }),
        make_call_workload("compressing its PNG", [&] { do_not_optimise(io::encode_png(frame)); }));
}

const GroupRegistration doom_group("doom", benchmark_doom);

} // namespace
} // namespace ac3::bench
