#pragma once

#include "world/map.hpp"

#include <ac3/source/source.hpp>

namespace ac3::jobs {

struct LoadedMission {
    world::WorldPtr world;
    /// Draws the world too.
    sky::SkyPtr sky;
};

/// Throws FormatError unless `entry` is from Ace Combat 3, and UsageError if it has no such variant.
[[nodiscard]] LoadedMission load_mission(const source::Source& source, const source::SkyEntry& entry,
                                         std::size_t variant_index);

enum class MissionFormat { gltf, map };

/// Indexed by MissionFormat.
inline constexpr std::array<std::string_view, 2> mission_format_names{"gltf", "map"};
inline constexpr std::array<std::string_view, 2> mission_format_extensions{".glb", ".png"};
/// The range of MissionExportRequest::max_map_side. At the minimum, a whole map has one pixel for each cell.
inline constexpr int smallest_map_side = 256;
inline constexpr int largest_map_side = 8192;

/// Selects the cells of an export.
enum class AreaKind {
    /// world::get_default_cells().
    mission,
    /// Every cell that has a tile.
    all,
    /// MissionExportRequest::rectangle.
    rectangle,
};

struct MissionExportRequest {
    MissionFormat format = MissionFormat::gltf;
    /// On a map, `units` also selects the routes and the mission area.
    sky::Layers layers = sky::parse_layers("terrain,units", sky::mission_layer_flags);
    AreaKind area_kind = AreaKind::mission;
    mission::MissionArea rectangle;
    int max_map_side = 4096;
    std::size_t variant_index = 0;
    /// Applies asset::bake_bright_tints() to a scene, whose textures then differ from the game's.
    bool bake_tints = false;
};

/// Returns the content of a GLB or PNG file. Throws UsageError if the rectangle is empty or outside the map.
[[nodiscard]] Bytes export_mission(const LoadedMission& mission, const MissionExportRequest& request,
                                   const io::Progress& progress);

struct MissionExportReport {
    /// Skipped missions and corrupt textures.
    std::vector<io::Diagnostic> diagnostics;
    /// From World::collect_warnings().
    std::vector<std::string> warnings;
};

/// Writes one file for each mission to `directory`, atomically. A mission that has one variant ignores
/// `request.variant_index`, and one that cannot be read is skipped.
[[nodiscard]] MissionExportReport export_all_missions(const source::Source& source,
                                                      const MissionExportRequest& request,
                                                      const std::filesystem::path& directory,
                                                      const io::OutputPolicy& policy, io::Progress& progress);

} // namespace ac3::jobs
