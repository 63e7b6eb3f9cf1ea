#include "support/builders.hpp"

#include "disc/writer.hpp"
#include "mission/script/script.hpp"
#include <ac3/sky/sky.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

using Catch::Contains;

archive::ArchiveFiles make_two_mission_archive() {
    return make_archive({make_text_bytes("code"), make_mission(), make_mission()});
}

constexpr std::array<std::size_t, 8> special_records{6, 11, 12, 16, 23, 43, 47, 63};

source::Source open_release_archive(std::size_t record_count, std::uint32_t release_code) {
    std::vector<Bytes> record_data(record_count, make_text_bytes("data"));
    const Bytes mission = make_mission();
    for (const std::size_t record : special_records) {
        record_data[record] = mission;
    }
    const archive::ArchiveFiles files =
        make_archive(record_data, {.release_code = release_code, .unknown = 0x1484});
    return source::open_archive({SharedBytes(files.index), io::open_memory(SharedBytes(files.body))});
}

std::vector<std::size_t> find_records_with_flag(const source::Source& source, bool mission::Mission::* flag) {
    std::vector<std::size_t> records;
    for (const source::SkyEntry& entry : source.skies->list().skies) {
        if (source.skies->mission(entry).value_or(mission::Mission()).*flag) {
            records.push_back(entry.record.value_or(0));
        }
    }
    return records;
}

} // namespace

TEST_CASE("An archive opens from its index, body or directory, case-insensitively and with a ;1 suffix") {
    const auto [index, body] = GENERATE(table<const char*, const char*>({{"ACE.BPH", "ACE.BPB"},
                                                                         {"ace.bph", "Ace.Bpb"},
                                                                         {"ACE.BPH;1", "ace.bpb;1"},
                                                                         {"エース.BPH", "エース.BPB"}}));
    const TemporaryDirectory temporary_directory;
    const std::vector<fs::path> files{temporary_directory.write_file(index, make_two_mission_archive().index),
                                      temporary_directory.write_file(body, make_two_mission_archive().body)};
    for (const fs::path& path : {files[0], files[1], temporary_directory.get_path()}) {
        const source::Source source = source::open(path);
        CHECK(source.files == files);
        CHECK(source.skies->list().skies.size() == 2);
    }
}

TEST_CASE("A missing companion file, a stream index and unknown formats give specific errors") {
    const TemporaryDirectory temporary_directory;
    CHECK_THROWS_WITH(source::open(temporary_directory.get_path()), Contains("contains no ACE.BPH"));
    CHECK_THROWS_WITH(
        source::open(temporary_directory.write_file("a/ACE.BPB", make_two_mission_archive().body)),
        Contains("ACE.BPH, the archive's index, is not in the same directory"));
    CHECK_THROWS_WITH(
        source::open(temporary_directory.write_file("b/ACE.BPH", make_two_mission_archive().index)),
        Contains("ACE.BPB, the archive's body, is not in the same directory"));
    CHECK_THROWS_WITH(
        source::open(temporary_directory.write_file("ACE.SPH", make_archive({}, {.kind = 1}).index)),
        Contains("audio and video streams"));
    CHECK_THROWS_WITH(source::open(temporary_directory.write_file("notes.txt", "hello")),
                      Contains("notes.txt: not a disc image"));
    CHECK_THROWS_WITH(source::open(temporary_directory.write_file("empty", "")),
                      Contains("empty: the file is empty"));
    CHECK_THROWS_WITH(source::open(temporary_directory / "missing"), Contains("missing: No such file"));
    CHECK_THROWS_WITH(
        source::open(temporary_directory.write_file("cut.tim", ByteSpan(make_tim({})).first(70))),
        Contains("cut.tim: the TIM's pixel block"));
}

TEST_CASE("A standalone file is detected by content, and a sky file by extension or size") {
    const TemporaryDirectory temporary_directory;
    const auto detect_root_kind = [&](const char* name, const Bytes& bytes) {
        return format::get_kind_name(
            source::open(temporary_directory.write_file(name, bytes)).root->get_info());
    };
    const Bytes sky = mission::write_sky_file(make_valid_sky());
    CHECK(detect_root_kind("a.iso", make_tim({})) == "tim");
    CHECK(detect_root_kind("a.tim", compress_ulz(make_container({sky}))) == "container");
    CHECK(detect_root_kind("a.bin", sky) == "sky");
    CHECK(detect_root_kind("a.ulz", compress_ulz(sky)) == "sky");
    CHECK(detect_root_kind("a.SKY", Bytes(200)) == "sky");
    CHECK(detect_root_kind("312.bin", make_container({Bytes(304)})) == "container");
    CHECK_THROWS_WITH(detect_root_kind("short.sky", Bytes(100)),
                      Contains("short.sky: sky file is truncated: expected at least 120 bytes"));
}

