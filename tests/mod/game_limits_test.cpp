#include "mod/patch_fixture.hpp"
#include "psx/tim_edit.hpp"
#include "support/builders.hpp"
#include <ac3/io/png.hpp>
#include <ac3/jobs/pack.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

struct LimitsFixture : PatchFixture {
    void pack_archive(const fs::path& directory, const source::Source& like,
                      const mod::EditOptions& options = {}) const {
        io::Progress progress;
        jobs::pack_directory(temporary_directory / directory, temporary_directory / "new/ACE.BPB",
                             {.like = &like, .force = true, .edit = options}, progress);
    }

    /// Patching and packing must refuse the file with the same message, and accept it with `ignore_limits`.
    void check_refused(const std::string& name, ByteSpan content, const std::string& expected_message) const {
        INFO(name);
        extract_to("all", {.force = true});
        temporary_directory.write_file("all/" + name, content);
        CHECK_THROWS_WITH(apply_patch({"all"}),
                          Contains(expected_message) && Contains("option 'ignore_limits'"));
        CHECK_THROWS_WITH(pack_archive("all", source), Contains(expected_message));
        CHECK(!apply_patch({"all"}, {.edit = {.ignore_limits = true}}).changes.empty());
        CHECK_NOTHROW(pack_archive("all", source, {.ignore_limits = true}));
    }
};

} // namespace

TEST_CASE_METHOD(LimitsFixture, "patch and pack refuse the same edits") {
    Bytes sky = get_bytes("5/0");
    store_le(&sky[0x74], 99);
    check_refused("0005/0000.sky", sky, "slotCount=99");
    check_refused("0002.bin", {}, "record 0002 is a code overlay");
    check_refused("0005/0011.bin", Bytes(2 << 20), "the console has 2 MiB");
    check_refused("0005/0014/0000.tim", psx::move_tim(get_bytes("5/14/0"), {.x = 704}, {}),
                  "but the game reads it at 640, 32");
    check_refused("0005/0014/0000.tim", psx::move_tim(get_bytes("5/14/0"), {}, {.y = 481}),
                  "but the game reads it at 16, 480");
    check_refused("0005/0014/0000.tim",
                  make_tim({.pixels = {640, 32, 2, 481}, .palette = io::Rect{16, 480, 16, 1}}),
                  "extends past VRAM");
}

TEST_CASE_METHOD(LimitsFixture, "Only the largest TIM set counts towards a mission's memory") {
    temporary_directory.write_file("mod/0005/0011.bin", Bytes(1 << 20));
    temporary_directory.write_file("mod/0005/0012.bin", Bytes(1 << 20));
    CHECK(apply_patch({"mod"}, {.dry_run = true}).changes.size() == 3);
}

TEST_CASE_METHOD(LimitsFixture, "A value is refused only if the edit introduces it") {
    // The fixture's sky is random, so its slotCount is already out of range.
    CHECK_NOTHROW(set_sky_field("mod", "sunHeading=5"));
    CHECK_THROWS_WITH(set_sky_field("mod", "slotCount=99"), Contains("the game cannot take slotCount=99"));
    set_sky_field("mod", "slotCount=99", {.ignore_limits = true});
    CHECK_THROWS_AS(apply_patch({"mod"}), mod::EditError);
    set_sky_field("mod", "slotCount=0");
    CHECK_NOTHROW(apply_patch({"mod"}));
}

TEST_CASE("A TIM may grow unless it newly overlaps a neighbour, also one of the shared record") {
    const TemporaryDirectory temporary_directory;
    const auto make_texture = [](io::Rect pixels) { return make_tim({.pixels = pixels}); };
    const source::Source source = source::open(
        write_archive(temporary_directory, "game",
                      make_archive({make_container({make_texture({640, 20, 2, 4})}),
                                    make_mission({{11, make_container({make_texture({644, 0, 2, 4})})},
                                                  {14, make_container({make_texture({640, 0, 2, 4}),
                                                                       make_texture({641, 0, 1, 4})})}})})));
    const auto resize_texture = [&](int width, int height) {
        io::Progress progress;
        jobs::patch_source(
            source, {}, {},
            {.dry_run = true,
             .unsaved_files = {{"", "0001/0014/0000.tim", make_texture({640, 0, width, height})}}},
            progress);
    };
    CHECK_NOTHROW(resize_texture(4, 20));
    CHECK_THROWS_WITH(resize_texture(5, 4),
                      Contains("would overlap the pixel block 644,0 2x4 of 0001/0011/0000"));
    CHECK_THROWS_WITH(resize_texture(2, 21), Contains("of 0000/0000"));
}

TEST_CASE_METHOD(LimitsFixture, "An archive body must fit the resulting index") {
    extract_to("all");
    temporary_directory.write_file("all/0000/0002.bin", Bytes(GENERATE(4, 20'000)));
    pack_archive("all", source);
    temporary_directory.write_file("mod/disc/ACE.BPB", read_bytes(temporary_directory / "new/ACE.BPB"));
    CHECK_THROWS_WITH(apply_patch({"mod"}), Contains("ACE.BPB does not fit ACE.BPH"));
    temporary_directory.write_file("mod/disc/ACE.BPH", read_bytes(temporary_directory / "new/ACE.BPH"));
    apply_patch({"mod"});
    CHECK(get_patched_bytes("9") == get_bytes("9"));
    fs::resize_file(temporary_directory / "mod/disc/ACE.BPB", 6000);
    CHECK_THROWS_WITH(apply_patch({"mod"}), Contains("would end past"));
}

TEST_CASE_METHOD(LimitsFixture, "pack refuses a partial extraction and another archive's") {
    extract_to("part", {.paths = {"0", "5/14"}});
    CHECK_THROWS_WITH(pack_archive("part", source), Contains("record 0001 was not extracted whole"));
    extract_to("part", {.paths = {"*"}});
    CHECK_NOTHROW(pack_archive("part", source));
    temporary_directory.write_file("mod/0009.bin", "four");
    CHECK_THROWS_WITH(pack_archive("part", patch_disc(source, {"mod"}, "one.cue")),
                      Contains("extracted from a different archive"));
}

TEST_CASE_METHOD(LimitsFixture, "One run reports every problem") {
    extract_to("all", {.png = true});
    for (const char* name :
         {"0000/0000.png", "0005/0014/0000.png", "0005/0014/0001.png", "0005/0000.sky", "0006/0001.bni"}) {
        temporary_directory.write_file(fs::path("all") / name, "invalid");
    }
    const auto has_five_problems = Catch::Predicate<mod::EditError>(
        [](const mod::EditError& error) { return error.get_problems().size() == 5; });
    CHECK_THROWS_MATCHES(apply_patch({"all"}), mod::EditError, has_five_problems);
    CHECK_THROWS_MATCHES(pack_archive("all", source), mod::EditError, has_five_problems);
    CHECK(!fs::exists(temporary_directory / "new"));
}
