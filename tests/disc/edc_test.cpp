#include "core/hash.hpp"
#include "disc/edc_ecc.hpp"
#include "disc/fixtures.hpp"
#include "disc/patched_copy.hpp"
#include "support/random.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

/// A disc with an archive of random bytes, whose sectors a test can corrupt.
struct EdcFixture {
    EdcFixture() {
        disc::NewDisc new_disc = make_small_disc();
        new_disc.add_file("ACE.BPH", index);
        new_disc.add_file("ACE.BPB", body);
        image = disc::make_image(new_disc);
        original = open_image(image);
    }

    [[nodiscard]] std::uint32_t get_sector(std::string_view path) const {
        return original->volume.find_entry(path)->sector;
    }
    void corrupt_edc(std::uint64_t sector) { image.at(sector * 2352 + 2072) ^= 1; }

    [[nodiscard]] disc::PatchSummary write_copy(const disc::OpenOptions& options, const std::string& path,
                                                const Bytes& content) const {
        const std::vector<disc::Replacement> replacements{{path, io::open_memory(SharedBytes(content))}};
        io::Progress progress;
        return disc::write_patched_copy(*open_image(image, options), replacements, directory / "out.bin",
                                        {.force = true}, progress);
    }

    Bytes index = Random(20).generate_bytes(100);
    Bytes body = Random(21).generate_bytes(5 * 2048);
    Bytes image;
    disc::DiscPtr original;
    TemporaryDirectory directory;
};

} // namespace

TEST_CASE("The EDC has the published check value") {
    CHECK(disc::compute_edc(as_bytes("123456789")) == 0x6EC2EDC4);
}

TEST_CASE("The carry-less and portable EDC agree for every size and alignment") {
    const Bytes bytes = Random(22).generate_bytes(2400);
    for (std::size_t size = 0; size <= 2352; ++size) {
        const ByteSpan span = ByteSpan(bytes).subspan(size % 17, size);
        for (const disc::EdcMethod method : {disc::EdcMethod::clmul, disc::EdcMethod::clmul_avx2}) {
            REQUIRE(disc::compute_edc(span, std::min(method, disc::get_fastest_edc_method())) ==
                    disc::compute_edc(span, disc::EdcMethod::portable));
        }
    }
}

TEST_CASE("One wrong bit makes only its file corrupt in every layout, unless the EDC is ignored") {
    Random random(23);
    for (const disc::SectorLayout layout : {disc::SectorLayout{2336, 2}, {2352, 1}, {2352, 2}, {2448, 2}}) {
        Bytes image = disc::make_image(make_small_disc(layout));
        TreeContent expected = read_tree(open_image(image));
        const std::uint64_t start = open_image(image)->volume.find_entry("A.BIN")->sector * 2048UL;
        const std::size_t offset = random.generate_below(5000);
        *get_user_data_pointer(image, start + offset, layout) ^= 0x10;
        expected.files["A.BIN"][offset] ^= 0x10;
        CHECK((read_tree(open_image(image, {.ignore_edc = true})) == expected));

        expected.files.erase("A.BIN");
        expected.diagnostics["A.BIN"] = disc::format_edc_error((start + offset) / 2048);
        CHECK((read_tree(open_image(image)) == expected));
        CHECK(disc::is_edc_error(expected.diagnostics["A.BIN"]));
    }
}

TEST_CASE_METHOD(EdcFixture, "The EDC of directories, the volume descriptor and Form 2 sectors is checked") {
    SECTION("a subdirectory") {
        corrupt_edc(get_sector("DATA"));
        CHECK(disc::is_edc_error(read_tree(open_image(image)).diagnostics.at("DATA")));
    }
    SECTION("the root directory or the descriptor") {
        corrupt_edc(GENERATE(true, false) ? get_sector("") : 16);
        CHECK_THROWS_WITH(open_image(image), Catch::Contains("option 'ignore_edc'"));
    }
    SECTION("a stream") {
        image[get_sector("MOVIE.STR") * 2352 + 2348] ^= 1;
        CHECK_THROWS_WITH(read_disc_file(open_image(image), "MOVIE.STR"), Catch::Contains("EDC"));
    }
    CHECK(read_tree(open_image(image, {.ignore_edc = true})).diagnostics.empty());
}

TEST_CASE_METHOD(EdcFixture, "An all-zero EDC means none, but a zero-filled sector is corrupt") {
    const std::uint32_t first = get_sector("ACE.BPB");
    std::fill_n(&image[first * 2352 + 2072], 4, 0);
    CHECK(read_disc_file(open_image(image), "ACE.BPB") == body);

    std::fill_n(&image[(first + 2) * 2352], 2352, 0);
    corrupt_edc(first + 4);
    const disc::DiscPtr disc = open_image(image);
    io::Progress progress;
    CHECK(disc::find_bad_sectors(*disc, *disc->volume.find_entry("ACE.BPB"), progress) ==
          std::vector{first + 2, first + 4});
    CHECK(read_tree(disc).diagnostics.at("ACE.BPB") == disc::format_edc_error(first + 2));
}

