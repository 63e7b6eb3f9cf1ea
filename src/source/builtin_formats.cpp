#include <ac3/source/source.hpp>

#include "doom/image_formats.hpp"
#include "mission/formats/formats.hpp"
#include "psx/tim_format.hpp"
#include <ac3/mission/slots.hpp>

namespace ac3::source {

const format::FormatRegistry& get_builtin_formats() {
    // The first probe that accepts a node's content decides, so the plain container follows the other
    // containers.
    static const format::FormatRegistry registry({
        &mission::get_mission_format(),
        &mission::get_player_aircraft_format(),
        &mission::get_model_table_format(mission::ModelFormat::tile),
        &mission::get_model_table_format(mission::ModelFormat::object),
        &mission::get_model_table_format(mission::ModelFormat::lod),
        &archive::get_container_format(),
        &psx::get_tim_format(),
        &mission::get_sky_format(),
        &mission::get_cloud_format(),
        &mission::get_model_format(mission::ModelFormat::tile),
        &mission::get_model_format(mission::ModelFormat::object),
        &mission::get_model_format(mission::ModelFormat::lod),
        &mission::get_morph_target_format(),
        &mission::get_sound_bank_format(),
        &mission::get_tile_map_format(),
        &mission::get_tile_patch_format(),
        &mission::get_normals_format(),
        &mission::get_script_format(),
        &doom::get_flat_format(),
        &doom::get_patch_format(),
        &doom::get_texture_format(),
    });
    return registry;
}

} // namespace ac3::source
