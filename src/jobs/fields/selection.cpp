#include "jobs/fields/selection.hpp"

#include "core/text.hpp"
#include "io/tree/path_pattern.hpp"
#include <ac3/io/walk.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace ac3::jobs {
namespace {

/// Reads the bytes of `nodes`. A corrupt node adds a diagnostic and is treated as missing.
ComparedFile read_compared_file(std::string path, std::vector<io::NodePtr> nodes,
                                FieldComparison& comparison) {
    std::vector<SharedBytes> bytes(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        if (!nodes[i]) {
            continue;
        }
        const io::NodeInfo& info = nodes[i]->get_info();
        if (info.kind == io::Kind::corrupt &&
            !std::ranges::contains(comparison.diagnostics, io::make_diagnostic(info))) {
            comparison.diagnostics.push_back(io::make_diagnostic(info));
        }
        if (info.kind == io::Kind::corrupt || info.kind == io::Kind::directory) {
            nodes[i] = nullptr;
        } else if (info.size > max_compared_size) {
            throw LimitError(
                "node {} has size {}, which exceeds the comparison limit of {}; select a child node",
                info.path, format_byte_size(info.size), format_byte_size(max_compared_size));
        } else {
            bytes[i] = nodes[i]->get_bytes();
        }
    }
    return {std::move(path), std::move(bytes), std::move(nodes)};
}

/// Returns the node at `path` in each of `missions`, which may contain null. Repeats of a mission share one
/// node.
std::vector<io::NodePtr> find_in_missions(std::span<const io::NodePtr> missions, std::string_view path,
                                          const io::Progress& progress) {
    std::vector<io::NodePtr> nodes(missions.size());
    io::WalkBudget budget;
    const auto is_repeated = [&](std::size_t i) { return i > 0 && missions[i] == missions[i - 1]; };
    parallel_for(missions.size(), [&](std::size_t i) {
        progress.throw_if_cancelled();
        if (is_repeated(i)) {
            return;
        }
        const bool is_loose_sky = missions[i] && missions[i]->get_info().format == &mission::get_sky_format();
        if (is_loose_sky) {
            nodes[i] = parse_integer(path) == std::int64_t{mission::sky_slot} ? missions[i] : nullptr;
        } else if (missions[i]) {
            nodes[i] = io::try_find_node(missions[i], path);
        }
        if (nodes[i]) {
            budget.count_node(*nodes[i]);
        }
    });
    for (std::size_t i = 0; i < missions.size(); ++i) {
        nodes[i] = nodes[is_repeated(i) ? i - 1 : i];
    }
    return nodes;
}

bool has_content(const ComparedFile& file) {
    return !std::ranges::all_of(file.bytes, &SharedBytes::empty);
}

ComparedFile select_in_missions(const io::NodePtr& root, std::span<const io::NodePtr> missions,
                                std::string_view path, FieldComparison& comparison,
                                const io::Progress& progress) {
    ComparedFile file =
        read_compared_file(std::string(path), find_in_missions(missions, path, progress), comparison);
    for (std::size_t i = 0; i < missions.size(); ++i) {
        if (file.nodes[i] && file.nodes[i] != missions[i]) {
            file.path =
                file.nodes[i]->get_path().substr(io::join_node_path(missions[i]->get_path(), "").size());
        }
    }
    if (!has_content(file)) {
        const io::PathPattern pattern(path);
        const bool is_path_from_root =
            pattern.get_components().size() > 1 && io::try_find_node(root, path) != nullptr;
        throw FormatError(
            "no mission has a node {}{}; a path without * is relative to each mission, such as 8 or 14/2{}",
            path,
            std::ranges::any_of(file.nodes, [](const io::NodePtr& node) { return node != nullptr; })
                ? " that is not empty"
                : "",
            is_path_from_root ? fmt::format("; to compare that slot of every record, use */{}",
                                            fmt::join(pattern.get_components().subspan(1), "/"))
                              : "");
    }
    return file;
}

/// Makes a column for each node that `path` matches, and returns the mission of each, or null.
std::vector<io::NodePtr> select_by_pattern(const source::Source& source, std::string_view path,
                                           const source::SkyList& skies, NodeSelection& selection,
                                           FieldComparison& comparison) {
    const io::PathPattern pattern(path);
    const std::span<const std::string> components = pattern.get_components();
    ComparedFile& file = selection.selected.emplace(read_compared_file(
        fmt::format("{}", fmt::join(components, "/")), io::find_nodes(source.root, path), comparison));
    for (std::size_t i = file.nodes.size(); i-- > 0;) {
        if (!file.nodes[i]) {
            file.nodes.erase(file.nodes.begin() + static_cast<std::ptrdiff_t>(i));
            file.bytes.erase(file.bytes.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    if (!has_content(file)) {
        throw FormatError("every node that matches {} is empty or corrupt", path);
    }
    if (file.nodes.size() > max_compared_node_count) {
        throw LimitError("{} matches {} nodes, which exceeds the comparison limit of {}", path,
                         file.nodes.size(), max_compared_node_count);
    }
    std::vector<io::NodePtr> missions;
    io::NodeFinder finder(source.root);
    for (const io::NodePtr& node : file.nodes) {
        const std::vector<std::string_view> names = split_text(node->get_path(), "/");
        source::SkyEntry column{.label = node->get_path(), .path = node->get_path()};
        std::size_t anchor_depth = 0;
        for (std::size_t depth = 0; depth < std::min(components.size(), names.size()); ++depth) {
            if (components[depth] == "*") {
                const std::optional<std::int64_t> slot = parse_integer(names[depth]);
                column.record = anchor_depth == 0 ? slot : std::nullopt;
                column.key += (anchor_depth == 0 ? "" : "/") +
                              (slot ? std::to_string(*slot) : std::string(names[depth]));
                anchor_depth = depth + 1;
            }
        }
        const auto entry = std::ranges::find_if(skies.skies, [&](const source::SkyEntry& sky) {
            return sky.path.empty() || sky.path == names.front();
        });
        const bool is_mission_column =
            entry != skies.skies.end() && !entry->path.empty() && anchor_depth == 1;
        comparison.compares_missions &= is_mission_column;
        comparison.missions.push_back(is_mission_column ? *entry : column);
        missions.push_back(entry != skies.skies.end() ? finder.find_node(entry->path) : nullptr);
        selection.anchors.push_back(
            finder.find_node(fmt::format("{}", fmt::join(std::views::take(names, anchor_depth), "/"))));
    }
    const auto outside_count = std::ranges::count(missions, nullptr);
    if (outside_count > 0 && outside_count < std::ssize(missions) && components.size() > 1 &&
        std::ranges::count(components, "*") == 1) {
        comparison.warnings.push_back(
            {"", fmt::format("{} of the {} nodes are outside missions; the path {} compares only missions",
                             outside_count, missions.size(), fmt::join(components.subspan(1), "/"))});
    }
    return missions;
}

} // namespace

NodeSelection select_nodes(const source::Source& source, std::string_view path, FieldComparison& comparison,
                           io::Progress& progress) {
    const bool can_have_missions =
        source.kind != source::SourceKind::wad && source.kind != source::SourceKind::png;
    source::SkyList skies = can_have_missions ? source.skies->list(progress) : source::SkyList();
    NodeSelection selection;
    std::vector<io::NodePtr> missions;
    if (io::has_wildcard(path)) {
        missions = select_by_pattern(source, path, skies, selection, comparison);
    } else {
        if (skies.skies.empty()) {
            throw FormatError("cannot compare fields: the source has no Ace Combat 3 missions");
        }
        comparison.missions = std::move(skies.skies);
        comparison.diagnostics = std::move(skies.diagnostics);
        missions.resize(comparison.missions.size());
        parallel_for(missions.size(), [&](std::size_t i) {
            missions[i] = io::find_node(source.root, comparison.missions[i].path);
        });
        selection.anchors = missions;
        if (!path.empty()) {
            selection.selected = select_in_missions(source.root, missions, path, comparison, progress);
        }
    }
    const auto read_slot = [&](std::size_t slot) {
        const std::string name = io::format_slot_name(slot);
        return read_compared_file(name, find_in_missions(missions, name, progress), comparison);
    };
    selection.sky = read_slot(mission::sky_slot);
    selection.clouds = read_slot(mission::cloud_file_slot);
    return selection;
}

} // namespace ac3::jobs
