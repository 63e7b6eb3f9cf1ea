#include "bench/baselines.hpp"

#include "demo/demo.hpp"
#include "psx/tim_edit.hpp"
#include <ac3/io/png.hpp>

namespace ac3::bench {
namespace {

void benchmark_demo_generation(Bench& bench) {
    for (const DiscSize size : {DiscSize::small, DiscSize::full}) {
        const Workload baseline = make_reference_decode_workload(bench.get_disc_path(size));
        const demo::Options options{bench.get_seed(), size == DiscSize::full ? 1U : 0U};
        bench.compare_workloads(make_call_workload(format_workload_name("demo archive in memory", size),
                                                   [&] { do_not_optimise(demo::make_archive(options)); }),
                                baseline);
        std::vector<test::CommandArgument> arguments{"demo", bench.get_output_path("demo"), "--seed",
                                                     std::to_string(bench.get_seed())};
        if (size == DiscSize::full) {
            arguments.emplace_back("--full");
        }
        bench.compare_workloads(make_ac3tool_workload(format_workload_name("demo", size), arguments),
                                baseline);
    }
}

void benchmark_tim_editing(Bench& bench) {
    io::Image gradient_image(256, 256);
    for (int i = 0; i < 256 * 256; ++i) {
        gradient_image.pixels[i] = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(i >> 8),
                                    static_cast<std::uint8_t>(i * bench.get_seed() >> 5)};
    }
    const psx::NewTimOptions options{.depth = psx::Depth::bits8, .quantise = true};
    const Bytes tim = psx::make_tim(gradient_image, options);
    const io::AnyImage indexed = psx::decode_tim_image(get_or_throw(psx::parse_tim(tim)));
    const io::AnyImage rgba_image = io::to_rgba(indexed);
    const Bytes png = io::encode_png(rgba_image);
    const Workload png_decode_baseline =
        make_call_workload("decoding an RGB PNG of that size", [&] { do_not_optimise(io::decode_png(png)); });
    bench.compare_workloads(make_call_workload("an indexed image over its TIM",
                                               [&] { do_not_optimise(psx::apply_image(tim, indexed)); }),
                            png_decode_baseline);
    bench.compare_workloads(make_call_workload("an RGB image over its TIM",
                                               [&] { do_not_optimise(psx::apply_image(tim, rgba_image)); }),
                            png_decode_baseline);

    const fs::path file = bench.get_input_path("colourful.png");
    io::write_file(file, io::encode_png(gradient_image), {.force = true});
    bench.compare_workloads(
        make_ac3tool_workload(
            "tim from-png, quantising to 256",
            {"tim", "from-png", file, "--bpp", "8", "--quantise", "-o", bench.get_output_path("a.tim")}),
        make_process_workload("ImageMagick -colors 256", {"convert", file, "+dither", "-colors", "256",
                                                          bench.get_output_path("a.png")}));
}

const GroupRegistration demo_group("demo", benchmark_demo_generation);
const GroupRegistration tim_group("tim-edit", benchmark_tim_editing);

} // namespace
} // namespace ac3::bench
