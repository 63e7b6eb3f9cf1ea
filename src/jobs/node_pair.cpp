#include "jobs/node_pair.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <map>

namespace ac3::jobs {
namespace {

/// The traversal limits must account for the larger of the two nodes.
const io::NodeInfo& get_larger_info(const io::NodePtr& a, const io::NodePtr& b) {
    return (!b || (a && a->get_info().size > b->get_info().size) ? a : b)->get_info();
}

} // namespace

NodePair::NodePair(io::NodePtr before, io::NodePtr after, std::span<const std::string_view> excluded_paths)
    : Node(get_larger_info(before, after)), before_(std::move(before)), after_(std::move(after)),
      excluded_paths_(excluded_paths) {
    if (!before_ || !after_ || before_->get_kind() != after_->get_kind() ||
        !io::has_children(before_->get_kind())) {
        return;
    }
    if (before_->get_kind() == io::Kind::directory) {
        has_comparable_children_ = true;
        pair_children_by_name();
        return;
    }
    // A root may be an archive, which cannot be compared or written as one byte sequence.
    const bool is_root = get_path().empty();
    has_comparable_children_ = is_root || before_->get_child_count() == after_->get_child_count();
    if (has_comparable_children_ &&
        (is_root || !are_bytes_equal(before_->get_bytes(), after_->get_bytes()))) {
        pair_children_by_slot();
    }
}

void NodePair::pair_children_by_name() {
    std::map<std::string, ChildIndices> by_name;
    for (std::size_t i = 0; i < before_->get_child_count(); ++i) {
        by_name[before_->get_child_name(i)].before = i;
    }
    for (std::size_t i = 0; i < after_->get_child_count(); ++i) {
        by_name[after_->get_child_name(i)].after = i;
    }
    for (const auto& [name, children] : by_name) {
        const std::string path = io::join_node_path(get_path(), name);
        if (std::ranges::none_of(excluded_paths_, std::bind_front(is_equal_ignoring_case, path))) {
            children_.push_back(children);
        }
    }
}

void NodePair::pair_children_by_slot() {
    const auto find_slot = [](const io::NodePtr& node, std::size_t slot) {
        return slot < node->get_child_count() ? std::optional(slot) : std::nullopt;
    };
    for (std::size_t slot = 0; slot < std::max(before_->get_child_count(), after_->get_child_count());
         ++slot) {
        children_.push_back({find_slot(before_, slot), find_slot(after_, slot)});
    }
}

io::NodePtr NodePair::open_child(std::size_t index) const {
    const ChildIndices& children = children_.at(index);
    return std::make_shared<NodePair>(children.before ? before_->open_child(*children.before) : nullptr,
                                      children.after ? after_->open_child(*children.after) : nullptr,
                                      excluded_paths_);
}

} // namespace ac3::jobs
