#include <ac3/mission/slots.hpp>

#include "mission/formats/format_builder.hpp"
#include "mission/formats/formats.hpp"
#include "mission/mission_probe.hpp"
#include "mission/mission_validation.hpp"

namespace ac3::mission {

format::Slot get_mission_slot(std::size_t slot) {
    using enum format::Compression;
    static const std::array<format::Slot, slot_count> slots{{
        {&get_sky_format(), "sky file", required},
        {&get_tile_map_format(), "tile map", required},
        {&get_model_table_format(ModelFormat::tile), "terrain tiles", required},
        {&get_model_table_format(ModelFormat::lod), "unit models", required},
        {&get_model_table_format(ModelFormat::lod), "weapon models", required},
        {&get_model_table_format(ModelFormat::object), "object models", required},
        {&get_normals_format(), "collision normals", required},
        {&get_script_format(), "mission script", required},
        {&get_tile_patch_format(), "tile patches", required},
        {&get_cloud_format(), "cloud file", required},
        {nullptr, "unknown", required},
        {nullptr, "terrain textures", required},
        {nullptr, "unit textures", required},
        {nullptr, "textures", required},
        {nullptr, "clouds and sun", required},
        {nullptr, "textures", required},
        {.format = &get_sound_bank_format(),
         .label = "sound bank",
         .compression = forbidden,
         .is_tentative = true},
    }};
    return slot < slots.size() ? slots[slot] : format::Slot();
}

const format::Format& get_mission_format() {
    static const format::Format descriptor = [] {
        format::Format mission = make_container_format(
            "mission", "mission", [](std::size_t slot, std::size_t) { return get_mission_slot(slot); });
        mission.default_label = mission.description;
        mission.probe_content = probe_mission;
        mission.detect_corruption = detect_mission_corruption;
        mission.validate_content = validate_mission;
        return mission;
    }();
    return descriptor;
}

bool is_mission(const io::Node& node) {
    return node.get_info().format == &get_mission_format();
}

} // namespace ac3::mission
