#include "mod/patch_fixture.hpp"
#include "support/builders.hpp"
#include "support/samples.hpp"
#include <ac3/io/png.hpp>
#include <ac3/jobs/diff.hpp>
#include <ac3/jobs/pack.hpp>

#include <catch2/catch.hpp>

#include <ranges>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

TEST_CASE_METHOD(PatchFixture, "Files that are not named like a node are skipped and counted") {
    extract_to("mod", {.paths = {"0"}, .png = true});
    for (const char* name :
         {"README", "LICENSE", "0001.xcf", "shot.png", "docs/0001.bin", "0005/0007-notes.txt"}) {
        temporary_directory.write_file(fs::path("mod") / name, "text");
    }
    fs::rename(temporary_directory / "mod/0000/0003.png", temporary_directory / "mod/0000/0003-title.png");
    const mod::PatchReport report = apply_patch({"mod"});
    CHECK(report.skipped_file_count == 6);
    CHECK(report.changes.empty());
    temporary_directory.write_file("mod/0000/0003-title.png", make_edited_png(*get_node("0/3")));
    apply_patch({"mod"});
    CHECK(io::encode_png(format::decode_image(*get_patched_node("0/3"), 0)) ==
          make_edited_png(*get_node("0/3")));
}

TEST_CASE_METHOD(PatchFixture, "A mistyped extension and a converted file are refused by name") {
    const std::string name = GENERATE("0002.tmi", "0002.pn", "0002.pngg", "0002.sly", "0002", "0016.88.wav",
                                      "0001.glb", "0007.txt");
    temporary_directory.write_file("mod/0005/" + name, "text");
    CHECK_THROWS_WITH(apply_patch({"mod"}), Contains("mod/0005/" + name));
}

TEST_CASE_METHOD(PatchFixture, "The parent or a subdirectory of a mod is refused in place of the mod") {
    set_sky_field("download/mod", "sunHeading=7");
    CHECK_THROWS_WITH(apply_patch({"download"}), Contains("its subdirectory mod has"));
    CHECK_THROWS_WITH(set_sky_field("download/mod/0005", "sunHeading=8"),
                      Contains("is the subdirectory 0005 of an extraction"));
    CHECK(read_directory(temporary_directory / "download").size() == 2);
    temporary_directory.write_file("new/docs/README", "text");
    CHECK(apply_patch({"new"}).skipped_file_count == 1);
}

TEST_CASE("A file that appears during a run is not replaced") {
    const TemporaryDirectory temporary_directory;
    io::OutputFiles files({});
    files.write_file(temporary_directory / "first", as_bytes("new"));
    files.write_file(temporary_directory / "second", as_bytes("new"));
    io::OutputDirectory directory(temporary_directory / "out", {});
    directory.write_file("a/first", as_bytes("new"));
    directory.write_file("a/second", as_bytes("new"));
    temporary_directory.write_file("second", "theirs");
    temporary_directory.write_file("out/a/second", "theirs");
    CHECK_THROWS_WITH(files.commit(), Contains("second exists"));
    CHECK_THROWS_WITH(directory.commit(), Contains("second exists"));
    for (const fs::path& parent : {temporary_directory.get_path(), temporary_directory / "out/a"}) {
        CHECK(read_text(parent / "second") == "theirs");
        CHECK(!fs::exists(parent / "first"));
    }
}

TEST_CASE("all_copies applies an edit to every identical leaf") {
    const TemporaryDirectory temporary_directory;
    const Bytes tim = make_tim({});
    const Bytes other_tim = flip_byte(tim, 70);
    const source::Source source = source::open(write_archive(
        temporary_directory, "game",
        make_archive({make_container({tim, other_tim}), make_mission({{14, make_container({tim})}})})));
    temporary_directory.write_file("mod/0000/0000.png", make_edited_png(*io::find_node(source.root, "0/0")));
    const bool all_copies = GENERATE(false, true);
    io::Progress progress;
    jobs::patch_source(source, std::vector{temporary_directory / "mod"}, temporary_directory / "out",
                       {.all_copies = all_copies, .edit = {.opaque = true}}, progress);
    const source::Source patched = source::open(temporary_directory / "out");
    CHECK(read_node(patched, "0/0") != tim);
    CHECK(read_node(patched, "1/14/0") == (all_copies ? read_node(patched, "0/0") : tim));
    CHECK(read_node(patched, "0/1") == other_tim);
}

TEST_CASE_METHOD(PatchFixture, "extract selects images, and nodes by pattern") {
    extract_to("images", {.paths = {"0", "*/14/1"}, .images_only = true});
    CHECK(std::ranges::to<std::vector>(std::views::keys(read_directory(temporary_directory / "images"))) ==
          std::vector<std::string>{"0000/0000.png", "0000/0000.tim", "0000/0003.png", "0000/0003.tim",
                                   "0005/0014/0001.png", "0005/0014/0001.tim", "0006/0014/0001.png",
                                   "0006/0014/0001.tim", "ac3-extraction.json"});
}

