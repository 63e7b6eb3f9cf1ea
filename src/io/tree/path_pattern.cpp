#include "io/tree/path_pattern.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/walk.hpp>

#include <algorithm>

namespace ac3::io {
namespace {

bool is_slot_or_wildcard(std::string_view name) {
    return name == "*" || name.find_first_not_of("0123456789") == std::string_view::npos;
}

bool matches_component(std::string_view component, std::string_view name) {
    if (component == "*" || is_equal_ignoring_case(component, name)) {
        return true;
    }
    const std::optional<std::int64_t> slot = is_slot_or_wildcard(name) ? parse_integer(name) : std::nullopt;
    return slot && slot == parse_integer(component);
}

struct PatternExpander {
    const std::string& extension;
    WalkBudget budget;

    [[nodiscard]] bool has_extension(const NodeInfo& info) const {
        return to_lower(info.path + std::string(info.extension)).ends_with(extension);
    }

    std::vector<NodePtr> expand(const NodePtr& node, std::span<const std::string> components) {
        budget.count_node(*node);
        if (node->get_kind() == Kind::corrupt) {
            return {node};
        }
        if (components.empty()) {
            return has_extension(node->get_info()) ? std::vector{node} : std::vector<NodePtr>();
        }
        if (components.front() != "*") {
            const NodePtr child =
                has_children(node->get_kind()) ? try_find_node(node, components.front()) : nullptr;
            return child ? expand(child, components.subspan(1)) : std::vector<NodePtr>();
        }
        std::vector<std::vector<NodePtr>> child_matches(node->get_child_count());
        parallel_for(child_matches.size(), [&](std::size_t i) {
            child_matches[i] = expand(node->open_child(i), components.subspan(1));
        });
        std::vector<NodePtr> nodes;
        for (const std::vector<NodePtr>& matches : child_matches) {
            nodes.append_range(matches);
        }
        return nodes;
    }
};

} // namespace

PathPattern::PathPattern(std::string_view text) {
    for (const std::string_view component : split_text(trim_whitespace(text), "/\\")) {
        std::vector<std::string_view> names = split_text(component, ".");
        const bool has_extension = names.size() > 1 && !is_slot_or_wildcard(names.back());
        if (!std::all_of(names.begin(), names.end() - (has_extension ? 1 : 0), is_slot_or_wildcard)) {
            names = {component};
        } else if (has_extension) {
            extension_ = names[names.size() - 2] == "*" ? "." + to_lower(names.back()) : "";
            names.pop_back();
        }
        for (const std::string_view name : names) {
            if (name != "*" && has_wildcard(name)) {
                throw UsageError("invalid path pattern '{}': * must be a whole slot or name, as in */8",
                                 text);
            }
            components_.emplace_back(name);
        }
    }
    if (components_.size() > max_nesting_depth) {
        throw UsageError("the path pattern has more than {} components", max_nesting_depth);
    }
}

bool PathPattern::matches(std::string_view path) const {
    return std::ranges::equal(components_, split_text(path, "/"), matches_component);
}

bool PathPattern::matches_subtree(std::string_view path) const {
    return std::ranges::mismatch(components_, split_text(path, "/"), matches_component).in1 ==
           components_.end();
}

std::vector<NodePtr> find_nodes(const NodePtr& root, std::string_view pattern) {
    if (!has_wildcard(pattern)) {
        return {find_node(root, pattern)};
    }
    const PathPattern parsed(pattern);
    std::vector<NodePtr> nodes =
        PatternExpander{parsed.get_extension()}.expand(root, parsed.get_components());
    if (nodes.empty()) {
        throw FormatError("no node matches {}", pattern);
    }
    return nodes;
}

} // namespace ac3::io
