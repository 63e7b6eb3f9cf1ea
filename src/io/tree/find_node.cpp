#include <ac3/io/node.hpp>

#include "core/text.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::io {
namespace {

bool is_number(std::string_view text) {
    return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::optional<std::size_t> find_slot(const Node& parent, std::string_view name) {
    const std::optional<std::int64_t> slot = is_number(name) ? parse_integer(name) : std::nullopt;
    if (slot && std::cmp_less(*slot, parent.get_child_count())) {
        return slot;
    }
    return std::nullopt;
}

std::optional<std::size_t> find_child_by_name(const Node& parent, std::string_view name) {
    const std::string_view unversioned = name.substr(0, name.rfind(";1"));
    for (const std::string_view search_name : {name, unversioned, name.substr(0, name.rfind('.'))}) {
        for (std::size_t i = 0; i < parent.get_child_count(); ++i) {
            const std::string candidate = parent.get_child_name(i);
            // Only a view matches with the extension removed: A.BIN must not resolve to the disc file A.
            if (is_equal_ignoring_case(candidate, search_name) &&
                (search_name.size() >= unversioned.size() ||
                 parent.open_child(i)->get_kind() == Kind::view)) {
                return i;
            }
        }
    }
    return std::nullopt;
}

/// Whether `name` can be the extension of an extracted file of `node`, and not a further slot number.
bool is_extension_of(const Node& node, std::string_view name) {
    const NodeInfo& info = node.get_info();
    const bool can_be_file = !has_children(info.kind) || !info.compression_layers.empty() ||
                             is_equal_ignoring_case(fmt::format(".{}", name), info.extension);
    return can_be_file && name.size() > 1 && name.find_first_of("0123456789") == std::string_view::npos;
}

} // namespace

NodePtr NodeFinder::open_child(const Node& parent, std::size_t depth, std::size_t index) {
    if (depth >= open_path_.size() || open_path_[depth].index != index) {
        open_path_.resize(depth);
        open_path_.push_back({index, parent.open_child(index)});
    }
    return open_path_[depth].node;
}

NodeFinder::Resolution NodeFinder::resolve_path(std::string_view path) {
    NodePtr node = root_;
    const bool is_single_file = !has_children(node->get_kind());
    if (is_single_file &&
        (is_equal_ignoring_case(path, node->get_path()) ||
         is_equal_ignoring_case(path, node->get_path() + std::string(node->get_info().extension)))) {
        return {node};
    }
    std::size_t depth = 0;
    for (const std::string_view component : split_text(trim_whitespace(path), "/\\")) {
        if (component == ".") {
            continue;
        }
        const bool has_named_children = node->get_kind() == Kind::directory;
        const bool is_one_name =
            has_named_children || component.find_first_not_of('.') == std::string_view::npos;
        const std::vector<std::string_view> names =
            is_one_name ? std::vector{component} : split_text(component, ".");
        for (const std::string_view& name : names) {
            if (node->get_kind() == Kind::corrupt) {
                return {node};
            }
            if (names.size() > 1 && &name == &names.back() && is_extension_of(*node, name)) {
                break;
            }
            const std::optional<std::size_t> index =
                has_named_children ? find_child_by_name(*node, name) : find_slot(*node, name);
            if (!index) {
                return {node, std::string(name)};
            }
            node = open_child(*node, depth++, *index);
        }
    }
    return {node};
}

NodePtr NodeFinder::try_find_node(std::string_view path) {
    Resolution resolution = resolve_path(path);
    return resolution.missing_component.empty() ? std::move(resolution.node) : nullptr;
}

NodePtr NodeFinder::find_node(std::string_view path) {
    const auto [node, missing_component] = resolve_path(path);
    if (missing_component.empty()) {
        return node;
    }
    const std::string parent_name = node->get_path().empty() ? "the root" : node->get_path();
    if (node->get_kind() == Kind::container && node->get_child_count() > 0) {
        throw FormatError("node {} not found: {} has slots 0 to {}", path, parent_name,
                          node->get_child_count() - 1);
    }
    if (has_children(node->get_kind())) {
        throw FormatError("node {} not found: {} has no child {}", path, parent_name, missing_component);
    }
    throw FormatError("node {} not found: {} has no children", path, parent_name);
}

NodePtr try_find_node(const NodePtr& root, std::string_view path) {
    return NodeFinder(root).try_find_node(path);
}

NodePtr find_node(const NodePtr& root, std::string_view path) {
    return NodeFinder(root).find_node(path);
}

} // namespace ac3::io
