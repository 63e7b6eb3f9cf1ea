#include "core/text.hpp"
#include "disc/fixtures.hpp"
#include "disc/patched_copy.hpp"
#include "support/descriptor_builders.hpp"
#include "support/process.hpp"
#include "support/random.hpp"
#include "support/samples.hpp"

#include <catch2/catch.hpp>

#include <ranges>

using namespace ac3;
using namespace ac3::test;
using namespace std::string_literals;

namespace {

/// A data track, and an audio track whose first 150 sectors are its pregap.
struct TwoTrackFixture {
    /// Copies the disc to `out.cue`, and checks that chdman and bchunk read the copy.
    disc::PatchSummary write_copy(const fs::path& source) const {
        const disc::DiscPtr disc = disc::open_disc(source);
        CHECK(read_disc_file(disc, "A.BIN") == get_file_content(make_small_disc(), "A.BIN"));
        io::Progress progress;
        disc::PatchSummary summary =
            disc::write_patched_copy(*disc, {}, directory / "out.cue", {.force = true}, progress);
        run_program_checked({"chdman", "createcd", "-f", "-c", "none", "-i", directory / "out.cue", "-o",
                             directory / "out.chd"});
        CHECK(are_bytes_equal(read_track_bytes(*disc::open_disc(directory / "out.chd")), data));
        run_program_checked({"bchunk", directory / "out.bin", directory / "out.cue", directory / "t"});
        CHECK(read_disc_file(disc::open_disc(directory / "t01.iso"), "C.BIN") ==
              read_disc_file(disc, "C.BIN"));
        return summary;
    }

    /// `gap_line` is the line that describes the audio track's pregap.
    [[nodiscard]] std::string make_expected_sheet(const std::string& gap_line, std::size_t start) const {
        return disc::make_single_track_cue_sheet("out.bin", "MODE2/2352") +
               fmt::format("  TRACK 02 AUDIO\r\n    {}\r\n    INDEX 01 {}\r\n", gap_line,
                           disc::format_cue_time(start));
    }

    void check_copy_has_both_tracks(const fs::path& source) const {
        write_copy(source);
        CHECK(read_text(directory / "out.cue") ==
              make_expected_sheet("INDEX 00 " + disc::format_cue_time(data_sectors), data_sectors + 150));
        CHECK(are_bytes_equal(read_bytes(directory / "out.bin"), combined));
    }

    TemporaryDirectory directory;
    Bytes data = disc::make_image(make_small_disc());
    std::size_t data_sectors = data.size() / 2352;
    Bytes audio = Random(30).generate_bytes(160 * 2352);
    Bytes combined = std::array{data, audio} | std::views::join | std::ranges::to<Bytes>();
};

/// Appends to each sector a subchannel in which only channel Q is set, to the bits of 0xA5.
Bytes add_interleaved_subchannel(ByteSpan sectors) {
    Bytes frames;
    for (std::size_t offset = 0; offset < sectors.size(); offset += 2352) {
        append_bytes(frames, sectors.subspan(offset, 2352));
        for (int bit = 0; bit < 96; ++bit) {
            frames.push_back((0xA5 << bit % 8 & 0x80) != 0 ? 0x40 : 0);
        }
    }
    return frames;
}

/// Returns the `.sub` file that corresponds to add_interleaved_subchannel().
Bytes make_planar_subchannel(std::size_t sector_count) {
    Bytes subchannel(sector_count * 96);
    for (std::size_t sector = 0; sector < sector_count; ++sector) {
        std::fill_n(&subchannel[sector * 96 + 12], 12, 0xA5);
    }
    return subchannel;
}

} // namespace

TEST_CASE_METHOD(TwoTrackFixture, "A CloneCD image keeps its tracks and subchannel, opened by either file") {
    const std::string text = make_clone_cd_descriptor(data_sectors, data_sectors + 150);
    std::string lower_case_text = "\xEF\xBB\xBF\n" + to_lower(text);
    std::erase(lower_case_text, '\r');
    directory.write_file("game.ccd", GENERATE(true, false) ? text : lower_case_text);
    directory.write_file("game.img", combined);
    directory.write_file("game.sub", make_planar_subchannel(data_sectors + 160));
    check_copy_has_both_tracks(directory / GENERATE("game.ccd", "game.img"));
    CHECK(read_bytes(directory / "out.sub") == read_bytes(directory / "game.sub"));
}

TEST_CASE_METHOD(TwoTrackFixture, "A CloneCD descriptor of version 2 lists its tracks only as TOC entries") {
    const std::string text = make_clone_cd_descriptor(data_sectors, data_sectors + 150);
    directory.write_file("GAME.IMG", combined);
    const disc::DiscPtr disc =
        disc::open_disc(directory.write_file("game.ccd", text.substr(0, text.find("[TRACK"))));
    CHECK(disc->media.track_count == 2);
    CHECK(disc->track.get_sector_count() == data_sectors + 150);
    fs::remove(directory / "GAME.IMG");
    CHECK_THROWS_WITH(disc::open_disc(directory / "game.ccd"), Catch::Contains("'game.img' not found"));
}

