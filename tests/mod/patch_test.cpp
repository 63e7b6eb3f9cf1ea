#include "disc/disc.hpp"
#include "mod/patch_fixture.hpp"
#include "support/process.hpp"
#include "support/random.hpp"
#include "support/samples.hpp"
#include <ac3/archive/container.hpp>
#include <ac3/archive/ulz.hpp>
#include <ac3/format/format.hpp>
#include <ac3/io/png.hpp>
#include <ac3/jobs/diff.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

std::vector<std::string> get_changed_paths(const mod::PatchReport& report) {
    std::vector<std::string> paths;
    paths.reserve(std::size(report.changes));
    for (const mod::NodeChange& change : report.changes) {
        paths.push_back(change.path);
    }
    return paths;
}

} // namespace

TEST_CASE_METHOD(PatchFixture, "Patching with an unedited extraction produces an identical copy") {
    extract_to("all", {.raw = GENERATE(false, true), .all_palettes = GENERATE(false, true)});
    temporary_directory.write_file("all/0005/.DS_Store", "ignored");
    temporary_directory.write_file("all/Thumbs.db", "ignored");
    CHECK(apply_patch({"all"}).changes.empty());
    CHECK(is_copy_identical());
}

TEST_CASE_METHOD(PatchFixture, "A one-byte change to plain data changes one sector") {
    temporary_directory.write_file("mod/0000/0002.bin", flip_byte(get_bytes("0/2"), 3000));
    CHECK(get_changed_paths(apply_patch({"mod"})) == std::vector<std::string>{"0000", "0000/0002"});
    const Bytes before = read_bytes(temporary_directory / "game.bin");
    const Bytes after = read_bytes(temporary_directory / "out.bin");
    REQUIRE(after.size() == before.size());
    const auto first = std::ranges::mismatch(before, after).in1 - before.begin();
    const auto last = before.rend() - std::mismatch(before.rbegin(), before.rend(), after.rbegin()).first - 1;
    CHECK(first / 2352 == last / 2352);
    CHECK(get_patched_bytes("0/2") == flip_byte(get_bytes("0/2"), 3000));
}

TEST_CASE_METHOD(PatchFixture,
                 "A changed ULZ item keeps its version and bits, and its siblings are unchanged") {
    const std::vector<mod::EditedFile> edits{{"0005/0000", "0005/0000.sky", flip_byte(get_bytes("5/0"), 20)}};
    io::Progress progress;
    const mod::PatchReport report =
        jobs::patch_source(source, {}, temporary_directory / "out.cue", {.unsaved_files = edits}, progress);
    CHECK(get_patched_bytes("5/0") == edits[0].bytes);
    CHECK(get_patched_node("5/0")->get_info().compression_layers ==
          get_node("5/0")->get_info().compression_layers);
    CHECK(
        are_bytes_equal(get_patched_node("5/14")->get_stored_bytes(), get_node("5/14")->get_stored_bytes()));
    REQUIRE(report.changes.size() == 2);
    CHECK(report.changes[1].before.stored == get_node("5/0")->get_info().stored_size);
    CHECK(report.changes[1].after.stored == get_patched_node("5/0")->get_info().stored_size);
    CHECK(report.changes[1].after.decoded == 312);
}

