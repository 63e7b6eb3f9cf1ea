#pragma once

#include <ac3/io/node.hpp>

namespace ac3::jobs {

/// Combines the nodes at one path in two trees, so that one io::walk() traverses both. Either may be null.
/// Has children only if both nodes do and their bytes are not already known to be equal.
class NodePair final : public io::Node {
public:
    /// Named descendants at `excluded_paths`, which must outlive the pair, are omitted without being opened.
    NodePair(io::NodePtr before, io::NodePtr after, std::span<const std::string_view> excluded_paths);

    [[nodiscard]] const io::NodePtr& get_before() const { return before_; }
    [[nodiscard]] const io::NodePtr& get_after() const { return after_; }
    [[nodiscard]] bool has_comparable_children() const { return has_comparable_children_; }

    [[nodiscard]] std::size_t get_child_count() const override { return children_.size(); }
    [[nodiscard]] io::NodePtr open_child(std::size_t index) const override;

private:
    struct ChildIndices {
        std::optional<std::size_t> before;
        std::optional<std::size_t> after;
    };

    void pair_children_by_name();
    void pair_children_by_slot();

    io::NodePtr before_;
    io::NodePtr after_;
    std::span<const std::string_view> excluded_paths_;
    bool has_comparable_children_ = false;
    std::vector<ChildIndices> children_;
};

} // namespace ac3::jobs
