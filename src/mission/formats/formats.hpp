#pragma once

#include "mission/models/model.hpp"

#include <ac3/format/format.hpp>

/// The descriptors of the terrain, model, script, sound and text formats. Content that does not parse has no
/// layout and one validation note; only `decode_asset` throws for it.
namespace ac3::mission {

[[nodiscard]] const format::Format& get_tile_map_format();
[[nodiscard]] const format::Format& get_tile_patch_format();
[[nodiscard]] const format::Format& get_normals_format();
[[nodiscard]] const format::Format& get_model_format(ModelFormat model_format);
/// A LOD model without polygons. It has no asset: its vertices are part of the aircraft's scene.
[[nodiscard]] const format::Format& get_morph_target_format();
[[nodiscard]] const format::Format& get_model_table_format(ModelFormat model_format);
[[nodiscard]] const format::Format& get_player_aircraft_format();
[[nodiscard]] const format::Format& get_script_format();
[[nodiscard]] const format::Format& get_sound_bank_format();
/// The common menu resources and a briefing of the US and European releases, which hold string tables.
[[nodiscard]] const format::Format& get_menu_format();
[[nodiscard]] const format::Format& get_briefing_format();

/// Returns the argument of parse_model() for a node of `format`, or nullopt if the node is not a model.
[[nodiscard]] std::optional<ModelFormat> find_model_format(const format::Format* format);

} // namespace ac3::mission
