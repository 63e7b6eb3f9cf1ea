#include <ac3/io/walk.hpp>

#include "core/text.hpp"

#include <algorithm>

namespace ac3::io {
namespace {

bool add_and_check_overrun(std::atomic<std::uint64_t>& total_count, std::uint64_t increment,
                           std::uint64_t limit) {
    // Compare even if `increment` is 0, so that every thread stops once `limit` is exceeded.
    return (increment == 0 ? total_count.load(std::memory_order_relaxed) : total_count += increment) > limit;
}

} // namespace

void WalkBudget::count_node(const Node& node) {
    const NodeInfo& info = node.get_info();
    if (info.path.size() >= max_nesting_depth &&
        std::cmp_greater_equal(std::ranges::count(info.path, '/'), max_nesting_depth)) {
        throw LimitError("tree depth exceeds the limit of {} levels", max_nesting_depth);
    }
    if (add_and_check_overrun(node_count_, node.get_child_count(), max_node_count)) {
        throw LimitError("node count exceeds the limit of {} nodes", max_node_count);
    }
    // `decompressed_bytes_` bounds nested ULZ layers with a small final output; `leaf_bytes_` bounds leaves
    // with overlapping ranges.
    std::uint64_t decompressed_size = 0;
    for (const CompressionLayer& layer : info.compression_layers) {
        decompressed_size += layer.decompressed_size;
    }
    const bool is_readable_leaf = !has_children(info.kind) && info.kind != Kind::corrupt;
    if (add_and_check_overrun(decompressed_bytes_, decompressed_size, max_decompressed_bytes) ||
        add_and_check_overrun(leaf_bytes_, is_readable_leaf ? info.size : 0, max_decompressed_bytes)) {
        throw LimitError("total decompressed size exceeds the limit of {}",
                         format_byte_size(max_decompressed_bytes));
    }
}

void detail::check_limits(const Node& node, WalkBudget& budget, const Progress& progress) {
    progress.throw_if_cancelled();
    budget.count_node(node);
    for (std::size_t i = 0; i < node.get_child_count(); ++i) {
        check_limits(*node.open_child(i), budget, progress);
    }
}

} // namespace ac3::io
