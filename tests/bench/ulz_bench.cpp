#include "bench/baselines.hpp"

#include "support/reference_ulz.hpp"
#include <ac3/archive/ulz.hpp>

#include <algorithm>

namespace ac3::bench {
namespace {

void benchmark_ulz_decoding(Bench& bench, DiscSize size) {
    const std::vector<SharedBytes> items = collect_ulz_items(bench.get_disc_path(size));
    const auto decode_all_items = [&] {
        for (const SharedBytes& item : items) {
            do_not_optimise(archive::decompress_ulz(item));
        }
    };
    bench.compare_workloads(
        make_call_workload(format_workload_name("ULZ decoding on one core", size), decode_all_items),
        make_reference_decode_workload(bench.get_disc_path(size)),
        get_goal_for_size(size, {1 / 5.0, 1 / 8.0}));
}

void benchmark_ulz_encoding(Bench& bench, DiscSize size) {
    std::vector<std::pair<SharedBytes, io::CompressionLayer>> items;
    for (const SharedBytes& item : collect_ulz_items(bench.get_disc_path(size))) {
        items.emplace_back(archive::decompress_ulz(item), get_or_throw(archive::parse_ulz_header(item)));
    }
    double compressed_size = 0;
    double reference_size = 0;
    const auto encode_all_items = [&] {
        compressed_size = 0;
        for (const auto& [data, compression] : items) {
            compressed_size += static_cast<double>(
                archive::compress_ulz(data, archive::UlzSettings::make_from_layer(compression)).size());
        }
    };
    const auto encode_all_with_reference = [&] {
        reference_size = 0;
        for (const auto& [data, compression] : items) {
            reference_size += static_cast<double>(
                test::encode_ulz_reference(data, compression.version, compression.distance_bits).file.size());
        }
    };
    bench.compare_workloads(
        make_call_workload(format_workload_name("ULZ compression on one core", size), encode_all_items),
        make_call_workload("hash-chain longest match", encode_all_with_reference), Goal{2});
    bench.report_result(format_workload_name("Its packed size", size), compressed_size / 1024, "the same",
                        reference_size / 1024, "KiB", Goal{1});
}

void benchmark_ulz_commands(Bench& bench) {
    const SharedBytes largest =
        std::ranges::max(collect_ulz_items(bench.get_disc_path(DiscSize::full)), {}, &SharedBytes::size);
    io::write_file(bench.get_input_path("largest.ulz"), largest, {.force = true});
    io::write_file(bench.get_input_path("largest.bin"), archive::decompress_ulz(largest), {.force = true});
    bench.compare_workloads(
        make_ac3tool_workload(
            "`ulz compress` of the largest item, best of four widths",
            {"ulz", "compress", bench.get_input_path("largest.bin"), "-o", bench.get_output_path("item")}),
        make_process_workload("`gzip -9`", {"gzip", "-9c", bench.get_input_path("largest.bin")}));
    bench.compare_workloads(
        make_ac3tool_workload(
            "`ulz decompress` of it",
            {"ulz", "decompress", bench.get_input_path("largest.ulz"), "-o", bench.get_output_path("item")}),
        make_process_workload("`cp` of the result",
                              {"cp", bench.get_input_path("largest.bin"), bench.get_output_path("item")}));
}

const GroupRegistration ulz_group("ulz", [](Bench& bench) {
    for (const DiscSize size : {DiscSize::small, DiscSize::full}) {
        benchmark_ulz_decoding(bench, size);
        benchmark_ulz_encoding(bench, size);
    }
    benchmark_ulz_commands(bench);
});

} // namespace
} // namespace ac3::bench
