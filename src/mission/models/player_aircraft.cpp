#include "mission/models/player_aircraft.hpp"

#include "mission/records/slot_reader.hpp"

#include <ac3/archive/ulz.hpp>

#include <algorithm>
#include <cmath>

namespace ac3::mission {

ParseResult<ModelTable> parse_aircraft_parts(ByteSpan bytes) {
    ParseResult<ModelTable> table = parse_model_table(bytes, ModelFormat::lod);
    if (!table) {
        return table;
    }
    if (table->entry_count != aircraft_parts.size()) {
        return make_parse_error("the model table of a player aircraft does not have 12 entries");
    }
    for (StoredModel& stored : table->models) {
        const std::optional<std::size_t> base_index = aircraft_parts.at(stored.slot).base_index;
        const Model* base = base_index ? table->find_model(*base_index) : nullptr;
        if (base != nullptr && stored.model && stored.model->vertices.size() != base->vertices.size()) {
            stored.model = make_parse_error("the morph target's vertex count differs from its base part's");
        }
    }
    return table;
}

ParseResult<ModelTable> parse_player_aircraft(ByteSpan bytes) {
    const std::optional<archive::Container> container = archive::Container::try_parse(bytes);
    if (!container || container->get_slot_count() != aircraft_slot::count) {
        return make_parse_error("the player aircraft is not a container of 4 slots");
    }
    return decompress_slot(*container, aircraft_slot::parts).and_then(parse_aircraft_parts);
}

Bytes write_player_aircraft(std::span<const std::optional<Model>> parts, ByteSpan parameters,
                            std::span<const Bytes> tims, ByteSpan sound_bank) {
    return archive::write_container(
        std::vector{archive::compress_ulz(write_model_table(parts)), archive::compress_ulz(parameters),
                    archive::compress_ulz(archive::write_container(tims)), to_bytes(sound_bank)});
}

std::array<float, aircraft_parts.size()> compute_morph_weights(const ControlInput& input) {
    const float roll = std::abs(input.roll);
    const float pitch = std::abs(input.pitch);
    // The game mixes the roll and pitch targets, and then moves the wings towards that mix.
    float pitch_share = 0.5F;
    if (roll != pitch) {
        pitch_share = pitch < roll ? pitch / roll / 2 : 1 - roll / pitch / 2;
    }
    const float deflection = std::min(1.0F, (roll + pitch) * std::max(pitch_share, 1 - pitch_share));
    std::array<float, aircraft_parts.size()> weights{};
    weights[input.roll >= 0 ? 3 : 4] = deflection * (1 - pitch_share);
    weights[input.pitch >= 0 ? 5 : 6] = deflection * pitch_share;
    weights[8] = input.air_brake;
    weights[input.yaw >= 0 ? 10 : 11] = std::abs(input.yaw);
    return weights;
}

} // namespace ac3::mission
