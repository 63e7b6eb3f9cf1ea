#include "mission/terrain/mission_content.hpp"

#include <ac3/mission/slots.hpp>

namespace ac3::mission {
namespace {

std::optional<ModelReference> find_table_model(const ModelTable& table, std::size_t table_slot,
                                               std::size_t entry) {
    const StoredModel* stored = table.resolve_entry(entry);
    if (stored == nullptr || !stored->model) {
        return std::nullopt;
    }
    return ModelReference{&*stored->model, table_slot, stored->slot};
}

/// Returns a default value and appends a diagnostic if the slot is corrupt or `parse` fails.
template <class Parser>
auto parse_mission_slot(const io::Node& mission, std::size_t slot, std::vector<io::Diagnostic>& diagnostics,
                        const Parser& parse) {
    using Value = std::invoke_result_t<Parser, ByteSpan>::value_type;
    const io::NodePtr node = mission.open_child(slot);
    ParseResult<Value> result = node->get_kind() == io::Kind::corrupt
                                    ? make_parse_error("{}", node->get_info().error_message)
                                    : parse(node->get_bytes());
    if (!result) {
        diagnostics.push_back({node->get_path(), result.error().what()});
    }
    return std::move(result).value_or(Value());
}

ModelTable load_model_table(const io::Node& mission, std::size_t slot, ModelFormat format,
                            std::vector<io::Diagnostic>& diagnostics) {
    ModelTable table = parse_mission_slot(mission, slot, diagnostics,
                                          [&](ByteSpan bytes) { return parse_model_table(bytes, format); });
    const std::string table_path = io::join_node_path(mission.get_path(), io::format_slot_name(slot));
    for (const StoredModel& stored : table.models) {
        if (!stored.model) {
            diagnostics.push_back({io::join_node_path(table_path, io::format_slot_name(stored.slot)),
                                   stored.model.error().what()});
        }
    }
    return table;
}

} // namespace

std::string ModelReference::get_node_path(const std::string& mission_path) const {
    return io::join_node_path(io::join_node_path(mission_path, io::format_slot_name(table_slot)),
                              io::format_slot_name(model_slot));
}

std::optional<ModelReference> MissionContent::find_tile(std::size_t tile_number) const {
    return tile_number == 0 ? std::nullopt : find_table_model(tiles, tile_slot, tile_number - 1);
}

std::optional<ModelReference> MissionContent::find_lod_model(std::size_t group, std::size_t level) const {
    const std::size_t entry = group * lod_group_size + level;
    if (entry >= first_weapon_entry && entry - first_weapon_entry < weapon_models.entry_count) {
        return find_table_model(weapon_models, weapon_model_slot, entry - first_weapon_entry);
    }
    return find_table_model(unit_models, unit_model_slot, entry);
}

std::optional<ModelReference> MissionContent::find_unit_model(const Unit& unit) const {
    if (unit.model == no_index) {
        return std::nullopt;
    }
    return unit.has_lod_model ? find_lod_model(unit.model)
                              : find_table_model(objects, object_slot, unit.model);
}

MissionContent load_mission_content(const io::Node& mission) {
    MissionContent content;
    if (!is_mission(mission)) {
        return content;
    }
    std::vector<io::Diagnostic>& diagnostics = content.diagnostics;
    content.map = parse_mission_slot(mission, tile_map_slot, diagnostics,
                                     [](ByteSpan bytes) { return parse_tile_map(bytes); });
    content.tiles = load_model_table(mission, tile_slot, ModelFormat::tile, diagnostics);
    content.unit_models = load_model_table(mission, unit_model_slot, ModelFormat::lod, diagnostics);
    content.weapon_models = load_model_table(mission, weapon_model_slot, ModelFormat::lod, diagnostics);
    content.objects = load_model_table(mission, object_slot, ModelFormat::object, diagnostics);
    content.script = parse_mission_slot(mission, script_slot, diagnostics, parse_script);
    const TilePatches patches = parse_mission_slot(mission, tile_patch_slot, diagnostics,
                                                   [](ByteSpan bytes) { return parse_tile_patches(bytes); });
    apply_initial_tiles(content.map, patches, content.tiles.entry_count);
    return content;
}

} // namespace ac3::mission
