#pragma once

#include <ac3/io/node.hpp>

/// Node paths in which `*` stands for any one child, such as `*/8` or `6/2/*`.
namespace ac3::io {

[[nodiscard]] inline bool has_wildcard(std::string_view path) {
    return path.contains('*');
}

class PathPattern {
public:
    /// Accepts every spelling that find_node() does. Throws UsageError if `*` is only part of a name.
    explicit PathPattern(std::string_view text);

    /// `path` is a NodeInfo::path.
    [[nodiscard]] bool matches(std::string_view path) const;
    /// Also true for the descendants of a matching node.
    [[nodiscard]] bool matches_subtree(std::string_view path) const;

    /// Each is `*`, a slot number or a name.
    [[nodiscard]] std::span<const std::string> get_components() const { return components_; }
    /// The extension after a final `*`, as in `6/14/*.tim`, or empty.
    [[nodiscard]] const std::string& get_extension() const { return extension_; }

private:
    std::vector<std::string> components_;
    std::string extension_;
};

/// Returns the nodes that `pattern` selects below `root`, in tree order. Like find_node(), it returns a
/// corrupt node in place of its descendants, and throws FormatError if nothing matches.
[[nodiscard]] std::vector<NodePtr> find_nodes(const NodePtr& root, std::string_view pattern);

} // namespace ac3::io
