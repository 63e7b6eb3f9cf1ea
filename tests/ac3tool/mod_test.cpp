#include "disc/writer.hpp"
#include "support/builders.hpp"
#include "support/process.hpp"
#include "support/samples.hpp"
#include <ac3/mission/sky_file.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

struct ModFixture {
    /// Runs `script` in bash, in the temporary directory, with $0 set to the path of ac3tool.
    [[nodiscard]] ProcessResult run_script(const std::string& script) const {
        return run_program({"bash", "-ec", script, get_built_program_path("ac3tool")},
                           temporary_directory.get_path());
    }

    TemporaryDirectory temporary_directory;
    fs::path game = write_archive(temporary_directory, "game",
                                  make_archive({make_container({make_tim({.pixels = {640, 0, 16, 64}})}),
                                                make_mission(), make_mission()}));
};

} // namespace

TEST_CASE_METHOD(ModFixture, "Parallel runs of sky set lose nothing") {
    const std::string mod_name = GENERATE("mod", "mod.zip");
    const ProcessResult result = run_script(fmt::format(
        R"(for field in fogStart lowerY upperY zenithY sunElevation sunHeading; do "$0" sky set game -m 1 $field=-77 -o {0} & done
           wait; "$0" cat game 1/0 --with {0})",
        mod_name));
    const mission::SkyboxFile sky = mission::parse_sky_file(as_bytes(result.out));
    CHECK(std::vector<int>{sky.fog_start, sky.lower_y, sky.upper_y, sky.zenith_y, sky.sun_elevation,
                           sky.sun_heading} == std::vector(6, -77));
}

TEST_CASE_METHOD(ModFixture,
                 "The option --with shows what patch would write, and sky copy includes the mod's edits") {
    const ProcessResult result = run_script(R"("$0" sky set game -m 1 'zenith=#123456' -o mod
        "$0" sky copy game --from 1 -m 2 -o mod; "$0" patch game mod -o patched >/dev/null
        cmp <("$0" ls -lr game --with mod) <("$0" ls -lr patched)
        "$0" diff patched game --with mod; "$0" sky show game -m 2 --with mod)");
    CHECK(result.status == 0);
    CHECK_THAT(result.err, Contains("no differences"));
    CHECK_THAT(result.out, Contains("#123456"));
}

TEST_CASE_METHOD(ModFixture, "Every problem of a mod is reported, also as JSON") {
    temporary_directory.write_file("mod/0000/0000.png", "invalid");
    temporary_directory.write_file("mod/0001/0000.sky", "invalid");
    const ProcessResult result =
        run_script(GENERATE(R"("$0" patch game mod --dry-run --json)", R"("$0" ls game --with mod --json)"));
    CHECK(result.status == 1);
    CHECK_THAT(result.out, Contains(R"("path": "0000/0000")") && Contains(R"("path": "0001/0000")"));
    CHECK_THAT(result.err, Contains("0000.png") && Contains("0000.sky"));
}

TEST_CASE_METHOD(ModFixture, "The set commands refuse what patch refuses") {
    ProcessResult result = run_script(R"("$0" sky set game -m 1 slotCount=99 -o mod)");
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("slotCount=99") && Contains("--ignore-limits"));
    CHECK(!fs::exists(temporary_directory / "mod"));
    const std::string command =
        R"("$0" cat game 0/0 >a.tim; "$0" tim set a.tim --vram-x 1020 --vram-y 500 -o b.tim)";
    result = run_script(command);
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("1020,500 16x64 extends past VRAM"));
    CHECK(run_script(command + " --ignore-limits").status == 0);
}

TEST_CASE_METHOD(ModFixture, "The output - is standard output, and a foreign extension is refused") {
    CHECK(
        run_script(
            R"("$0" cat game 0/0 >a.tim; "$0" tim to-png a.tim -o a.PNG; "$0" tim to-png a.tim -o - | cmp - a.PNG)")
            .status == 0);
    for (const char* arguments :
         {"tim to-png a.tim -o a.jpg", "tim from-png a.PNG -o b.png", "ulz compress a.tim -o a.zip",
          "extract game -o -", "tim to-png a.tim -o - --json"}) {
        INFO(arguments);
        CHECK(run_script(std::string(R"("$0" )") + arguments).status == 2);
    }
}

TEST_CASE_METHOD(ModFixture, "diff of an ISO and its patched copy ignores an untouched stream") {
    disc::NewDisc new_disc;
    new_disc.add_file("ACE.BPH", read_bytes(game / "ACE.BPH"));
    new_disc.add_file("ACE.BPB", read_bytes(game / "ACE.BPB"));
    new_disc.add_file("ACE.SPB", Bytes(10'000, 1), disc::Form::two);
    io::Progress progress;
    disc::write_cue_and_bin(new_disc, temporary_directory / "game.cue", {}, progress);
    const Bytes raw_image = read_bytes(temporary_directory / "game.bin");
    Bytes iso;
    for (std::size_t offset = 0; offset < raw_image.size(); offset += disc::raw_sector_size) {
        append_bytes(iso, ByteSpan(raw_image).subspan(offset + 24, disc::block_size));
    }
    temporary_directory.write_file("game.iso", iso);
    const ProcessResult result = run_script(R"("$0" sky set game.iso -m 1 sunHeading=9 -o mod
        "$0" patch game.iso mod -o new.iso >/dev/null; "$0" diff game.iso new.iso)");
    CHECK(result.status == 0);
    CHECK(result.out == "changed  0001/0000  312 -> 312 bytes\n");
}
