#include "fuzz/fuzz.hpp"

#include <ac3/format/format.hpp>
#include <ac3/io/walk.hpp>

namespace ac3::fuzz {
namespace {

void check_node(const io::Node& node) {
    constexpr std::uint64_t max_read_size = 1 << 20;
    if (node.get_kind() == io::Kind::corrupt) {
        check_invariant(!node.get_info().error_message.empty(), "a corrupt node has an error message");
    } else if (!io::has_children(node.get_kind()) && node.get_info().size <= max_read_size) {
        if (node.get_kind() != io::Kind::view) {
            const SharedBytes bytes = node.get_bytes();
            check_invariant(bytes.size() == node.get_info().size,
                            "a node's byte count equals NodeInfo::size");
            for (const layout::Field& field : format::get_fields(node)) {
                check_invariant(field.fits_in(bytes), "fields lie inside their node");
            }
        }
        if (node.get_info().image.image_count > 0) {
            static_cast<void>(io::to_rgba(format::decode_image(node, node.get_info().image.image_count - 1)));
        }
    }
}

void visit_subtree(const io::Node& node, io::WalkBudget& budget, int& remaining_node_count) {
    budget.count_node(node);
    try {
        check_node(node);
    } catch (const FormatError&) { // NOLINT(bugprone-empty-catch)
                                   // A corrupt node must not stop the traversal.
    }
    for (std::size_t i = 0; i < node.get_child_count() && --remaining_node_count > 0; ++i) {
        visit_subtree(*node.open_child(i), budget, remaining_node_count);
    }
}

} // namespace

void check_invariant(bool condition, const char* description) {
    if (!condition) {
        throw std::logic_error(fmt::format("invariant violated: {}", description));
    }
}

void read_tree_nodes(const io::Node& root) {
    io::WalkBudget budget;
    int remaining_node_count = 300;
    visit_subtree(root, budget, remaining_node_count);
}

} // namespace ac3::fuzz
