#include "core/text.hpp"
#include "disc/fixtures.hpp"
#include "support/random.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using namespace std::string_literals;

namespace {

const Bytes& get_test_image() {
    static const Bytes bytes = disc::make_image(make_small_disc());
    return bytes;
}

std::string make_cue_sheet(std::string_view name) {
    return disc::make_single_track_cue_sheet(name, "MODE2/2352");
}

std::string to_utf16(std::string_view ascii) {
    std::string wide = "\xFF\xFE";
    for (const char c : ascii) {
        wide += {c, '\0'};
    }
    return wide;
}

fs::path resolve_image_name(const fs::path& cue) {
    return disc::open_disc(cue)->media.image_path.filename();
}

} // namespace

TEST_CASE("Cue sheet parsing tolerates encoding, case, quoting and whitespace variants") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("my game.bin", get_test_image());
    const std::string standard_sheet = make_cue_sheet("my game.bin");
    for (const std::string& text : {
             standard_sheet,
             "\xEF\xBB\xBF" + standard_sheet,
             to_utf16(standard_sheet),
             standard_sheet + "\x1A",
             "File made for disc 1\n\n" + standard_sheet + "\n\n",
             "REM \x83\x47\x81\x5B\x83\x58\nCATALOG 0000000000000\n" + standard_sheet,
             "file my game.bin binary\ntrack 1 mode2/2352\nindex 1 0:0:0"s,
             "FILE\t\"my game.bin\"\tBINARY\r\tTRACK\t01\tMODE2/2352\r\r\t\tINDEX\t01\t00:00:00\r"s,
             "FILE \"my game.bin\"BINARY \n TRACK 01 MODE2/2352 \n FLAGS DCP\n INDEX 01 00:00:00 \n"s,
             "FILE “my game.bin” BINARY\nTRACK 01 MODE2/2352\nINDEX 01 00:00:00\n"s,
         }) {
        INFO(text);
        const disc::DiscPtr disc = disc::open_disc(temporary_directory.write_file("sheet.txt", text));
        CHECK(disc->boot_file == "SCES_020.66");
        CHECK(disc->warnings.empty());
        CHECK(disc->media.paths ==
              std::vector{temporary_directory / "sheet.txt", temporary_directory / "my game.bin"});
    }
}

TEST_CASE("A misnamed BIN is resolved in search order, and a warning names the fallback") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("a.bin", get_test_image());
    temporary_directory.write_file("b.bin", get_test_image());
    const auto resolve_file_name = [&](std::string_view name) {
        return resolve_image_name(temporary_directory.write_file("a.cue", make_cue_sheet(name)));
    };
    CHECK(resolve_file_name("b.bin") == "b.bin");
    CHECK(resolve_file_name("C:\\Games\\b.bin") == "b.bin");
    CHECK(resolve_file_name("/gone/B.BIN") == "b.bin");
    const std::string absolute_path =
        convert_path_to_utf8(temporary_directory.write_file("elsewhere/d.bin", get_test_image()));
    CHECK(resolve_file_name(absolute_path) == "d.bin");
    // A second leading slash makes it a UNC path, which is not accessed.
    CHECK(resolve_file_name("/" + absolute_path) == "a.bin");
    CHECK(resolve_file_name("old.bin") == "a.bin");
    CHECK(disc::open_disc(temporary_directory / "a.cue")->warnings ==
          std::vector{"the cue sheet references 'old.bin'; using 'a.bin' instead"s});
    // Both discs are usually in one directory, so a BIN with another stem is not a fallback.
    CHECK_THROWS_WITH(disc::open_disc(temporary_directory.write_file("c.cue", make_cue_sheet("old.bin"))),
                      Catch::Contains("c.cue: referenced file 'old.bin' not found"));
    temporary_directory.write_file("c.bin.ecm", "ECM\0"s);
    CHECK_THROWS_WITH(disc::open_disc(temporary_directory / "c.cue"), Catch::Contains("unecm"));
}

TEST_CASE("A Japanese file name resolves from UTF-8 and Shift-JIS cue sheets") {
    const TemporaryDirectory temporary_directory;
    const fs::path name = convert_utf8_to_path("エレクトロソフィア.bin");
    temporary_directory.write_file(name, get_test_image());
    CHECK(resolve_image_name(
              temporary_directory.write_file("a.cue", make_cue_sheet(convert_path_to_utf8(name)))) == name);
    // The second byte of ソ is a backslash.
    const std::string shift_jis =
        "\x83\x47\x83\x8C\x83\x4E\x83\x67\x83\x8D\x83\x5C\x83\x74\x83\x42\x83\x41.bin";
    CHECK(resolve_image_name(temporary_directory.write_file("a.cue", make_cue_sheet(shift_jis))) == name);
}

