#include "disc/fixtures.hpp"
#include "disc/patched_copy.hpp"
#include "support/process.hpp"
#include "support/random.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

using Files = std::map<std::string, Bytes>;

disc::DiscPtr patch_disc(const fs::path& source, const Files& files, const fs::path& out) {
    std::vector<disc::Replacement> replacements;
    for (const auto& [path, bytes] : files) {
        replacements.push_back({path, io::open_memory(SharedBytes(bytes))});
    }
    io::Progress progress;
    disc::write_patched_copy(*disc::open_disc(source), replacements, out, {.force = true}, progress);
    return disc::open_disc(out);
}

std::vector<std::size_t> find_differing_sectors(ByteSpan a, ByteSpan b) {
    std::vector<std::size_t> sectors;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()) / 2352; ++i) {
        if (!are_bytes_equal(a.subspan(i * 2352, 2352), b.subspan(i * 2352, 2352))) {
            sectors.push_back(i);
        }
    }
    return sectors;
}

disc::NewDisc replace_files(disc::NewDisc new_disc, const Files& files) {
    for (disc::NewFile& file : new_disc.files) {
        if (files.contains(file.path)) {
            file.content = io::open_memory(SharedBytes(files.at(file.path)));
        }
    }
    return new_disc;
}

} // namespace

TEST_CASE("A one-byte change rewrites one sector and preserves an invalid EDC in another sector") {
    const TemporaryDirectory temporary_directory;
    Bytes image = disc::make_image(make_small_disc());
    const std::size_t first = open_image(image)->volume.find_entry("A.BIN")->sector;
    image[first * 2352 + 2072] ^= 1;
    Bytes file = get_file_content(make_small_disc(), "A.BIN");
    patch_disc(temporary_directory.write_file("a.bin", image), {{"A.BIN", file}},
               temporary_directory / "same.bin");
    CHECK(compute_sha256(read_bytes(temporary_directory / "same.bin")) == compute_sha256(image));

    file[3000] ^= 0xFF;
    const disc::DiscPtr disc =
        patch_disc(temporary_directory / "a.bin", {{"a.bin", file}}, temporary_directory / "out.cue");
    CHECK(find_differing_sectors(image, read_bytes(temporary_directory / "out.bin")) ==
          std::vector{first + 1});
    io::Progress progress;
    CHECK(disc::find_bad_sectors(*disc, *disc->volume.find_entry("A.BIN"), progress).size() == 1);
    CHECK(read_disc_file(disc::open_disc(temporary_directory / "out.cue", {.ignore_edc = true}), "A.BIN") ==
          file);
}

