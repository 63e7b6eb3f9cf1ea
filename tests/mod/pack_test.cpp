#include "mod/patch_fixture.hpp"
#include "support/samples.hpp"
#include <ac3/jobs/pack.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

Bytes pack_and_read(const fs::path& directory, const fs::path& output_path,
                    const source::Source* reference = nullptr) {
    io::Progress progress;
    jobs::pack_directory(directory, output_path, {.like = reference, .force = true}, progress);
    return read_bytes(output_path);
}

} // namespace

TEST_CASE("pack maps missing numbers to empty slots and directories to containers") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("in/0000.bin", "abcde");
    temporary_directory.write_file("in/0002/0000.bin", "f");
    CHECK(pack_and_read(temporary_directory / "in", temporary_directory / "out.bin") ==
          Bytes{3,   0,   0,   0,                              // count
                16,  0,   0,   0,   24,  0, 0, 0, 24, 0, 0, 0, // offsets
                'a', 'b', 'c', 'd', 'e', 0, 0, 0,              // slot 0
                1,   0,   0,   0,   8,   0, 0, 0, 'f'});
}

TEST_CASE_METHOD(PatchFixture, "Packing an extraction reproduces the source archive") {
    extract_to("all", {.raw = GENERATE(false, true), .png = true});
    CHECK(
        are_bytes_equal(pack_and_read(temporary_directory / "all", temporary_directory / "NEW.BPB", &source),
                        source.archive->body->read_prefix(1 << 20)));
    CHECK(are_bytes_equal(read_bytes(temporary_directory / "NEW.BPH"), source.archive->index_bytes));
    CHECK_THROWS_WITH(pack_and_read(temporary_directory / "all", temporary_directory / "NEW.BPB"),
                      Catch::Contains("needs option 'like'"));
}

TEST_CASE_METHOD(PatchFixture, "Packing a mission requires ULZ files or compression settings from --like") {
    extract_to("raw", {.raw = true});
    CHECK(pack_and_read(temporary_directory / "raw/0005", temporary_directory / "out.bin") == get_bytes("5"));

    extract_to("all");
    Bytes sky = get_bytes("5/0");
    // The slotCount of the fixture is random.
    store_le(&sky[0x74], 0);
    temporary_directory.write_file("all/0005/0000.sky", sky);
    CHECK_THROWS_WITH(pack_and_read(temporary_directory / "all/0005", temporary_directory / "out.bin"),
                      Catch::Contains("give the original with option 'like'"));
    pack_and_read(temporary_directory / "all/0005", temporary_directory / "out.bin", &source);
    const io::NodePtr slot = source::open(temporary_directory / "out.bin").root->open_child(0);
    CHECK(are_bytes_equal(slot->get_bytes(), sky));
    CHECK(slot->get_info().compression_layers == get_node("5/0")->get_info().compression_layers);

    fs::remove(temporary_directory / "all/0005/0003.bin");
    CHECK_THROWS_WITH(
        pack_and_read(temporary_directory / "all/0005", temporary_directory / "out.bin", &source),
        Catch::Contains("slot 3 is missing"));
}

TEST_CASE_METHOD(PatchFixture, "pack adds and removes records up to the game's record limit") {
    extract_to("all");
    fs::remove(temporary_directory / "all/0009.bin");
    temporary_directory.write_file("all/0011.bin", "more");
    pack_and_read(temporary_directory / "all", temporary_directory / "NEW.BPB", &source);
    const io::NodePtr root = source::open(temporary_directory / "NEW.BPB").root;
    CHECK(root->open_child(9)->get_kind() == io::Kind::empty);
    CHECK(as_text(root->open_child(11)->get_bytes()) == "more");
    temporary_directory.write_file("all/1021.bin", "more");
    CHECK_THROWS_WITH(pack_and_read(temporary_directory / "all", temporary_directory / "NEW.BPB", &source),
                      Catch::Contains("reads only 1021"));
}

TEST_CASE_METHOD(PatchFixture,
                 "pack needs the manifest or --like to tell whether a TIM or its PNG is the edit") {
    extract_to("all", {.png = true});
    CHECK(pack_and_read(temporary_directory / "all/0005/0014", temporary_directory / "out.bin") ==
          get_bytes("5/14"));
    temporary_directory.write_file("all/0005/0014/0000.tim", flip_byte(get_bytes("5/14/0"), 100));
    pack_and_read(temporary_directory / "all/0005/0014", temporary_directory / "out.bin");
    CHECK(read_node(source::open(temporary_directory / "out.bin"), "0") ==
          flip_byte(get_bytes("5/14/0"), 100));
    fs::remove(temporary_directory / "all/ac3-extraction.json");
    CHECK_THROWS_WITH(pack_and_read(temporary_directory / "all/0005/0014", temporary_directory / "out.bin"),
                      Catch::Contains("either may be the edit"));
}

TEST_CASE("The ac3es-tools samples round-trip through raw extraction and pack") {
    SKIP_WITHOUT_SAMPLES();
    const TemporaryDirectory temporary_directory;
    io::Progress progress;
    const source::Source pair = source::open(get_sample_path("bpb/T_ACE.BPH"));
    REQUIRE(jobs::extract_nodes(pair, temporary_directory / "pair", {.raw = true}, progress).file_count == 4);
    CHECK(are_bytes_equal(pack_and_read(temporary_directory / "pair", temporary_directory / "NEW.BPB", &pair),
                          read_bytes(get_sample_path("bpb/T_ACE.BPB"))));
    CHECK(read_bytes(temporary_directory / "NEW.BPH") == read_bytes(get_sample_path("bpb/T_ACE.BPH")));

    const source::Source standalone = source::open(get_sample_path("bpb/assets_test.bin"));
    REQUIRE(
        jobs::extract_nodes(standalone, temporary_directory / "lone", {.raw = true}, progress).file_count ==
        4);
    CHECK(are_bytes_equal(
        pack_and_read(temporary_directory / "lone", temporary_directory / "new.bin", &standalone),
        read_bytes(get_sample_path("bpb/assets_test.bin"))));
}