TEST_CASE_METHOD(EdcFixture, "An archive with a published hash is trusted, and other files are not") {
    const std::string index_md5 = hash_bytes(HashAlgorithm::md5, index);
    const std::string body_md5 = hash_bytes(HashAlgorithm::md5, body);
    const std::string index_sha256 = compute_sha256(index);
    const std::string body_sha256 = compute_sha256(body);
    const disc::KnownArchive known = GENERATE(true, false)
                                         ? disc::KnownArchive{"a", index_md5, body_md5}
                                         : disc::KnownArchive{"a", "", "", index_sha256, body_sha256};
    const disc::OpenOptions options{.known_archives = {&known, 1}};
    for (const char* path : {"ACE.BPH", "ACE.BPB", "C.BIN"}) {
        corrupt_edc(get_sector(path));
    }
    const TreeContent tree = read_tree(open_image(image, options));
    CHECK(tree.files.at("ACE.BPB") == body);
    CHECK(tree.diagnostics ==
          std::map<std::string, std::string>{{"C.BIN", disc::format_edc_error(get_sector("C.BIN"))}});

    image[get_sector("ACE.BPB") * 2352 + 24] ^= 1;
    CHECK(read_tree(open_image(image, options)).diagnostics.size() == 3);
}

TEST_CASE_METHOD(EdcFixture,
                 "An image with a published hash is trusted, and its patched copy has a valid EDC") {
    for (const std::uint32_t sector : {16U, get_sector(""), get_sector("ACE.BPB") + 1}) {
        corrupt_edc(sector);
    }
    const std::string md5 = hash_bytes(HashAlgorithm::md5, image);
    const disc::KnownImage known{"a", image.size(), md5};
    const disc::OpenOptions options{.known_images = {&known, 1}};
    CHECK((read_tree(open_image(image, options)) == read_tree(original)));

    CHECK_THAT(write_copy(options, "A.BIN", Bytes(9000)).warnings.at(0), Catch::Contains("in 3 sectors"));
    const TreeContent patched = read_tree(disc::open_disc(directory / "out.bin"));
    CHECK(patched.diagnostics.empty());
    CHECK(patched.files.at("ACE.BPB") == body);

    image.back() ^= 1;
    CHECK_THROWS_AS(open_image(image, options), FormatError);
}

TEST_CASE_METHOD(EdcFixture, "A sector that fails its EDC check is rewritten only if the EDC is ignored") {
    const std::uint32_t first = get_sector("ACE.BPB");
    corrupt_edc(first + 1);
    corrupt_edc(first + 3);
    body[2048] ^= 1;
    CHECK_THROWS_WITH(write_copy({}, "ACE.BPB", body), Catch::Contains(disc::format_edc_error(first + 1)));
    CHECK(fs::is_empty(directory.get_path()));
    const std::vector<disc::Replacement> replacements{{"ACE.BPB", io::open_memory(SharedBytes(body))}};
    io::Progress progress;
    CHECK_THROWS_AS(disc::check_patched_copy(*open_image(image), replacements, progress), FormatError);

    const disc::PatchSummary summary = write_copy({.ignore_edc = true}, "ACE.BPB", body);
    CHECK_THAT(summary.warnings.at(0),
               Catch::Contains("in 1 sector") && Catch::EndsWith(std::to_string(first + 1)));
    CHECK(
        disc::check_patched_copy(*open_image(image, {.ignore_edc = true}), replacements, progress).warnings ==
        summary.warnings);
    const disc::DiscPtr copy = disc::open_disc(directory / "out.bin");
    CHECK(disc::find_bad_sectors(*copy, *copy->volume.find_entry("ACE.BPB"), progress) ==
          std::vector{first + 3});
}

TEST_CASE_METHOD(EdcFixture, "A relocated sector keeps its wrong EDC") {
    corrupt_edc(get_sector("ACE.BPB"));
    CHECK(write_copy({}, "A.BIN", Bytes(4 * 2048)).warnings.empty());
    CHECK(read_tree(disc::open_disc(directory / "out.bin")).diagnostics.at("ACE.BPB") ==
          disc::format_edc_error(get_sector("ACE.BPB") + 1));
}

TEST_CASE_METHOD(EdcFixture, "A source that changes after it was opened is an error, and leaves no output") {
    const fs::path path = directory.write_file("a.bin", image);
    const disc::DiscPtr disc = disc::open_disc(path);
    const fs::file_time_type modification_time = fs::last_write_time(path);
    directory.write_file("a.bin", image);
    fs::last_write_time(path, modification_time + std::chrono::seconds(1));
    CHECK_THROWS_WITH(read_disc_file(disc, "A.BIN"), Catch::Contains("a.bin: the file changed"));
    io::Progress progress;
    CHECK_THROWS_WITH(disc::write_patched_copy(*disc, {}, directory / "out.cue", {}, progress),
                      Catch::Contains("a.bin: the file changed"));
    CHECK(read_directory(directory.get_path()).size() == 1);
}
