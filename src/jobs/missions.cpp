#include "jobs/missions.hpp"

#include "asset/bright_tints.hpp"
#include "asset/glb.hpp"
#include "world/export_scene.hpp"

#include "sky/mission_sky.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/io/png.hpp>

#include <algorithm>

namespace ac3::jobs {
namespace {

world::CellRange select_export_cells(const world::World& world, const MissionExportRequest& request) {
    if (request.area_kind != AreaKind::rectangle) {
        return request.area_kind == AreaKind::all ? world::find_occupied_cells(world)
                                                  : world::get_default_cells(world);
    }
    const world::CellRange cells = world::find_cells_in_area(request.rectangle);
    if (cells.column_count == 0) {
        throw UsageError("option 'area' contains no cell: each minimum must be less than its maximum, and "
                         "the map spans {0} to {1} on both axes",
                         -mission::TileMap::side / 2 * mission::TileMap::cell_size,
                         mission::TileMap::side / 2 * mission::TileMap::cell_size);
    }
    return cells;
}

std::string get_export_file_name(const source::SkyEntry& entry, MissionFormat format) {
    return fmt::format("{}{}", entry.record ? io::format_slot_name(*entry.record) : "mission",
                       mission_format_extensions.at(std::to_underlying(format)));
}

} // namespace

LoadedMission load_mission(const source::Source& source, const source::SkyEntry& entry,
                           std::size_t variant_index) {
    const std::optional<mission::Mission> mission = source.skies->mission(entry);
    if (!mission) {
        throw FormatError("the source has a sky but no Ace Combat 3 mission");
    }
    const io::NodePtr node = entry.record ? io::find_node(source.root, entry.path) : source.root;
    const world::WorldPtr world = world::load_world(*node, *mission, variant_index);
    return {world, world::combine_with_sky(world, std::make_shared<sky::MissionSky>(*mission))};
}

Bytes export_mission(const LoadedMission& mission, const MissionExportRequest& request,
                     const io::Progress& progress) {
    const world::World& world = *mission.world;
    const world::CellRange cells = select_export_cells(world, request);
    if (request.format == MissionFormat::gltf) {
        asset::Scene scene = world::build_export_scene(world, *mission.sky, cells, request.layers, progress);
        if (request.bake_tints) {
            scene = asset::bake_bright_tints(std::move(scene));
        }
        return asset::write_glb(scene);
    }
    const world::MapTransform transform =
        world::fit_map(cells, std::clamp(request.max_map_side, smallest_map_side, largest_map_side));
    const Size size = transform.get_image_size();
    io::Image image = request.layers.terrain ? world::render_terrain_map(world, transform, progress)
                                             : io::Image(size.width, size.height, {0, 0, 0, 0});
    if (request.layers.units) {
        world::draw_map_markers(image, world, transform);
    }
    return io::encode_png(image);
}

MissionExportReport export_all_missions(const source::Source& source, const MissionExportRequest& request,
                                        const std::filesystem::path& directory,
                                        const io::OutputPolicy& policy, io::Progress& progress) {
    const source::SkyList list = source.skies->list(progress);
    io::OutputDirectory output(directory, policy);
    for (const source::SkyEntry& entry : list.skies) {
        output.check_file(get_export_file_name(entry, request.format));
    }
    progress.begin_stage("Exporting", list.skies.size());
    std::vector<MissionExportReport> reports(list.skies.size());
    std::atomic<std::size_t> written_count = 0;
    parallel_for(reports.size(), [&](std::size_t index) {
        const source::SkyEntry& entry = list.skies[index];
        progress.throw_if_cancelled();
        try {
            LoadedMission mission = load_mission(source, entry, 0);
            if (mission.world->get_content().script.variants.size() > 1) {
                mission.world = mission.world->copy_with_variant(request.variant_index);
            }
            output.write_file(get_export_file_name(entry, request.format),
                              export_mission(mission, request, progress));
            reports[index].diagnostics = mission.sky->get_diagnostics();
            reports[index].warnings = mission.world->collect_warnings();
            ++written_count;
        } catch (const FormatError& error) {
            reports[index].diagnostics.push_back({entry.path, fmt::format("skipped: {}", error.what())});
        }
        progress.advance();
    });
    progress.throw_if_cancelled();
    if (written_count == 0) {
        throw FormatError("no mission can be exported{}",
                          reports.empty() ? "" : "; " + reports.front().diagnostics.front().to_string());
    }
    output.commit();

    MissionExportReport total{list.diagnostics};
    for (const MissionExportReport& report : reports) {
        // Every mission shares record 0 and reports its corruption.
        std::ranges::copy_if(report.diagnostics, std::back_inserter(total.diagnostics),
                             [&](const io::Diagnostic& diagnostic) {
                                 return !std::ranges::contains(total.diagnostics, diagnostic);
                             });
        total.warnings.append_range(report.warnings);
    }
    return total;
}

} // namespace ac3::jobs
