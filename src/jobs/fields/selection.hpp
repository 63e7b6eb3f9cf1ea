#pragma once

#include <ac3/jobs/fields.hpp>

namespace ac3::jobs {

/// The nodes that a comparison reads. Every vector has one entry per column.
struct NodeSelection {
    ComparedFile sky;
    ComparedFile clouds;
    /// Unset for an empty path.
    std::optional<ComparedFile> selected;
    /// The mission, or the node that the last wildcard matched.
    std::vector<io::NodePtr> anchors;
};

/// Resolves `path` as compare_fields() describes, and sets the columns and diagnostics of `comparison`.
/// Throws FormatError if no selected node has content.
[[nodiscard]] NodeSelection select_nodes(const source::Source& source, std::string_view path,
                                         FieldComparison& comparison, io::Progress& progress);

} // namespace ac3::jobs
