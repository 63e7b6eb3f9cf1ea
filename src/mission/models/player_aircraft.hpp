#pragma once

#include "mission/models/model_table.hpp"

/// The archive records that hold the aircraft which the player can fly.
namespace ac3::mission {

namespace aircraft_slot {
inline constexpr std::size_t parts = 0;
inline constexpr std::size_t parameters = 1;
inline constexpr std::size_t textures = 2;
inline constexpr std::size_t sounds = 3;
inline constexpr std::size_t count = 4;
} // namespace aircraft_slot

inline constexpr std::size_t engine_count_offset = 0x0C;

struct AircraftPart {
    std::string_view name;
    /// For a morph target, the index of the part whose vertices it replaces.
    std::optional<std::size_t> base_index;
};

/// By entry of the model table. The parts without a base, drawn as stored, are the rest pose.
inline constexpr std::array<AircraftPart, 12> aircraft_parts{{{"engine nozzles"},
                                                              {"fuselage"},
                                                              {"wings"},
                                                              {"roll positive", 2},
                                                              {"roll negative", 2},
                                                              {"pitch positive", 2},
                                                              {"pitch negative", 2},
                                                              {"air brake"},
                                                              {"air brake open", 7},
                                                              {"fin"},
                                                              {"yaw positive", 9},
                                                              {"yaw negative", 9}}};

/// `bytes` is the decompressed slot 0. The entries are indexed like aircraft_parts, and a morph target whose
/// vertex count differs from its base's is an error in that entry.
[[nodiscard]] ParseResult<ModelTable> parse_aircraft_parts(ByteSpan bytes);
/// Like parse_aircraft_parts(), but `bytes` is the whole record.
[[nodiscard]] ParseResult<ModelTable> parse_player_aircraft(ByteSpan bytes);
/// Compresses the first three slots. `sound_bank` is the output of write_sound_bank().
[[nodiscard]] Bytes write_player_aircraft(std::span<const std::optional<Model>> parts, ByteSpan parameters,
                                          std::span<const Bytes> tims, ByteSpan sound_bank);

/// `air_brake` is in [0, 1], and the other members are in [-1, 1].
struct ControlInput {
    float roll = 0;
    float pitch = 0;
    float yaw = 0;
    float air_brake = 0;
};

/// Returns the weight of each morph target, indexed like aircraft_parts. A vertex is its base position plus
/// the weighted sum of `target - base`.
[[nodiscard]] std::array<float, aircraft_parts.size()> compute_morph_weights(const ControlInput& input);

} // namespace ac3::mission
