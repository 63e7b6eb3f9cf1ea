#include "jobs/set_fields.hpp"

#include "layout/assignment.hpp"

#include <ac3/core/error.hpp>

namespace ac3::jobs {
namespace {

Bytes assign_node_fields(const io::Node& node, const layout::Layout& node_layout,
                         std::span<const std::string> assignments, std::vector<NodeFieldChange>& changes) {
    Bytes bytes = to_bytes(node.get_bytes());
    for (const std::string& assignment : assignments) {
        const auto [name, value] = layout::parse_assignment(assignment);
        const std::optional<layout::Field> field = node_layout.find_field(name);
        if (!field) {
            throw UsageError("unknown field '{}' in the layout of node {}", name, node.get_path());
        }
        changes.push_back({node.get_path(), layout::assign_field(*field, bytes, value)});
    }
    return bytes;
}

} // namespace

FieldEditReport set_node_fields(const source::Source& source, const source::LayoutRegistry& layouts,
                                const SetRequest& request, io::Progress& progress) {
    std::vector<std::string> paths;
    for (const io::NodePtr& node : io::find_nodes(source.root, request.node_path)) {
        if (node->get_kind() != io::Kind::empty || !io::has_wildcard(request.node_path)) {
            paths.push_back(node->get_path());
        }
    }
    if (paths.empty()) {
        throw FormatError("every node that matches {} is empty", request.node_path);
    }
    FieldEditReport report;
    const mod::NodeEditor edit_nodes = [&](const io::NodePtr& root) {
        io::NodeFinder finder(root);
        std::vector<mod::EditedFile> files;
        for (const std::string& path : paths) {
            const io::NodePtr node = finder.find_node(path);
            files.push_back(
                mod::make_edited_file(*node, assign_node_fields(*node, layouts.require_layout(*node),
                                                                request.assignments, report.changes)));
        }
        return files;
    };
    report.saved =
        mod::update_nodes(source, request.mod_path, paths, edit_nodes, request.edit_options, progress);
    return report;
}

} // namespace ac3::jobs