TEST_CASE_METHOD(PatchFixture,
                 "Random edits of any size change only their nodes and round-trip through diff") {
    Random random(GENERATE(1, 2, 3, 4, 5, 6));
    auto expected = compute_leaf_hashes(source);
    for (const char* path :
         {"0000/0001", "0000/0002", "0005/0002", "0005/0016", "0006/0014/0000", "0007", "0008", "0009"}) {
        if (random.generate_below(3) != 0) {
            const Bytes content = random.generate_bytes(4 + 4 * random.generate_below(3000));
            temporary_directory.write_file(fmt::format("mod/{}.bin", path), content);
            expected[path] = compute_sha256(content);
        }
    }
    apply_patch({"mod"});
    const source::Source patched = source::open(temporary_directory / "out.cue");
    CHECK(compute_leaf_hashes(patched) == expected);
    io::Progress progress;
    for (const char* name : {"ACE.BPH", "ACE.BPB", "ACE.SPB"}) {
        CHECK(
            disc::find_bad_sectors(*patched.disc, *patched.disc->volume.find_entry(name), progress).empty());
    }
    const std::string image = compute_sha256(read_bytes(temporary_directory / "out.bin"));
    static_cast<void>(
        jobs::diff_sources(source, patched, {.overlay_directory = temporary_directory / "shared"}, progress));
    apply_patch({"shared"});
    CHECK(compute_sha256(read_bytes(temporary_directory / "out.bin")) == image);
}

TEST_CASE_METHOD(PatchFixture, "Sectors freed by a record are reused before the disc grows") {
    Bytes grown = get_bytes("7");
    grown.resize(3000);
    temporary_directory.write_file("mod/0007.bin", grown);
    CHECK(apply_patch({"mod"}).added_sector_count == 1);
    temporary_directory.write_file("mod/0009.bin", "four");
    CHECK(apply_patch({"mod"}).added_sector_count == 0);
    CHECK(get_patched_bytes("7") == grown);
    CHECK(as_text(get_patched_bytes("9")) == "four");
}

TEST_CASE_METHOD(PatchFixture, "Later overlay directories take precedence per node") {
    temporary_directory.write_file("a/0009.bin", "from a..");
    temporary_directory.write_file("a/0005.bin", flip_byte(get_bytes("5"), get_bytes("5").size() - 1));
    temporary_directory.write_file("a/0007.bin", "from a..");
    temporary_directory.write_file("b/9.BIN", "from b..");
    temporary_directory.write_file("b/5/0.sky", flip_byte(get_bytes("5/0"), 1));
    temporary_directory.write_file("b/0007.bin", get_bytes("7"));
    const mod::PatchReport report = apply_patch({"a", "b"});
    CHECK(as_text(get_patched_bytes("9")) == "from b..");
    CHECK(get_patched_bytes("5/0") == flip_byte(get_bytes("5/0"), 1));
    CHECK(get_patched_bytes("5/16") == flip_byte(get_bytes("5/16"), 2999));
    // Without a manifest, a file that equals the source may be an edit that was applied before.
    CHECK(get_patched_bytes("7") == get_bytes("7"));
    CHECK(std::ranges::count_if(report.warnings, [](const io::Diagnostic& warning) {
              return warning.message.contains("a/000") && warning.message.contains("/b/");
          }) == 2);
}

TEST_CASE_METHOD(PatchFixture,
                 "A supplied ULZ file is rewritten in the retail form, also inside a container") {
    // Version 0 with one literal; its stop bit is at bit 0, as in fan translations, and no zero word follows.
    const Bytes fan_translation_ulz{'U', 'l', 'z', 0x1A, 1, 0, 0, 0,    20,  0, 0, 10,
                                    24,  0,   0,   0,    1, 0, 0, 0x80, 'x', 0, 0, 0};
    REQUIRE(archive::compute_ulz_statistics(fan_translation_ulz).game_overruns);
    temporary_directory.write_file("mod/0005/0008.ulz", fan_translation_ulz);
    temporary_directory.write_file("mod/0009.bin",
                                   archive::write_container(std::vector{fan_translation_ulz, Bytes(4)}));
    apply_patch({"mod"});
    for (const char* path : {"5/8", "9/0"}) {
        CHECK(as_text(get_patched_bytes(path)) == "x");
        CHECK(!archive::compute_ulz_statistics(get_patched_node(path)->get_stored_bytes()).game_overruns);
    }
}