TEST_CASE_METHOD(TwoTrackFixture, "An Alcohol image keeps its tracks, with or without a stored pregap") {
    const std::size_t start = data_sectors + 150;
    SECTION("stored, with a subchannel") {
        directory.write_file("game.mdf", add_interleaved_subchannel(combined));
        directory.write_file("game.mds", make_alcohol_descriptor({{0xEC, 2448, 0, 0, data_sectors},
                                                                  {0xA9, 2448, start, start * 2448, 10}}));
        check_copy_has_both_tracks(directory / GENERATE("game.mds", "game.mdf"));
        CHECK(read_bytes(directory / "out.sub") == make_planar_subchannel(data_sectors + 160));
    }
    SECTION("not stored") {
        directory.write_file("game.mdf", combined);
        write_copy(directory.write_file("game.mds",
                                        make_alcohol_descriptor({{0xEC, 2352, 0, 0, data_sectors},
                                                                 {0xA9, 2352, start, data.size(), 160}})));
        CHECK(read_text(directory / "out.cue") == make_expected_sheet("PREGAP 00:02:00", data_sectors));
        CHECK(are_bytes_equal(read_bytes(directory / "out.bin"), combined));
        CHECK(!fs::exists(directory / "out.sub"));
    }
}

TEST_CASE_METHOD(TwoTrackFixture, "A Nero image keeps its tracks, with 32-bit and 64-bit offsets") {
    const std::size_t offset_width = GENERATE(4, 8);
    SECTION("disc at once") {
        check_copy_has_both_tracks(
            directory.write_file("game.nrg", make_nero_image(data, audio, offset_width, true)));
    }
    SECTION("track at once") {
        write_copy(directory.write_file("game.nrg", make_nero_image(data, audio, offset_width, false)));
        CHECK(read_text(directory / "out.cue") == make_expected_sheet("PREGAP 00:02:00", data_sectors));
        CHECK(are_bytes_equal(read_bytes(directory / "out.bin"), combined));
    }
}

TEST_CASE_METHOD(TwoTrackFixture, "Sectors of 2448 bytes are copied to a BIN and a subchannel file") {
    SECTION("without a cue sheet") {
        const disc::PatchSummary summary =
            write_copy(directory.write_file("game.mdf", add_interleaved_subchannel(data)));
        CHECK_THAT(summary.warnings.at(0), Catch::Contains("out.sub"));
        CHECK(read_bytes(directory / "out.sub") == make_planar_subchannel(data_sectors));
    }
    SECTION("with an audio track") {
        directory.write_file("game.bin", add_interleaved_subchannel(combined));
        check_copy_has_both_tracks(directory.write_file(
            "game.cue",
            fmt::format("FILE game.bin BINARY\r\nTRACK 1 MODE2/2448\r\nINDEX 1 0:0:0\r\nTRACK 2 "
                        "AUDIO\r\nINDEX 0 {}\r\nINDEX 1 {}",
                        disc::format_cue_time(data_sectors), disc::format_cue_time(data_sectors + 150))));
        CHECK(read_bytes(directory / "out.sub") == make_planar_subchannel(data_sectors + 160));
    }
    SECTION("in a CHD") {
        directory.write_file("game.bin", add_interleaved_subchannel(data));
        directory.write_file("game.toc", "CD_ROM_XA\nTRACK MODE2_RAW RW_RAW\nDATAFILE \"game.bin\" " +
                                             disc::format_cue_time(data_sectors) + "\n");
        CHECK_THROWS_WITH(disc::open_disc(directory / "game.toc"), Catch::Contains("toc2cue"));
        run_program_checked(
            {"chdman", "createcd", "-c", "cdzl", "-i", directory / "game.toc", "-o", directory / "game.chd"});
        write_copy(directory / "game.chd");
        CHECK(read_bytes(directory / "out.sub") == make_planar_subchannel(data_sectors));
    }
}

TEST_CASE_METHOD(TwoTrackFixture,
                 "A subchannel file grows with the disc, and an SBI file is copied as it is") {
    directory.write_file("game.sub", make_planar_subchannel(data_sectors));
    directory.write_file("game.SBI", "SBI\0abc"s);
    const std::vector<disc::Replacement> replacements{{"C.BIN", io::open_memory(SharedBytes(Bytes(3000)))}};
    io::Progress progress;
    const disc::PatchSummary summary =
        disc::write_patched_copy(*disc::open_disc(directory.write_file("game.bin", data)), replacements,
                                 directory / "out.bin", {}, progress);
    CHECK_THAT(summary.warnings.at(0), Catch::Contains("original time codes"));
    CHECK(fs::file_size(directory / "out.sub") == (data_sectors + 1) * 96);
    CHECK(read_text(directory / "out.sbi") == "SBI\0abc"s);
}