TEST_CASE("A disc whose files grow equals one that was mastered with them, in every layout") {
    const TemporaryDirectory temporary_directory;
    Random random(10);
    for (const disc::SectorLayout layout :
         {disc::SectorLayout{2048, 1}, {2336, 2}, {2352, 1}, {2352, 2}, {2448, 2}}) {
        temporary_directory.write_file("a.bin", disc::make_image(make_small_disc(layout)));
        for (int iteration = 0; iteration < 8; ++iteration) {
            Files files;
            for (const char* path : {"A.BIN", "DATA/B.BIN", "C.BIN"}) {
                if (random.generate_below(3) != 0) {
                    files[path] =
                        random.generate_bytes(5000 + random.generate_below(iteration == 0 ? 700'000 : 6000));
                }
            }
            INFO(layout.get_name() << " round " << iteration);
            patch_disc(temporary_directory / "a.bin", files, temporary_directory / "out.bin");
            CHECK(are_bytes_equal(read_bytes(temporary_directory / "out.bin"),
                                  disc::make_image(replace_files(make_small_disc(layout), files))));
        }
    }
}

TEST_CASE("Shrinking a file relocates no sectors and sets the end-of-file submode on its last sector") {
    const TemporaryDirectory temporary_directory;
    const Bytes image = disc::make_image(make_small_disc());
    const disc::DiscPtr disc = patch_disc(temporary_directory.write_file("a.bin", image),
                                          {{"A.BIN", {1, 2, 3}}}, temporary_directory / "out.bin");
    const std::size_t first = disc->volume.find_entry("A.BIN")->sector;
    const Bytes out = read_bytes(temporary_directory / "out.bin");
    CHECK(read_disc_file(disc, "A.BIN") == Bytes{1, 2, 3});
    CHECK(out.size() == image.size());
    CHECK(find_differing_sectors(image, out) ==
          std::vector<std::size_t>{disc->volume.entries[0].sector, first});
    CHECK(out[first * 2352 + 18] == 0x89);
}

TEST_CASE("A file grows in place into zero sectors, but does not overwrite unreferenced data") {
    const TemporaryDirectory temporary_directory;
    const bool is_zero_filled = GENERATE(true, false);
    Bytes long_file(5 * 2048);
    long_file.back() = is_zero_filled ? 0 : 1;
    Bytes image = disc::make_image(replace_files(make_small_disc(), {{"A.BIN", long_file}}));
    store_le(get_user_data_pointer(image, open_image(image)->volume.find_entry("A.BIN")->record_position) +
                 10,
             2048U);
    disc::SectorLayout().update_edc_ecc(MutableByteSpan(image).subspan(22 * 2352, 2352));
    const Bytes grown = Random(11).generate_bytes(5 * 2048);
    const disc::DiscPtr disc = patch_disc(temporary_directory.write_file("a.bin", image), {{"A.BIN", grown}},
                                          temporary_directory / "out.bin");
    CHECK(read_disc_file(disc, "A.BIN") == grown);
    CHECK(disc->track.size == image.size() + (is_zero_filled ? 0 : 4 * 2352));
}

TEST_CASE("bchunk and isoinfo read a grown disc, whose Form 2 file and audio track are intact") {
    const TemporaryDirectory temporary_directory;
    Bytes image = disc::make_image(make_small_disc());
    const std::size_t sectors = image.size() / 2352;
    const Bytes audio = Random(12).generate_bytes(200 * 2352);
    append_bytes(image, audio);
    temporary_directory.write_file("a.bin", image);
    const auto make_sheet = [](std::string_view name, std::size_t start) {
        return fmt::format("REM kept\nFILE \"{}\" BINARY\n  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n"
                           "  TRACK 02 AUDIO\n    PREGAP 00:02:00\n    INDEX 01 00:{:02}:{:02}\n",
                           name, start / 75, start % 75);
    };
    temporary_directory.write_file("a.cue", make_sheet("a.bin", sectors));
    const Bytes grown = Random(13).generate_bytes(103 * 2048);
    // Opening the BIN also loads its sibling cue sheet.
    const disc::DiscPtr disc = patch_disc(temporary_directory / GENERATE("a.cue", "a.bin"),
                                          {{"A.BIN", grown}}, temporary_directory / "out.cue");
    CHECK(read_text(temporary_directory / "out.cue") == make_sheet("out.bin", sectors + 100));
    CHECK(read_disc_file(disc, "MOVIE.STR") ==
          read_disc_file(disc::open_disc(temporary_directory / "a.cue"), "MOVIE.STR"));

    run_program_checked({"bchunk", temporary_directory / "out.bin", temporary_directory / "out.cue",
                         temporary_directory / "t"});
    CHECK(are_bytes_equal(read_bytes(temporary_directory / "t02.cdr"), audio));
    const auto extract_with_isoinfo = [&](const char* path) {
        return run_program_checked({"isoinfo", "-i", temporary_directory / "t01.iso", "-x", path});
    };
    CHECK(are_bytes_equal(as_bytes(extract_with_isoinfo("/A.BIN;1")), grown));
    CHECK(are_bytes_equal(as_bytes(extract_with_isoinfo("/C.BIN;1")),
                          get_file_content(make_small_disc(), "C.BIN")));
    CHECK_THAT(run_program_checked({"isoinfo", "-i", temporary_directory / "t01.iso", "-d"}),
               Catch::Contains(fmt::format("Volume size is: {}", sectors + 100)));
}

TEST_CASE("A directory after the grown file is relocated, and the path tables are updated") {
    const TemporaryDirectory temporary_directory;
    // Retail discs store each directory next to its files. Swap the sectors of DATA and C.BIN to simulate
    // that.
    const disc::SectorLayout layout{2048, 1};
    Bytes image = disc::make_image(make_small_disc(layout));
    const disc::DiscPtr before = open_image(image);
    const disc::Entry& directory = *before->volume.find_entry("DATA");
    const disc::Entry& file = *before->volume.find_entry("C.BIN");
    std::swap_ranges(&image[directory.sector * 2048], &image[(directory.sector + 1) * 2048],
                     &image[file.sector * 2048]);
    image[directory.record_position + 2] = image[file.sector * 2048 + 2] = file.sector;
    image[file.record_position + 2] = directory.sector;
    image[18 * 2048 + 12] = image[19 * 2048 + 12] = image[20 * 2048 + 15] = image[21 * 2048 + 15] =
        file.sector;

    const disc::DiscPtr disc = patch_disc(temporary_directory.write_file("a.iso", image),
                                          {{"A.BIN", Bytes(5 * 2048)}}, temporary_directory / "out.iso");
    CHECK(read_disc_file(disc, "DATA/B.BIN") == get_file_content(make_small_disc(layout), "DATA/B.BIN"));
    const Bytes out = read_bytes(temporary_directory / "out.iso");
    const std::size_t relocated_sector = file.sector + 2;
    for (const std::size_t offset : {18 * 2048UL + 12, 19 * 2048UL + 12, 20 * 2048UL + 15, 21 * 2048UL + 15,
                                     relocated_sector * 2048 + 2}) {
        CHECK(out[offset] == relocated_sector);
    }
}

TEST_CASE("The Joliet tree is updated when a file grows") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("in/a.bin", "first");
    temporary_directory.write_file("in/sub/long name.bin", "second");
    run_program_checked(
        {"genisoimage", "-quiet", "-J", "-o", temporary_directory / "a.iso", temporary_directory / "in"});
    const Bytes grown = Random(14).generate_bytes(9000);
    patch_disc(temporary_directory / "a.iso", {{"A.BIN", grown}}, temporary_directory / "out.iso");
    CHECK(are_bytes_equal(as_bytes(run_program_checked(
                              {"isoinfo", "-J", "-i", temporary_directory / "out.iso", "-x", "/a.bin"})),
                          grown));
    CHECK(run_program_checked({"isoinfo", "-J", "-i", temporary_directory / "out.iso", "-x",
                               "/sub/long name.bin"}) == "second");
}

TEST_CASE(
    "Each file of a cue sheet is copied under the number of its track, and a missing file is an error") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("1.bin", disc::make_image(make_small_disc()));
    temporary_directory.write_file("2.bin", Random(15).generate_bytes(200 * 2352));
    const auto make_sheet = [](const char* first, const char* second) {
        return disc::make_single_track_cue_sheet(first, "MODE2/2352") +
               fmt::format("  TRACK 02 AUDIO\r\n    INDEX 01 00:03:00\r\nFILE \"{}\" BINARY\r\n"
                           "  TRACK 03 AUDIO\r\n    INDEX 00 00:00:00\r\n    INDEX 01 00:02:00\r\n",
                           second);
    };
    patch_disc(temporary_directory.write_file("a.cue", make_sheet("1.bin", "2.bin")), {{"C.BIN", Bytes(90)}},
               temporary_directory / "out.cue");
    CHECK(read_text(temporary_directory / "out.cue") == make_sheet("out.bin", "out (Track 3).bin"));
    CHECK(are_bytes_equal(read_bytes(temporary_directory / "out (Track 3).bin"),
                          read_bytes(temporary_directory / "2.bin")));
    fs::remove(temporary_directory / "2.bin");
    CHECK_THROWS_WITH(patch_disc(temporary_directory / "a.cue", {}, temporary_directory / "no.cue"),
                      Catch::Contains("'2.bin', which is missing"));
}

TEST_CASE("Invalid patch requests are rejected without writing output") {
    const TemporaryDirectory temporary_directory;
    io::Progress progress;
    disc::write_cue_and_bin(make_small_disc(), temporary_directory / "a.cue", {}, progress);
    fs::rename(temporary_directory / "a.cue", temporary_directory / "b.cue");
    const Files before = read_directory(temporary_directory.get_path());
    const auto try_patch = [&](const Files& files, const char* out) {
        patch_disc(temporary_directory / "b.cue", files, temporary_directory / out);
    };
    CHECK_THROWS_WITH(try_patch({{"MOVIE.STR", {1}}}, "out.cue"), Catch::Contains("only Form 1 files"));
    CHECK_THROWS_WITH(try_patch({{"NEW.BIN", {1}}}, "out.cue"), Catch::Contains("no such file"));
    CHECK_THROWS_WITH(try_patch({}, "a.cue"), Catch::Contains("a.bin is a source file"));
    CHECK_THROWS_AS(try_patch({}, "out.iso"), UsageError);
    CHECK((read_directory(temporary_directory.get_path()) == before));
}