TEST_CASE_METHOD(PatchFixture, "A slot keeps its compression state regardless of the supplied file") {
    const Bytes content = Random(2).generate_compressible_bytes(800);
    temporary_directory.write_file("mod/0005/0016.ulz", archive::compress_ulz(content));
    temporary_directory.write_file("mod/0000/0003.bin", content);
    apply_patch({"mod"});
    CHECK(are_bytes_equal(get_patched_node("5/16")->get_stored_bytes(), content));
    CHECK(get_patched_node("0/3")->get_info().compression_layers.size() == 1);
}

TEST_CASE_METHOD(PatchFixture, "patch detects whether a TIM or its PNG was edited") {
    extract_to("all", {.all_palettes = true});
    const Bytes tim = flip_byte(get_bytes("5/14/1"), 200);
    temporary_directory.write_file("all/0005/0014/0001.tim", tim);
    temporary_directory.write_file("all/0000/0000.png", make_edited_png(*get_node("0/0")));
    CHECK(get_changed_paths(apply_patch({"all"})) ==
          std::vector<std::string>{"0000", "0000/0000", "0005", "0005/0014", "0005/0014/0001"});
    CHECK(get_patched_bytes("5/14/1") == tim);
    CHECK(io::encode_png(format::decode_image(*get_patched_node("0/0"), 0)) ==
          make_edited_png(*get_node("0/0")));

    temporary_directory.write_file("all/0005/0014/0001.png", make_edited_png(*get_node("5/14/1")));
    CHECK_THROWS_WITH(apply_patch({"all"}),
                      Catch::Contains("0001.png are conflicting edits of 0005/0014/0001"));
}

TEST_CASE_METHOD(PatchFixture,
                 "A four-palette texture saved by ImageMagick keeps every other pixel in all palettes") {
    extract_to("all", {.all_palettes = true});
    const io::Rgba fill_colour =
        std::get<io::IndexedImage>(format::decode_image(*get_node("0/0"), 0)).palette[5];
    const fs::path png = temporary_directory / "all/0000/0000.png";
    run_program_checked({"convert", png, "+antialias", "-fill",
                         fmt::format("rgb({},{},{})", fill_colour.r, fill_colour.g, fill_colour.b), "-draw",
                         "rectangle 2,2 9,5", GENERATE(as<std::string>(), "", "PNG32:") + png.string()});
    apply_patch({"all"});
    for (std::size_t palette = 0; palette < 4; ++palette) {
        auto expected = std::get<io::IndexedImage>(format::decode_image(*get_node("0/0"), palette));
        for (int i = 0; i < 32; ++i) {
            expected.indices.at(2 + i % 8, 2 + i / 8) = 5;
        }
        CHECK(
            (io::to_rgba(format::decode_image(*get_patched_node("0/0"), palette)) == io::to_rgba(expected)));
    }
}

TEST_CASE_METHOD(PatchFixture, "The ac3es-tools directory layout round-trips and accepts edits") {
    extract_to("peer", {.paths = {"5", "6"}, .raw = true});
    // ac3es-tools writes a container with empty slots as one file, and splits plain data that starts with
    // ascending offsets.
    temporary_directory.write_file("peer/0000.bin", get_bytes("0"));
    temporary_directory.write_file("peer/0008.bin", "");
    const Bytes data = get_bytes("7");
    temporary_directory.write_file("peer/0007/0000.bin", ByteSpan(data).subspan(21, 29));
    temporary_directory.write_file("peer/0007/0001.bin", ByteSpan(data).subspan(50));
    apply_patch({"peer"});
    CHECK(is_copy_identical());

    temporary_directory.write_file("peer/0007/0001.bin", flip_byte(to_bytes(ByteSpan(data).subspan(50)), 3));
    temporary_directory.write_file("peer/0005/0014/0000.tim", flip_byte(get_bytes("5/14/0"), 100));
    apply_patch({"peer"});
    CHECK(get_patched_bytes("7") == flip_byte(data, 53));
    CHECK(get_patched_bytes("5/14/0") == flip_byte(get_bytes("5/14/0"), 100));
    temporary_directory.write_file("peer/0007/0001.bin", "shorter");
    CHECK_THROWS_WITH(apply_patch({"peer"}), Catch::Contains("must keep their sizes"));
}

