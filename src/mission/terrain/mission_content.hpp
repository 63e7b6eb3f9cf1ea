#pragma once

#include "mission/models/model_table.hpp"
#include "mission/script/units.hpp"
#include "mission/terrain/tile_map.hpp"

#include <ac3/io/node.hpp>

namespace ac3::mission {

/// Entries of a model table for each LOD group. The fourth is never drawn.
inline constexpr std::size_t lod_group_size = 4;
inline constexpr std::size_t lod_level_count = 3;
/// The weapon models replace the unit models from this entry on.
inline constexpr std::size_t first_weapon_entry = 96;

/// A model, and the node that holds it: `mission/table_slot/model_slot`.
struct ModelReference {
    /// Never null. Points into a MissionContent.
    const Model* model = nullptr;
    std::size_t table_slot = 0;
    std::size_t model_slot = 0;

    [[nodiscard]] std::string get_node_path(const std::string& mission_path) const;
};

/// A mission's terrain, models and script. A slot that does not parse is empty here.
struct MissionContent {
    /// With the initial tiles of the patches applied.
    TileMap map;
    ModelTable tiles;
    ModelTable unit_models;
    ModelTable weapon_models;
    ModelTable objects;
    Script script;
    /// One entry for each slot or model that does not parse.
    std::vector<io::Diagnostic> diagnostics;

    // Each function follows aliases, and returns nullopt if the model is missing or does not parse.
    [[nodiscard]] std::optional<ModelReference> find_tile(std::size_t tile_number) const;
    /// `level` 0 is the finest.
    [[nodiscard]] std::optional<ModelReference> find_lod_model(std::size_t group,
                                                               std::size_t level = 0) const;
    [[nodiscard]] std::optional<ModelReference> find_unit_model(const Unit& unit) const;
};

/// Returns empty content for a node that is not a mission container, such as a standalone sky file.
[[nodiscard]] MissionContent load_mission_content(const io::Node& mission);

} // namespace ac3::mission
