#include "core/text.hpp"
#include "disc/fixtures.hpp"
#include "support/process.hpp"
#include "support/random.hpp"
#include <ac3/core/parallel.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using namespace std::string_literals;

namespace {

constexpr std::array<disc::SectorLayout, 6> layouts{
    {{2048, 1}, {2336, 2}, {2352, 1}, {2352, 2}, {2448, 1}, {2448, 2}}};

struct EditableImage {
    Bytes bytes = disc::make_image(make_small_disc());
    disc::DiscPtr original = open_image(bytes);

    std::uint8_t* get_record(std::string_view path) {
        return get_user_data_pointer(bytes, original->volume.find_entry(path)->record_position);
    }
    [[nodiscard]] std::size_t get_file_offset(std::string_view path) const {
        return original->volume.find_entry(path)->sector * disc::raw_sector_size;
    }
    /// The edits leave the EDC unchanged.
    [[nodiscard]] disc::DiscPtr open_edited_image() const { return open_image(bytes, {.ignore_edc = true}); }
    [[nodiscard]] TreeContent read_content() const { return read_tree(open_edited_image()); }
};

} // namespace

TEST_CASE("Random files round-trip in every sector layout, with full and partial reads") {
    Random random(4);
    for (const disc::SectorLayout& layout : layouts) {
        INFO(layout.get_name());
        disc::NewDisc new_disc{.volume_name = "ROUND", .layout = layout};
        TreeContent expected;
        for (int i = 0; i < 150; ++i) {
            const std::string path =
                fmt::format("{}F{}.BIN", std::array{"", "A/", "A/B/", "C/D/"}[random.generate_below(4)], i);
            expected.files[path] = random.generate_bytes(
                i == 0 ? 200'000 : random.generate_below(3) * 2048 + random.generate_below(2) * i);
            new_disc.add_file(path, expected.files[path]);
        }
        const disc::DiscPtr disc = open_image(disc::make_image(new_disc));
        CHECK(disc->track.layout == layout);
        CHECK((read_tree(disc) == expected));

        const Bytes& large = expected.files[new_disc.files[0].path];
        const io::RandomAccessPtr file =
            disc::open_entry(*disc, *disc->volume.find_entry(new_disc.files[0].path));
        std::atomic<int> mismatch_count = 0;
        parallel_for(100, [&](std::size_t i) {
            mismatch_count +=
                are_bytes_equal(file->read(i * 997, i * 1009), ByteSpan(large).subspan(i * 997, i * 1009))
                    ? 0
                    : 1;
        });
        CHECK(mismatch_count == 0);
    }
}

TEST_CASE("A multi-sector root directory from genisoimage is read completely") {
    const TemporaryDirectory temporary_directory;
    for (int i = 0; i < 60; ++i) {
        temporary_directory.write_file(fmt::format("in/FILE{:04}.BIN", i), Random(i).generate_bytes(100 * i));
    }
    run_program_checked(
        {"genisoimage", "-quiet", "-XA", "-o", temporary_directory / "a.bin", temporary_directory / "in"});
    const disc::DiscPtr disc = disc::open_disc(temporary_directory / "a.bin");
    CHECK(disc->volume.entries.front().get_sector_count() > 1);
    CHECK((read_tree(disc).files == read_directory(temporary_directory / "in")));
}

TEST_CASE("bchunk and isoinfo read a generated disc image") {
    const TemporaryDirectory temporary_directory;
    io::Progress progress;
    disc::write_cue_and_bin(make_small_disc(), temporary_directory / "a.cue", {}, progress);
    run_program_checked(
        {"bchunk", temporary_directory / "a.bin", temporary_directory / "a.cue", temporary_directory / "t"});
    const std::string data =
        run_program_checked({"isoinfo", "-i", temporary_directory / "t01.iso", "-x", "/DATA/B.BIN;1"});
    CHECK(are_bytes_equal(as_bytes(data), get_file_content(make_small_disc(), "DATA/B.BIN")));
    CHECK_THAT(run_program_checked({"isoinfo", "-i", temporary_directory / "t01.iso", "-d"}),
               Catch::Contains("System id: PLAYSTATION") && Catch::Contains("Volume id: SMALL"));
    CHECK_THAT(run_program_checked({"isoinfo", "-i", temporary_directory / "t01.iso", "-p"}),
               Catch::Contains("DATA"));
}

TEST_CASE("The boot file identifies the release") {
    const auto make_disc_with_config = [](std::string_view configuration) {
        disc::NewDisc new_disc;
        new_disc.add_file("SYSTEM.CNF", to_bytes(as_bytes(configuration)));
        return open_image(disc::make_image(new_disc));
    };
    CHECK(make_disc_with_config("BOOT = cdrom:\\SLPS_020.21;1\r\n")->release->name == "Japan, disc 2");
    CHECK(make_disc_with_config("TCB=4\nboot=cdrom:slus_009.72;1\targ")->release->index_code == 0x1130);
    CHECK_THAT(std::string(make_disc_with_config("BOOT = cdrom:\\SLPM_804.53;1")->release->name),
               Catch::Contains("AppenDisc"));
    const disc::DiscPtr other = make_disc_with_config("BOOT = cdrom:\\GAME\\MAIN.EXE;1");
    CHECK(other->boot_file == "MAIN.EXE");
    CHECK(other->release == nullptr);
}

TEST_CASE("Unsupported container formats are rejected with the format name and a conversion hint") {
    const TemporaryDirectory temporary_directory;
    const auto check_rejected = [&](const std::string& magic, const char* name, const char* hint) {
        CHECK_THROWS_WITH(disc::open_disc(temporary_directory.write_file("game.bin", magic + "more")),
                          Catch::Contains("game.bin") && Catch::Contains(name) && Catch::Contains(hint));
    };
    check_rejected("ECM\0"s, "ECM", "unecm");
    check_rejected("\0PBP"s, "PBP", "PSXPackager");
    check_rejected("PK\3\4", "zip", "unzip");
    check_rejected("7z\xBC\xAF\x27\x1C", "7z", "7-Zip");
    check_rejected("Rar!\x1A\x07\x01", "RAR", "unrar");
    check_rejected("MEDIA DESCRIPTOR\2\1", "DAEMON Tools", "cue/bin");
    check_rejected("IsZ!", "UltraISO", "isz2iso");
    check_rejected("\x1F\x8B\x08", "gzip", "7-Zip");
    CHECK_THROWS_WITH(disc::open_disc(temporary_directory.write_file(
                          "game.cdi", std::string(9000, '\0') + "\6\0\0\x80\x10\1\0\0"s)),
                      Catch::Contains("DiscJuggler") && Catch::Contains("cdirip"));
    CHECK(disc::detect_format(*io::open_memory(SharedBytes(Random(5).generate_bytes(50'000)))) ==
          disc::Format::unknown);
    CHECK(disc::detect_format(*io::open_memory({})) == disc::Format::unknown);
}

TEST_CASE("Form 2 data is returned complete or rejected, never truncated") {
    EditableImage image;
    const Bytes movie = get_file_content(make_small_disc(), "MOVIE.STR");
    SECTION("without the Form 2 attribute in the directory record") {
        std::uint8_t* record = image.get_record("MOVIE.STR");
        record[record[0] - 10] = 0x0D;
        const disc::DiscPtr disc = image.open_edited_image();
        REQUIRE(disc->volume.find_entry("MOVIE.STR")->kind == disc::EntryKind::file);
        const Bytes sectors = read_disc_file(disc, "MOVIE.STR");
        REQUIRE(sectors.size() == 3 * 2336);
        CHECK(are_bytes_equal(ByteSpan(sectors).subspan(2 * 2336 + 8, 2324), ByteSpan(movie).last(2324)));
        CHECK_THROWS_WITH(disc::open_entry(*disc, *disc->volume.find_entry("MOVIE.STR"))->read_prefix(10),
                          Catch::Contains("Form 2"));
    }
    SECTION("in an image of 2048-byte sectors") {
        Bytes iso;
        for (std::size_t offset = 0; offset < image.bytes.size(); offset += 2352) {
            append_bytes(iso, ByteSpan(image.bytes).subspan(offset + 24, 2048));
        }
        const TreeContent tree = read_tree(open_image(iso));
        CHECK(tree.files.size() == 4);
        CHECK_THAT(tree.diagnostics.at("MOVIE.STR"), Catch::Contains("image truncates"));
    }
}

TEST_CASE("Image corruption affects only the corrupt entries") {
    EditableImage image;
    TreeContent expected = image.read_content();
    const auto check_single_diagnostic = [&](const std::string& file, const std::string& node,
                                             const char* cause) {
        const TreeContent tree = image.read_content();
        expected.files.erase(file);
        CHECK((tree.files == expected.files));
        REQUIRE(tree.diagnostics.size() == 1);
        CHECK_THAT(tree.diagnostics.at(node), Catch::Contains(cause));
    };
    SECTION("a truncated image") {
        image.bytes.resize(image.get_file_offset("C.BIN") + 50);
        check_single_diagnostic("C.BIN", "C.BIN", "truncated image");
    }
    SECTION("a directory that is its own parent") {
        store_le(image.get_record("DATA") + 2, image.original->volume.entries.front().sector);
        check_single_diagnostic("DATA/B.BIN", "DATA", "directory cycle");
    }
    SECTION("a zero-filled directory sector") {
        std::fill_n(&image.bytes[image.get_file_offset("DATA")], 2352, 0);
        check_single_diagnostic("DATA/B.BIN", "DATA", "does not contain its records");
    }
    SECTION("a malformed directory record") {
        image.get_record("SYSTEM.CNF")[0] = 5;
        check_single_diagnostic("SYSTEM.CNF", "(lost entries)", "is malformed");
    }
    SECTION("an invalid directory size") {
        store_le(image.get_record("DATA") + 10, 0xFFFFFFFFU);
        check_single_diagnostic("", "DATA/(lost entries)", "invalid size");
    }
}

TEST_CASE("File names from an image are escaped and made unique") {
    EditableImage image;
    std::ranges::copy("../.."s, image.get_record("A.BIN") + 33);
    std::ranges::copy("data."s, image.get_record("C.BIN") + 33);
    const TreeContent tree = image.read_content();
    CHECK(tree.files.at("..%2F%2E").size() == 5000);
    CHECK(tree.files.at("data").size() == 100);
    CHECK(tree.files.contains("DATA~2/B.BIN"));
}

TEST_CASE("Directories that exceed the depth limit are rejected") {
    disc::NewDisc new_disc;
    std::string path;
    for (int level = 0; level < 70; ++level) {
        path += "D/";
    }
    new_disc.add_file(path + "F", {1});
    CHECK_THROWS_AS(open_image(disc::make_image(new_disc)), LimitError);
}

TEST_CASE("A mutated file system is rejected, or every file has its declared size") {
    const Bytes original = disc::make_image(make_small_disc({2336, 2}));
    Random random(6);
    int opened_count = 0;
    for (int iteration = 0; iteration < 600; ++iteration) {
        Bytes image = original;
        const std::size_t offset = std::array{16, 22, 22, 23}[random.generate_below(4)] * 2336;
        std::ranges::copy(random.mutate_bytes(ByteSpan(image).subspan(offset, 500)), &image[offset]);
        try {
            const disc::DiscPtr disc = open_image(std::move(image), {.ignore_edc = true});
            for (const auto& [path, bytes] : read_tree(disc).files) {
                REQUIRE(io::find_node(disc::make_file_tree(disc), path)->get_info().size == bytes.size());
            }
            ++opened_count;
        } catch (const FormatError&) {
            continue;
        }
    }
    CHECK(opened_count > 300);
}