TEST_CASE_METHOD(TwoTrackFixture,
                 "An irregular cue sheet is written in the form that chdman and bchunk read") {
    directory.write_file("game.bin", combined);
    write_copy(
        directory.write_file("game.cue", fmt::format("\xEF\xBB\xBFRipped by me\rrem ONE DATA TRACK\rfile "
                                                     "game.bin\rtrack 2 mode1/2048\r\rindex 1 0:0:0\r"
                                                     "track 2 audio\rpregap 0:2:0\rindex 1 {}",
                                                     disc::format_cue_time(data_sectors))));
    CHECK(read_text(directory / "out.cue") == "REM Ripped by me\r\nREM ONE DATA track\r\n" +
                                                  make_expected_sheet("PREGAP 00:02:00", data_sectors));
    CHECK(are_bytes_equal(read_bytes(directory / "t02.cdr"), audio));
}

TEST_CASE_METHOD(TwoTrackFixture,
                 "A fault in an audio track is a warning for reading and an error for copying") {
    directory.write_file("game.bin", combined);
    const std::string data_track = disc::make_single_track_cue_sheet("game.bin", "MODE2/2352");
    const auto [text, cause] = GENERATE_COPY(table<std::string, std::string>({
        {data_track + "TRACK 02 AUDIO\nINDEX 01 00:02:75", "line 5: the frames field"},
        {data_track + "TRACK 02 AUDIO\n", "track 2 has no INDEX 01"},
        {data_track + "TRACK 02 AUDI0\nINDEX 01 00:03:00", "unknown track mode"},
        {data_track + "TRACK\nINDEX 01 00:03:00", "TRACK needs a number"},
        {data_track + "TRACK 02 AUDIO\nINDEX 00 00:04:00\nINDEX 01 00:03:00", "earlier"},
        {data_track + "TRACK 02 AUDIO\nINDEX 01 00:00:00", "track 2 starts inside the data track"},
        {data_track + "FILE lost.wav WAVE\nTRACK 02 AUDIO\nINDEX 01 00:00:00",
         "'lost.wav', which is missing"},
        {"FILE game.bin BINARY\nTRACK 01 AUDIO\nINDEX 01 x\n" + data_track, "line 3: invalid time"},
        {make_clone_cd_descriptor(300, 200), "track 2: INDEX 1"},
    }));
    INFO(text);
    const disc::DiscPtr disc = disc::open_disc(directory.write_file("game.txt", text));
    CHECK((read_tree(disc) == read_tree(open_image(data))));
    CHECK_THAT(disc->warnings.back(), Catch::Contains(cause) && Catch::Contains("only patching needs"));
    io::Progress progress;
    CHECK_THROWS_WITH(disc::write_patched_copy(*disc, {}, directory / "out.cue", {}, progress),
                      Catch::Contains(cause));
}

TEST_CASE_METHOD(TwoTrackFixture, "A playlist opens its first disc and names the others") {
    directory.write_file("discs/one.bin", data);
    directory.write_file("discs/one.cue", disc::make_single_track_cue_sheet("one.bin", "MODE2/2352"));
    const fs::path playlist = directory.write_file(
        "game.m3u", GENERATE(as<std::string>(), "discs/one.cue\ntwo.cue",
                             "\xEF\xBB\xBF#EXTM3U\r\n\r\n discs\\one.cue|Disc 1\r\ntwo.cue\r\n"));
    CHECK_THAT(disc::open_disc(playlist)->warnings.back(),
               Catch::EndsWith("open the others directly: two.cue"));
    write_copy(playlist);
    CHECK_THROWS_WITH(disc::open_disc(directory.write_file("game.m3u", "lost.chd")),
                      Catch::Contains("'lost.chd' was not found"));
}

TEST_CASE("A binary patch is named with the tool that applies it") {
    const TemporaryDirectory directory;
    const auto [magic, tool] = GENERATE(table<std::string, std::string>({{"PPF10", "ApplyPPF"},
                                                                         {"PPF30\2", "ApplyPPF"},
                                                                         {"\xD6\xC3\xC4\0"s, "xdelta3 -d"},
                                                                         {"%XDZ004%", "xdelta patch"},
                                                                         {"BPS1", "flips"}}));
    const fs::path path = directory.write_file("fix.dat", magic + "description");
    CHECK_THROWS_WITH(disc::reject_binary_patch(path),
                      Catch::Contains("patch is not a mod") && Catch::Contains(tool));
    CHECK_THROWS_WITH(disc::open_disc(path), Catch::Contains(tool));
    CHECK_NOTHROW(disc::reject_binary_patch(directory.write_file("mod.zip", "PK\3\4")));
}

TEST_CASE("The reported CloneCD, Nero, playlist and child CHD samples open") {
    SKIP_WITHOUT_SAMPLES();
    for (const char* name :
         {"clonecd/game.ccd", "nero/game.nrg", "playlist/game.m3u", "child-chd/hack.chd"}) {
        INFO(name);
        const TreeContent tree = read_tree(disc::open_disc(get_sample_path(fs::path("reports") / name)));
        CHECK(tree.diagnostics.empty());
        CHECK(!tree.files.at("A.DAT").empty());
    }
}
