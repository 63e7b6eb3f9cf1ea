#include "jobs/layout_coverage.hpp"

#include <ac3/core/error.hpp>
#include <ac3/io/walk.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

void add_leaf_coverage(const io::Node& leaf, const source::LayoutRegistry& layouts,
                       LayoutCoverage& coverage) {
    const io::NodeInfo& info = leaf.get_info();
    coverage.decoded_size += info.size;
    std::uint64_t explained_end = 0;
    std::string description;
    const auto add_gap = [&](std::uint64_t end) {
        if (end > explained_end) {
            coverage.unexplained_ranges.push_back(
                {info.path, {explained_end, end - explained_end}, std::move(description)});
        }
        description.clear();
    };
    try {
        const bool has_layout = layouts.find_user_format(info.path) != nullptr ||
                                (info.format != nullptr && info.format->get_layout);
        description = has_layout ? "" : "no layout";
        const layout::Layout leaf_layout =
            has_layout ? layouts.get_layout(info, leaf.get_bytes()) : layout::Layout();
        leaf_layout.visit_flat_fields(
            [&](const layout::Field& field) {
                if (field.confidence == layout::Confidence::unread) {
                    description = description.empty() ? field.name : description;
                    return;
                }
                add_gap(field.offset);
                const std::uint64_t end =
                    std::clamp<std::uint64_t>(field.offset + field.size(), explained_end, info.size);
                coverage.explained_size += end - std::clamp<std::uint64_t>(field.offset, explained_end, end);
                explained_end = end;
            },
            0, info.size);
    } catch (const FormatError& error) {
        description = error.what();
        if (layouts.find_user_format(info.path) != nullptr) {
            coverage.diagnostics.push_back({info.path, description});
        }
    }
    add_gap(info.size);
}

} // namespace

LayoutCoverage measure_layout_coverage(std::span<const io::NodePtr> roots,
                                       const source::LayoutRegistry& layouts, io::Progress& progress) {
    const io::Visitor<LayoutCoverage> measure_node = [&](const io::Node& node,
                                                         std::vector<LayoutCoverage>& parts) {
        LayoutCoverage& part = parts.empty() ? parts.emplace_back() : parts.back();
        if (node.get_kind() == io::Kind::corrupt) {
            part.diagnostics.push_back(io::make_diagnostic(node.get_info()));
        } else if (node.get_kind() == io::Kind::leaf) {
            add_leaf_coverage(node, layouts, part);
        }
        return io::WalkAction::visit_children;
    };
    LayoutCoverage total;
    for (const io::NodePtr& root : roots) {
        for (const LayoutCoverage& part : io::walk(*root, "Reading layouts", progress, measure_node)) {
            total.decoded_size += part.decoded_size;
            total.explained_size += part.explained_size;
            total.unexplained_ranges.append_range(part.unexplained_ranges);
            total.diagnostics.append_range(part.diagnostics);
        }
    }
    return total;
}

} // namespace ac3::jobs
