#include <ac3/jobs/list.hpp>

#include "io/tree/path_pattern.hpp"
#include <ac3/io/walk.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

template <class Result, class AddRow>
std::vector<Result> collect_listing(const io::Node& node, RecursionMode recursion_mode, bool includes_root,
                                    io::Progress& progress, const AddRow& add_row) {
    return io::walk<Result>(node, "Listing", progress, [&](const io::Node& visited, auto& results) {
        if (!includes_root && &visited == &node && io::has_children(node.get_kind())) {
            return io::WalkAction::visit_children;
        }
        add_row(visited.get_info(), results);
        return recursion_mode == RecursionMode::descendants ? io::WalkAction::visit_children
                                                            : io::WalkAction::skip_children;
    });
}

} // namespace

std::vector<io::NodeInfo> list_nodes(const io::Node& node, RecursionMode recursion_mode,
                                     io::Progress& progress) {
    return collect_listing<io::NodeInfo>(
        node, recursion_mode, false, progress,
        [](const io::NodeInfo& visited, auto& rows) { rows.push_back(visited); });
}

std::vector<ListedText> list_nodes_as_text(const io::NodePtr& root, std::string_view path,
                                           RecursionMode recursion_mode, io::Progress& progress,
                                           const RowWriter& write_row) {
    const auto add_row = [&](const io::NodeInfo& visited, std::vector<ListedText>& parts) {
        ListedText& part = parts.empty() ? parts.emplace_back() : parts.back();
        write_row(visited, part.text);
        if (visited.kind == io::Kind::corrupt) {
            part.diagnostics.push_back(io::make_diagnostic(visited));
        }
    };
    std::vector<ListedText> all_parts;
    for (const io::NodePtr& node : io::find_nodes(root, path)) {
        std::ranges::move(
            collect_listing<ListedText>(*node, recursion_mode, io::has_wildcard(path), progress, add_row),
            std::back_inserter(all_parts));
    }
    return all_parts;
}

} // namespace ac3::jobs