TEST_CASE_METHOD(PatchFixture, "disc/NAME replaces a file of the disc") {
    const Bytes program = Random(3).generate_bytes(9000);
    temporary_directory.write_file("mod/disc/main.exe", program);
    temporary_directory.write_file("mod/disc/ACE.SPB",
                                   io::find_node(disc::make_file_tree(source.disc), "ACE.SPB")->get_bytes());
    CHECK(get_changed_paths(apply_patch({"mod"})) == std::vector<std::string>{"disc/MAIN.EXE"});
    const source::Source patched = source::open(temporary_directory / "out.cue");
    CHECK(
        are_bytes_equal(io::find_node(disc::make_file_tree(patched.disc), "MAIN.EXE")->get_bytes(), program));
    CHECK(compute_leaf_hashes(patched) == compute_leaf_hashes(source));
}

TEST_CASE_METHOD(PatchFixture, "Unmatched files and game limit violations are rejected with the cause") {
    const auto check_rejected = [&](const char* name, ByteSpan content, const char* expected_message) {
        INFO(name);
        fs::remove_all(temporary_directory / "mod");
        temporary_directory.write_file(fs::path("mod") / name, content);
        CHECK_THROWS_WITH(apply_patch({"mod"}), Catch::Contains(expected_message));
    };
    const Bytes random_bytes = Random(4).generate_bytes(1004);
    check_rejected("0002.tmi", random_bytes, "0002.tmi matches no node");
    check_rejected("0005/0000 copy.sky", random_bytes, "is not a slot number");
    check_rejected("0010.bin", random_bytes, "the source has slots 0 to 9");
    check_rejected("0005/0014/0002.tim", get_bytes("5/14/0"), "0005/0014 has slots 0 to 1");
    check_rejected("0009/0000.bin", random_bytes, "0009 is not a readable container");
    check_rejected("0005/0014.tim", get_bytes("5/14/0"), "0005/0014 is of kind container");
    check_rejected("0005/0001.sky", get_bytes("5/0"), "0005/0001 is of kind data");
    check_rejected("0005/0001.png", make_edited_png(*get_node("0/0")), "a PNG can only replace an image");
    check_rejected("0000/0000.tim", make_edited_png(*get_node("0/0")), "the file is a PNG");
    check_rejected("0000/0000.tim", ByteSpan(get_bytes("0/0")).first(200), "0000.tim: ");
    check_rejected("0005/0001.ulz", random_bytes, "not ULZ data");
    check_rejected("0005/0001.ulz", ByteSpan(archive::compress_ulz(random_bytes)).first(500), "0001.ulz: ");
    check_rejected("0005/0000.sky", random_bytes, "reads as 312 bytes");
    check_rejected("0005/0003.bin", {}, "cannot be emptied");
    check_rejected("0002.bin", random_bytes, "record 0002 is a code overlay");
    check_rejected("0009.bin", Bytes(2 << 20), "the maximum record size is 2097148");
    check_rejected("disc/NEW.BIN", random_bytes, "the disc has no such file");
    check_rejected("disc/ACE.SPB", random_bytes, "only Form 1 files");

    check_rejected("0005/0001.ulz", random_bytes, "not ULZ data");
    temporary_directory.write_file("mod/0005/0001.ulz", archive::compress_ulz(flip_byte(random_bytes, 0)));
    temporary_directory.write_file("mod/0005/0001.bin", random_bytes);
    CHECK_THROWS_WITH(apply_patch({"mod"}), Catch::Contains("conflicting edits of 0005/0001"));
    CHECK(!fs::exists(temporary_directory / "out.bin"));
}

