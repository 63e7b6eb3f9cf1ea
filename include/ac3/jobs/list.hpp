#pragma once

#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>

namespace ac3::jobs {

enum class RecursionMode { children, descendants };

/// Returns the nodes under `node` in pre-order, or `node` itself if it is a leaf.
[[nodiscard]] std::vector<io::NodeInfo> list_nodes(const io::Node& node, RecursionMode recursion_mode,
                                                   io::Progress& progress);

/// The formatted rows of consecutive nodes, and the diagnostics of the corrupt ones.
struct ListedText {
    std::string text;
    std::vector<io::Diagnostic> diagnostics;
};

/// Appends the row of `node` to `text`. Called concurrently.
using RowWriter = std::function<void(const io::NodeInfo& node, std::string& text)>;

/// Like list_nodes() for the nodes that `path` selects below `root`, but retains only formatted text, which
/// uses much less memory than NodeInfo objects. A `path` with wildcards lists the matching nodes themselves.
[[nodiscard]] std::vector<ListedText> list_nodes_as_text(const io::NodePtr& root, std::string_view path,
                                                         RecursionMode recursion_mode, io::Progress& progress,
                                                         const RowWriter& write_row);

} // namespace ac3::jobs