TEST_CASE("The data track is found among audio tracks, gaps and several files") {
    const TemporaryDirectory temporary_directory;
    const Bytes audio_second = Random(2).generate_bytes(75 * disc::raw_sector_size);
    SECTION("in one file") {
        Bytes combined = audio_second;
        append_bytes(combined, get_test_image());
        append_bytes(combined, audio_second);
        temporary_directory.write_file("a.bin", combined);
        const std::size_t end = 75 + get_test_image().size() / disc::raw_sector_size;
        temporary_directory.write_file(
            "a.cue", fmt::format("FILE a.bin BINARY\nTRACK 1 MODE2/2352\nINDEX 0 0:0:0\nINDEX 1 0:1:0\n"
                                 "TRACK 2 AUDIO\nINDEX 1 0:{}:{}\n",
                                 end / 75, end % 75));
    }
    SECTION("in the second file, with the third missing") {
        temporary_directory.write_file("1.bin", audio_second);
        temporary_directory.write_file("2.bin", get_test_image());
        temporary_directory.write_file(
            "a.cue", "FILE 1.bin BINARY\nTRACK 1 AUDIO\nINDEX 1 0:0:0\nFILE 2.bin BINARY\n"
                     "TRACK 2 MODE2/2352\nINDEX 1 0:0:0\nFILE 3.bin BINARY\nTRACK 3 AUDIO\nINDEX 1 0:0:0\n");
    }
    CHECK(compute_sha256(read_track_bytes(*disc::open_disc(temporary_directory / "a.cue"))) ==
          compute_sha256(get_test_image()));
}

TEST_CASE("The detected sector layout overrides the cue sheet mode") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("a.bin", disc::make_image(make_small_disc({2048, 1})));
    CHECK(disc::open_disc(temporary_directory.write_file("a.cue", make_cue_sheet("a.bin")))->warnings ==
          std::vector{"the cue sheet declares MODE2/2352, but the image is MODE1/2048"s});
}

TEST_CASE("Cue sheet parse errors report the line number and cause") {
    const auto parse_sheet = [](const std::string& text) { return disc::parse_cue_sheet(as_bytes(text)); };
    CHECK_THROWS_WITH(parse_sheet("FILE a BINARY\r\n\r\nTRACK 01 MODE9"),
                      Catch::StartsWith("line 3: unknown track mode 'MODE9'"));
    CHECK_THROWS_WITH(parse_sheet("FILE a BINARY\nTRACK 01 AUDIO\n"),
                      Catch::Contains("track 1 has no INDEX 01"));
    CHECK_THROWS_WITH(parse_sheet("TRACK 01 AUDIO\nINDEX 01 00:00:00"), Catch::Contains("no FILE line"));
    CHECK_THROWS_WITH(parse_sheet("FILE a BINARY\nTRACK 1 AUDIO\nINDEX 0 0:2:0\nINDEX 1 0:1:0"),
                      Catch::Contains("earlier"));
    std::string oversized_sheet;
    for (int i = 0; i < 200; ++i) {
        oversized_sheet += make_cue_sheet("a.bin");
    }
    CHECK_THROWS_AS(parse_sheet(oversized_sheet), LimitError);
}

TEST_CASE("A mutated cue sheet is rejected or round-trips through serialisation") {
    const std::string text =
        make_cue_sheet("a b.bin") + "FILE c.bin BINARY\n TRACK 2 AUDIO\n INDEX 0 0:0:0\n INDEX 1 0:2:0\n";
    Random random(3);
    int accepted_count = 0;
    for (int iteration = 0; iteration < 3000; ++iteration) {
        disc::CueSheet sheet;
        try {
            sheet = disc::parse_cue_sheet(random.mutate_bytes(as_bytes(text)));
        } catch (const FormatError&) {
            continue;
        }
        if (!sheet.track_error.empty()) {
            continue;
        }
        ++accepted_count;
        sheet.files.front().name = "new name.bin";
        sheet.tracks.back().indexes.back().sector += 4500;
        const disc::CueSheet reparsed = disc::parse_cue_sheet(as_bytes(sheet.serialise()));
        REQUIRE(reparsed.files.front().name == "new name.bin");
        REQUIRE(reparsed.tracks.back().indexes.back().sector == sheet.tracks.back().indexes.back().sector);
    }
    CHECK(accepted_count > 100);
}
