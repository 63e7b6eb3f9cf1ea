#include "bench/baselines.hpp"

#include "support/reference_ulz.hpp"
#include <ac3/archive/ulz.hpp>
#include <ac3/io/walk.hpp>
#include <ac3/source/source.hpp>

namespace ac3::bench {

std::vector<SharedBytes> collect_ulz_items(const fs::path& source) {
    io::Progress progress;
    return io::walk<SharedBytes>(*source::open(source).root, "", progress,
                                 [](const io::Node& node, auto& items) {
                                     if (!node.get_info().compression_layers.empty()) {
                                         items.push_back(node.get_stored_bytes());
                                     }
                                     return io::WalkAction::visit_children;
                                 });
}

Workload make_reference_decode_workload(const fs::path& source) {
    return make_call_workload("plain ULZ loop", [items = collect_ulz_items(source),
                                                 out = Bytes(archive::max_record_size)]() mutable {
        for (const SharedBytes& item : items) {
            test::decode_ulz_reference(
                item, {out.data(), get_or_throw(archive::parse_ulz_header(item)).decompressed_size});
            do_not_optimise(out);
        }
    });
}

Workload make_image_copy_workload(Bench& bench, const fs::path& cue) {
    // `patch` flushes its output before the rename, so the baseline flushes too.
    return make_process_workload("`cp` and `sync` of the image", {"sh", "-c", R"(cp "$0" "$1" && sync "$1")",
                                                                  fs::path(cue).replace_extension(".bin"),
                                                                  bench.get_output_path("copy.bin")});
}

} // namespace ac3::bench