TEST_CASE_METHOD(
    PatchFixture,
    "patch rejects a format 1 extraction of a different archive and an extraction subdirectory") {
    extract_format_1("all");
    CHECK_THROWS_WITH(apply_patch({"all/0005"}),
                      Catch::Contains("is the subdirectory 0005 of an extraction"));
    temporary_directory.write_file("mod/0009.bin", "four");
    apply_patch({"mod"});
    io::Progress progress;
    CHECK_THROWS_WITH(jobs::patch_source(source::open(temporary_directory / "out.cue"),
                                         std::vector{temporary_directory / "all"}, {}, {.dry_run = true},
                                         progress),
                      Catch::Contains("extracted from a different archive"));
}

TEST_CASE_METHOD(PatchFixture,
                 "A mission that exceeds the source's maximum memory usage produces a warning") {
    temporary_directory.write_file("mod/0005/0010.bin", Bytes(5000));
    CHECK(apply_patch({"mod"}, {.dry_run = true}).warnings.empty());
    temporary_directory.write_file("mod/0005/0010.bin", Bytes(50'000));
    const mod::PatchReport report = apply_patch({"mod"}, {.dry_run = true});
    REQUIRE(report.warnings.size() == 1);
    CHECK_THAT(report.warnings[0].to_string(), Catch::StartsWith("0005: this mission needs"));
    CHECK(!fs::exists(temporary_directory / "out.bin"));
}

TEST_CASE_METHOD(PatchFixture, "patch preserves the source kind for an archive pair and a standalone file") {
    io::Progress progress;
    const auto patch_into = [&](const fs::path& source_path, const fs::path& directory,
                                const fs::path& output_path) {
        jobs::patch_source(source::open(source_path), std::vector{temporary_directory / directory},
                           temporary_directory / output_path, {}, progress);
        return source::open(temporary_directory / output_path);
    };
    // Record 8 aliases the sectors of record 9, which must be unaffected by an edit of record 8.
    archive::Index index = source.archive->index;
    index.records[8] = index.records[9];
    temporary_directory.write_file("pair/ace.bph", archive::write_index(index));
    temporary_directory.write_file("pair/ace.bpb",
                                   source.archive->body->read(0, source.archive->body->size()));
    temporary_directory.write_file("mod/0008.bin", "four");
    temporary_directory.write_file("mod/0007.bin", Bytes(5000, 7));
    const source::Source pair =
        patch_into(temporary_directory / "pair", "mod", GENERATE("new.bpb", "directory"));
    CHECK(as_text(io::find_node(pair.root, "8")->get_bytes()) == "four");
    CHECK(are_bytes_equal(io::find_node(pair.root, "9")->get_bytes(), get_bytes("9")));

    temporary_directory.write_file("picture/cloud.png", make_edited_png(*get_node("0/3")));
    const source::Source standalone =
        patch_into(temporary_directory.write_file("cloud.ulz", get_node("0/3")->get_stored_bytes()),
                   "picture", "new.ulz");
    CHECK(standalone.root->get_info().compression_layers == get_node("0/3")->get_info().compression_layers);
    CHECK(io::encode_png(format::decode_image(*standalone.root, 0)) == make_edited_png(*get_node("0/3")));
}

TEST_CASE("A disc from another writer round-trips through extract and patch") {
    SKIP_WITHOUT_SAMPLES();
    const TemporaryDirectory temporary_directory;
    const source::Source source = source::open(get_sample_path("standin/game.cue"));
    io::Progress progress;
    REQUIRE(jobs::extract_nodes(source, temporary_directory / "all",
                                {.raw = GENERATE(false, true), .all_palettes = true}, progress)
                .file_count > 50);
    jobs::patch_source(source, std::vector{temporary_directory / "all"}, temporary_directory / "out.cue", {},
                       progress);
    CHECK(are_bytes_equal(read_bytes(temporary_directory / "out.bin"),
                          read_bytes(get_sample_path("standin/game.bin"))));
}
