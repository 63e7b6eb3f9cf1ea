#include "asset/wav.hpp"
#include "support/world_builders.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

Bytes make_example_sound_bank() {
    return parse_hex_bytes("58010800 903C0400 20000000 FF000000 FF3FFF3F 003C3946 FF80C95F 903C0400"
                           " 0402719F 00000000 00000000 00000032 280721F0 00000000 00000000 00000000");
}

} // namespace

TEST_CASE("The example sound bank decodes to one looping sound") {
    const Bytes bytes = make_example_sound_bank();
    const mission::SoundBank bank = get_or_throw(mission::parse_sound_bank(bytes));
    CHECK(mission::write_sound_bank(bank) == bytes);
    CHECK(mission::get_sample_rate(bank.entries.at(0)) == Approx(25395.18).margin(0.01));
    const asset::AudioClip clip = mission::decode_sounds(bank).at(0);
    CHECK(clip.name == "88");
    CHECK(clip.sample_rate == 25395);
    CHECK(clip.loop_start == 28);
    REQUIRE(clip.samples.size() == 56);
    CHECK(std::ranges::equal(std::span(clip.samples).first(4), std::array{256, 1792, -256, -1792}));
    CHECK(std::ranges::equal(std::span(clip.samples).subspan(26, 5), std::array{512, 768, 980, 1168, 1301}));
    CHECK(clip.samples.back() == 86);
}

TEST_CASE("Each recognition rule of a sound bank rejects a file") {
    const auto [offset, expected] = GENERATE(table<std::size_t, std::string>(
        {{2, "dataOffset"}, {7, "sound RAM"}, {9, "end of the file"}, {28, "address"}, {29, "address"}}));
    Bytes bytes = make_example_sound_bank();
    CHECK(mission::is_sound_bank(bytes));
    ++bytes[offset];
    CHECK_FALSE(mission::is_sound_bank(bytes));
    CHECK_THROWS_WITH(get_or_throw(mission::parse_sound_bank(bytes)), Catch::Contains(expected));
}

TEST_CASE("A bank whose entries share one long sample is refused before decoding") {
    const mission::SoundBank bank{.entries = std::vector<mission::record::SoundEntry>(255),
                                  .data = Bytes(512 << 10)};
    CHECK_THROWS_AS(mission::decode_sounds(bank), LimitError);
}

TEST_CASE("An encoded tone keeps its waveform, sample rate and loop") {
    asset::AudioClip tone{.sample_rate = GENERATE(8000, 22050, 48000), .loop_start = 56};
    for (int i = 0; i < 280; ++i) {
        tone.samples.push_back(static_cast<std::int16_t>(20'000 * std::sin(i * 0.1)));
    }
    mission::SoundBank bank;
    mission::add_sound(bank, tone);
    const asset::AudioClip decoded = mission::decode_sounds(bank).at(0);
    CHECK(decoded.sample_rate == Approx(tone.sample_rate).epsilon(0.0003));
    CHECK(decoded.loop_start == 56);
    CHECK(std::ranges::equal(decoded.samples, tone.samples,
                             [](int a, int b) { return std::abs(a - b) < 300; }));
}

TEST_CASE("Random sound banks round-trip without notes") {
    Random random(5);
    for (int i = 0; i < 30; ++i) {
        const Bytes bytes = mission::write_sound_bank(generate_sound_bank(random));
        mission::ParseLog log;
        REQUIRE(mission::write_sound_bank(get_or_throw(mission::parse_sound_bank(bytes, &log))) == bytes);
        REQUIRE(log.notes.empty());
    }
}

TEST_CASE("A WAV file has a sampler chunk with an inclusive loop end only if the clip loops") {
    asset::AudioClip clip{.sample_rate = 22050, .samples = {1, -2, 3}};
    CHECK(asset::write_wav(clip) ==
          parse_hex_bytes("52494646 2A000000 57415645 666D7420 10000000 01000100 22560000"
                          " 44AC0000 02001000 64617461 06000000 0100FEFF 0300"));
    clip.loop_start = 1;
    const Bytes file = asset::write_wav(clip);
    REQUIRE(file.size() == 50 + 68);
    CHECK(as_text(file).substr(50, 4) == "smpl");
    CHECK(load_le<std::uint32_t>(&file[58 + 44]) == 1);
    CHECK(load_le<std::uint32_t>(&file[58 + 48]) == 2);
}

} // namespace ac3::test
