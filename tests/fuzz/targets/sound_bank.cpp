#include "asset/wav.hpp"
#include "fuzz/fuzz.hpp"
#include "support/world_builders.hpp"

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    test::Random random(1);
    std::vector<Bytes> seeds(4);
    std::ranges::generate(seeds,
                          [&] { return mission::write_sound_bank(test::generate_sound_bank(random)); });
    return seeds;
}

void fuzz_input(ByteSpan input) {
    mission::ParseLog log;
    const ParseResult<mission::SoundBank> result = mission::parse_sound_bank(input, &log);
    check_invariant(mission::is_sound_bank(input) == result.has_value(), "the probe agrees with the parser");
    const mission::SoundBank bank = get_or_throw(result);
    const Bytes written = mission::write_sound_bank(bank);
    check_invariant(are_bytes_equal(written, input.first(written.size())),
                    "a bank round-trips without its padding");
    for (const asset::AudioClip& clip : mission::decode_sounds(bank)) {
        check_invariant(!clip.loop_start || *clip.loop_start < clip.samples.size(),
                        "a loop starts within its clip");
        check_invariant(asset::write_wav(clip).size() > 2 * clip.samples.size(),
                        "a WAV file holds every sample");
    }
}

} // namespace ac3::fuzz