TEST_CASE("A TIM behind another TIM gets its own PNG, which patches only that TIM") {
    const TemporaryDirectory temporary_directory;
    const Bytes first = make_tim({});
    const Bytes second = make_tim({.pixels = {700, 0, 4, 2}, .palette = io::Rect{0, 481, 16, 2}});
    Bytes row = first;
    row.resize(row.size() + GENERATE(0, 2, 40));
    const std::size_t second_offset = row.size();
    append_bytes(row, second);
    append_bytes(row, first);
    const source::Source source = source::open(temporary_directory.write_file("row.tim", row));
    io::Progress progress;
    CHECK(jobs::extract_nodes(source, temporary_directory / "mod", {.all_palettes = true}, progress)
              .file_count == 5);
    const source::Source second_source = source::open(temporary_directory.write_file("second.tim", second));
    CHECK(read_bytes(temporary_directory / "mod/row.t1.p1.png") ==
          io::encode_png(format::decode_image(*second_source.root, 1)));

    temporary_directory.write_file("mod/row.t1.png", make_edited_png(*second_source.root));
    jobs::patch_source(source, std::vector{temporary_directory / "mod"}, temporary_directory / "out.tim",
                       {.edit = {.opaque = true}}, progress);
    row.at(second_offset + second.size() - 16) = 0x13;
    CHECK(read_bytes(temporary_directory / "out.tim") == row);
}

TEST_CASE_METHOD(PatchFixture, "Recolouring all four palettes changes no index, as indexed or as RGBA PNGs") {
    extract_to("mod", {.paths = {"0/0"}, .all_palettes = true});
    const bool is_rgba = GENERATE(false, true);
    std::vector<io::IndexedImage> expected;
    for (std::size_t palette = 0; palette < 4; ++palette) {
        auto& image = expected.emplace_back(
            std::get<io::IndexedImage>(format::decode_image(*get_node("0/0"), palette)));
        // Rotating the colours makes every new colour one that the palette already has at another index.
        std::ranges::rotate(image.palette, image.palette.begin() + 1);
        temporary_directory.write_file(
            "mod/" + mod::get_extracted_image_name(get_node("0/0")->get_info(), palette),
            is_rgba ? io::encode_png(io::to_rgba(image)) : io::encode_png(image));
    }
    const source::Source two = patch_disc(patch_disc(source, {"mod"}, "one.cue"), {"mod"}, "two.cue");
    for (std::size_t palette = 0; palette < 4; ++palette) {
        CHECK((std::get<io::IndexedImage>(format::decode_image(*io::find_node(two.root, "0/0"), palette)) ==
               expected[palette]));
    }
}

TEST_CASE_METHOD(PatchFixture,
                 "quantise names the file, keeps unpainted pixels, and changes nothing the second time") {
    extract_to("mod", {.paths = {"0/3"}, .png = true});
    const io::Image original = io::to_rgba(format::decode_image(*get_node("0/3"), 0));
    io::Image painted = original;
    for (int x = 0; x < painted.width; ++x) {
        painted.at(x, 0) = {static_cast<std::uint8_t>(x * 8), 255, 255};
    }
    temporary_directory.write_file("mod/0000/0003.png", io::encode_png(painted));
    const mod::PatchReport report = apply_patch({"mod"}, {.edit = {.quantise = true}});
    REQUIRE(report.warnings.size() == 1);
    CHECK_THAT(report.warnings[0].message, Contains("0003.png were approximated"));
    const io::Image result = io::to_rgba(format::decode_image(*get_patched_node("0/3"), 0));
    CHECK(result != original);
    CHECK(std::ranges::equal(result.pixels | std::views::drop(result.width),
                             original.pixels | std::views::drop(result.width)));
    CHECK(read_node(patch_disc(source::open(temporary_directory / "out.cue"), {"mod"}, "two.cue",
                               {.edit = {.quantise = true}}),
                    "0/3") == get_patched_bytes("0/3"));
}

TEST_CASE("Converted files are ignored by patch until they are edited") {
    SKIP_WITHOUT_SAMPLES();
    const TemporaryDirectory temporary_directory;
    const source::Source source = source::open(get_sample_path("world/game.cue"));
    const std::vector mod_paths{temporary_directory / "mod"};
    io::Progress progress;
    CHECK(jobs::extract_nodes(source, mod_paths[0], {.paths = {"6/5", "6/7", "6/16", "11"}, .convert = true},
                              progress)
              .diagnostics.empty());
    CHECK(jobs::patch_source(source, mod_paths, {}, {.dry_run = true}, progress).changes.empty());
    CHECK(read_text(mod_paths[0] / "0011.glb").starts_with("glTF"));
    CHECK(read_text(mod_paths[0] / "0006/0016.88.wav").starts_with("RIFF"));
    for (const char* name : {"0011.glb", "0006/0016.88.wav", "0006/0007.txt"}) {
        temporary_directory.write_file(fs::path("mod") / name,
                                       flip_byte(read_bytes(mod_paths[0] / name), 20));
        CHECK_THROWS_WITH(jobs::patch_source(source, mod_paths, {}, {.dry_run = true}, progress),
                          Contains(name));
    }
}

TEST_CASE_METHOD(PatchFixture, "A leaf that does not parse fails its conversion, and is still extracted") {
    io::Progress progress;
    const jobs::ExtractReport report = jobs::extract_nodes(source, temporary_directory / "mod",
                                                           {.paths = {"5/7"}, .convert = true}, progress);
    CHECK(read_bytes(temporary_directory / "mod/0005/0007.bin") == get_bytes("5/7"));
    REQUIRE(report.diagnostics.size() == 1);
    CHECK(report.diagnostics[0].path == "0005/0007");
}
