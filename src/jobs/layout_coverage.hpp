#pragma once

#include "source/layout_registry.hpp"
#include <ac3/io/progress.hpp>

namespace ac3::jobs {

struct UnexplainedRange {
    std::string path;
    ByteRange range;
    /// The name of the first unknown field in the range, or why no layout applies. May be empty.
    std::string description;
};

struct LayoutCoverage {
    /// The total decoded size of the leaves.
    std::uint64_t decoded_size = 0;
    std::uint64_t explained_size = 0;
    /// In tree order.
    std::vector<UnexplainedRange> unexplained_ranges;
    std::vector<io::Diagnostic> diagnostics;
};

/// Measures which bytes of the leaves among `roots` and their descendants are in a field of a layout. A field
/// with layout::Confidence::unread explains nothing.
[[nodiscard]] LayoutCoverage measure_layout_coverage(std::span<const io::NodePtr> roots,
                                                     const source::LayoutRegistry& layouts,
                                                     io::Progress& progress);

} // namespace ac3::jobs
