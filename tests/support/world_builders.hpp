#pragma once

#include "mission/models/model.hpp"
#include "mission/script/script.hpp"
#include "mission/sound/sound_bank.hpp"
#include "support/random.hpp"

/// Random valid values of the terrain, model, script and sound formats, for property tests and fuzz seeds.
namespace ac3::test {

/// Parses hexadecimal byte pairs, ignoring whitespace.
[[nodiscard]] Bytes parse_hex_bytes(std::string_view text);

template <mission::record::Record T>
[[nodiscard]] std::vector<T> generate_records(Random& random, std::size_t count) {
    return mission::RecordReader(random.generate_bytes(count * sizeof(T)), nullptr).read_remaining<T>(0, "");
}

[[nodiscard]] mission::Model generate_model(Random& random, mission::ModelFormat format,
                                            mission::Shading shading = mission::Shading::prelit);
[[nodiscard]] mission::Script generate_script(Random& random);
[[nodiscard]] mission::SoundBank generate_sound_bank(Random& random);

} // namespace ac3::test
