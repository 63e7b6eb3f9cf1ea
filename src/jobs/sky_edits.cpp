#include <ac3/jobs/sky_edits.hpp>

#include "mission/edit.hpp"
#include "mod/save.hpp"
#include "mod/sky_edits.hpp"
#include <ac3/mission/slots.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

/// `node` is a mission or a standalone sky file. Returns the files that were assigned to.
std::vector<mod::EditedFile> assign_sky_fields(const io::NodePtr& node,
                                               std::span<const std::string> assignments,
                                               std::vector<NodeFieldChange>& changes) {
    const bool is_mission = mission::is_mission(*node);
    const io::NodePtr sky = is_mission ? node->open_child(mission::sky_slot) : node;
    const io::NodePtr clouds = is_mission ? node->open_child(mission::cloud_file_slot) : nullptr;
    const bool has_clouds = clouds && clouds->get_kind() != io::Kind::corrupt;
    mission::SkyFiles files{mission::read_sky_file(*sky),
                            has_clouds ? to_bytes(clouds->get_bytes()) : Bytes()};
    for (const std::string& assignment : assignments) {
        auto [file, change] = mission::assign_field(files, assignment);
        changes.push_back({(file == &mission::SkyFiles::sky ? sky : clouds)->get_path(), std::move(change)});
    }
    std::vector<mod::EditedFile> edits;
    for (const auto& [file_node, bytes] : {std::pair(sky, files.sky), std::pair(clouds, files.clouds)}) {
        if (file_node && std::ranges::contains(changes, file_node->get_path(), &NodeFieldChange::path)) {
            edits.push_back(mod::make_edited_file(*file_node, bytes));
        }
    }
    return edits;
}

} // namespace

FieldEditReport set_sky_fields(const source::Source& source, std::string_view mission_name,
                               std::span<const std::string> assignments,
                               const std::filesystem::path& mod_path, const mod::EditOptions& options,
                               io::Progress& progress) {
    const source::SkyEntry entry = source.skies->find_sky(mission_name);
    FieldEditReport report;
    const auto edit_nodes = [&](const io::NodePtr& root) {
        return assign_sky_fields(io::find_node(root, entry.path), assignments, report.changes);
    };
    report.saved = mod::update_nodes(source, mod_path, {&entry.path, 1}, edit_nodes, options, progress);
    return report;
}

mod::SaveReport copy_sky(const source::Source& source, std::string_view donor_name,
                         std::string_view target_name, const std::filesystem::path& mod_path,
                         const mod::EditOptions& options, io::Progress& progress) {
    const std::array paths{source.skies->find_sky(donor_name).path, source.skies->find_sky(target_name).path};
    const auto edit_nodes = [&](const io::NodePtr& root) {
        return mod::copy_sky(*io::find_node(root, paths[0]), *io::find_node(root, paths[1]));
    };
    return mod::update_nodes(source, mod_path, paths, edit_nodes, options, progress);
}

} // namespace ac3::jobs
