#include "io/files/zip.hpp"
#include "mod/patch_fixture.hpp"
#include "support/builders.hpp"
#include "support/process.hpp"
#include <ac3/mission/sky_file.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

TEST_CASE_METHOD(PatchFixture,
                 "A zipped mod is written, updated and read, also when another program made it") {
    set_sky_field("mod.zip", "sunHeading=7");
    set_sky_field("mod.zip", "fogStart=8");
    run_program_checked({"cmake", "-E", "make_directory", "My mod"}, temporary_directory.get_path());
    run_program_checked({"cmake", "-E", "tar", "xf", "../mod.zip"}, temporary_directory / "My mod");
    run_program_checked({"cmake", "-E", "tar", "cf", "other.zip", "--format=zip", "My mod"},
                        temporary_directory.get_path());
    apply_patch({GENERATE("mod.zip", "My mod", "other.zip")});
    CHECK(mission::parse_sky_file(get_patched_bytes("5/0")).sun_heading == 7);
    CHECK(mission::parse_sky_file(get_patched_bytes("5/0")).fog_start == 8);
}

TEST_CASE_METHOD(PatchFixture, "A truncated zip, a corrupt entry and an entry outside the mod are refused") {
    extract_to("mod.zip", {.paths = {"9"}});
    const Bytes zip = read_bytes(temporary_directory / "mod.zip");
    temporary_directory.write_file("bad.zip", GENERATE(false, true) ? flip_byte(zip, 2000)
                                                                    : Bytes(zip.begin(), zip.begin() + 2000));
    CHECK_THROWS_WITH(apply_patch({"bad.zip"}), Contains("bad.zip: the zip file is corrupt"));
    std::string text(as_text(zip));
    for (std::size_t offset = 0; (offset = text.find("0009.bin", offset)) != std::string::npos;) {
        text.replace(offset, 8, "../9.bin");
    }
    temporary_directory.write_file("bad.zip", text);
    CHECK_THROWS_WITH(apply_patch({"bad.zip"}), Contains("escapes"));
}

TEST_CASE_METHOD(PatchFixture,
                 "A zipped mod may have any separator and top directory, which an update keeps") {
    const std::string prefix = GENERATE("", "./", "My mod\\", "2024-clouds/", "Release/mod/");
    set_sky_field("mod", "sunHeading=7");
    io::ZipEntries entries{{"README.txt", io::compress_zip_entry(make_text_bytes("mine"))}};
    for (auto [name, content] : read_directory(temporary_directory / "mod")) {
        std::string windows_name = name;
        std::ranges::replace(windows_name, '/', '\\');
        entries[prefix + windows_name] = io::compress_zip_entry(std::move(content));
    }
    temporary_directory.write_file("mod.zip", io::build_zip(entries));
    set_sky_field("mod.zip", "fogStart=8");
    apply_patch({"mod.zip"});
    CHECK(mission::parse_sky_file(get_patched_bytes("5/0")).sun_heading == 7);
    CHECK(mission::parse_sky_file(get_patched_bytes("5/0")).fog_start == 8);
    entries = io::parse_zip(SharedBytes(read_bytes(temporary_directory / "mod.zip")));
    CHECK(entries.size() == 3);
    CHECK(as_text(io::decompress_zip_entry(entries.at("README.txt"))) == "mine");
}

TEST_CASE_METHOD(PatchFixture,
                 "Another program unzips an extraction to the files of a directory extraction") {
    extract_to("all", {.png = true});
    extract_to("all.zip", {.png = true});
    fs::create_directory(temporary_directory / "unzipped");
    run_program_checked({"cmake", "-E", "tar", "xf", "../all.zip"}, temporary_directory / "unzipped");
    CHECK((read_directory(temporary_directory / "unzipped") == read_directory(temporary_directory / "all")));
    CHECK(fs::is_directory(temporary_directory / "unzipped/0000/0004"));
}

TEST_CASE_METHOD(PatchFixture, "An empty zip file is a mod without edits") {
    temporary_directory.write_file("empty.zip", io::build_zip({}));
    CHECK(apply_patch({"empty.zip"}).changes.empty());
}