TEST_CASE("find_sky requires a name only if the source has several skies") {
    const TemporaryDirectory temporary_directory;
    CHECK_FALSE(source::open(temporary_directory.write_file("0005.bin", make_mission()))
                    .skies->find_sky("")
                    .record.has_value());
    const source::Source source =
        source::open(write_archive(temporary_directory, "", make_two_mission_archive()));
    CHECK(source.skies->find_sky("0002").record == 2);
    CHECK_THROWS_AS(source.skies->find_sky(""), UsageError);
    CHECK_THROWS_WITH(source.skies->find_sky("0"), "there is no mission '0'; available: 1, 2");
}

TEST_CASE("Built-in titles, special cases and the video standard depend on the release") {
    using Records = std::vector<std::size_t>;
    using render::VideoStandard;
    const auto [record_count, release_code, sunken_horizon, sunken_ground, hidden_terrain, video_standard] =
        GENERATE(table<std::size_t, std::uint32_t, Records, Records, Records, VideoStandard>(
            {{574, 0x0427, {11}, {11}, {47, 63}, VideoStandard::ntsc},
             {127, 0x1019, {12}, {16}, {23, 43}, VideoStandard::pal},
             {127, 0x1130, {12}, {16}, {23, 43}, VideoStandard::ntsc},
             {127, 0x0427, {}, {}, {}, VideoStandard::ntsc},
             {574, 0x1130, {}, {}, {}, VideoStandard::ntsc}}));
    CAPTURE(record_count, release_code);
    const source::Source source = open_release_archive(record_count, release_code);
    CHECK(find_records_with_flag(source, &mission::Mission::has_sunken_horizon) == sunken_horizon);
    CHECK(find_records_with_flag(source, &mission::Mission::has_sunken_ground) == sunken_ground);
    CHECK(find_records_with_flag(source, &mission::Mission::hides_terrain) == hidden_terrain);
    CHECK(sky::default_view(*source.skies->open(source.skies->find_sky("6"))).video_standard ==
          video_standard);
    if (record_count == 574 && release_code == 0x0427) {
        CHECK(source.skies->find_sky("aWaKeNiNg").record == 6);
    } else {
        CHECK_FALSE(source.skies->find_sky("6").title.has_value());
    }
}

TEST_CASE("A mission's ground altitude comes from its script's first variant, and is 0 without a script") {
    mission::Script script{std::vector<mission::ScriptVariant>(mission::random_variant_count)};
    script.variants[0].settings.emplace().values.ground_level = 1126 * 4096;
    const archive::ArchiveFiles files =
        make_archive({make_mission(), make_mission({{mission::script_slot, mission::write_script(script)}})});
    const source::Source source =
        source::open_archive({SharedBytes(files.index), io::open_memory(SharedBytes(files.body))});
    const auto get_ground_altitude = [&](std::string_view name) {
        return source.skies->mission(source.skies->find_sky(name))
            .value_or(mission::Mission{.ground_altitude = -1})
            .ground_altitude;
    };
    CHECK(get_ground_altitude("0") == 0);
    CHECK(get_ground_altitude("1") == 1126);
}

TEST_CASE("A disc opens as its archive, or as its files if it has no archive or disc_files is set") {
    const TemporaryDirectory temporary_directory;
    disc::NewDisc disc{"TEST"};
    disc.add_file("TITLES.TXT", make_text_bytes("2\tSecond\n"));
    CHECK(source::open(temporary_directory.write_file("other.bin", disc::make_image(disc)))
              .root->get_child_name(0) == "TITLES.TXT");
    disc.add_file("ACE.BPH", make_two_mission_archive().index);
    disc.add_file("ACE.BPB", make_two_mission_archive().body);
    const fs::path image = temporary_directory.write_file("game.bin", disc::make_image(disc));
    CHECK(source::open(image).skies->find_sky("second").record == 2);
    CHECK(are_bytes_equal(
        io::find_node(source::open(image, {.disc_files = true}).root, "ace.bph;1")->get_bytes(),
        make_two_mission_archive().index));
}

TEST_CASE("A truncated index keeps its complete records") {
    const TemporaryDirectory temporary_directory;
    archive::ArchiveFiles files = make_two_mission_archive();
    files.index.resize(files.index.size() - 3);
    const source::Source source = source::open(write_archive(temporary_directory, "", files));
    CHECK(source.root->get_child_count() == 2);
    REQUIRE(source.diagnostics.size() == 1);
    CHECK(source.diagnostics[0].path == "0002");
}

} // namespace ac3::test
