#include "support/files.hpp"

#include "core/reader.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/input_file.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {

using Catch::Contains;

TEST_CASE("An out-of-range read reports the requested and remaining sizes") {
    const Bytes bytes{1, 2, 3, 4, 5, 6};
    CHECK(Reader(bytes).read<std::uint32_t>(2, "a word") == 0x06050403);
    CHECK_THROWS_WITH(Reader(bytes).read<std::uint32_t>(4, "a word"),
                      "a word at 0x4 needs 4 bytes, but only 2 remain");
    CHECK_THROWS_AS(Reader(bytes).get_slice(2, UINT64_MAX, "a range that wraps"), FormatError);
}

TEST_CASE("A file truncated while open raises an I/O error instead of a format error") {
    const TemporaryDirectory temporary_directory;
    const io::RandomAccessPtr file = io::open_file(temporary_directory.write_file("disc.bin", Bytes(10000)));
    fs::resize_file(temporary_directory / "disc.bin", 100);
    CHECK_THROWS_WITH(file->read(5000, 10), Contains("disc.bin: the file was truncated while open"));
    CHECK_THROWS_AS(file->read(9999, 2), FormatError);
}

TEST_CASE("Uncommitted outputs remove their files and created directories") {
    const TemporaryDirectory temporary_directory;
    {
        io::OutputFiles files({});
        files.write_file(temporary_directory / "a/b/one", as_bytes("1"));
        io::OutputDirectory directory(temporary_directory / "c/d", {});
        directory.write_file("e/two", as_bytes("2"));
        CHECK_FALSE(fs::exists(temporary_directory / "a/b/one"));
        CHECK_FALSE(fs::exists(temporary_directory / "c/d/e"));
    }
    CHECK(fs::is_empty(temporary_directory.get_path()));
}

TEST_CASE("OutputDirectory preserves existing files and overwrites only with force") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("a/mine", "mine");
    temporary_directory.write_file("a/old", "old");
    CHECK_THROWS_WITH(io::OutputDirectory(temporary_directory.get_path(), {}).check_file("a/old"),
                      Contains("old exists") && Contains("option 'force'"));
    {
        io::OutputDirectory directory(temporary_directory.get_path(), {.force = true});
        directory.write_file("a/old", as_bytes("new"));
        directory.write_file("a/b/c", as_bytes("c"));
        directory.commit();
    }
    CHECK(read_directory(temporary_directory.get_path()) ==
          std::map<std::string, Bytes>{
              {"a/b/c", {'c'}}, {"a/mine", {'m', 'i', 'n', 'e'}}, {"a/old", {'n', 'e', 'w'}}});
}

TEST_CASE("A source file is never overwritten, including through links") {
    const TemporaryDirectory temporary_directory;
    const fs::path source = temporary_directory.write_file("disc.bin", "game");
    fs::create_symlink(source, temporary_directory / "soft");
    fs::create_hard_link(source, temporary_directory / "hard");
    fs::create_directory_symlink(temporary_directory.get_path(), temporary_directory / "folder");
    const char* name = GENERATE("disc.bin", "soft", "hard", "folder/disc.bin", "new/../disc.bin");
    CHECK_THROWS_WITH(io::write_file(temporary_directory / name, as_bytes("x"), {true, {source}}),
                      Contains("is a source file"));
    CHECK(read_text(source) == "game");
}

TEST_CASE("Conflicting and escaping output paths are reported before writing") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("file", "x");
    temporary_directory.write_file("folder/x", "x");
    io::OutputDirectory directory(temporary_directory.get_path(), {.force = true});
    CHECK_THROWS_WITH(directory.check_file("file/below"),
                      Contains("a parent path component is not a directory"));
    CHECK_THROWS_WITH(directory.check_file("folder"), Contains("it is a directory"));
    CHECK_THROWS_WITH(directory.create_directory("file"), Contains("it is not a directory"));
    CHECK_THROWS_WITH(io::OutputDirectory(temporary_directory / "file", {}),
                      Contains("it is not a directory"));
    for (const char* escaping_name : {"../x", "a/../../x", "/x", "C:x", "a\\..\\x"}) {
        CHECK_THROWS_WITH(directory.write_file(escaping_name, {}), Contains("escapes the output directory"));
    }
}

TEST_CASE("A partial file is removed when its producer throws") {
    const TemporaryDirectory temporary_directory;
    {
        io::OutputDirectory directory(temporary_directory.get_path(), {});
        const auto produce_then_throw = [](const ByteSink& sink) {
            sink(as_bytes("half"));
            throw FormatError("cut");
        };
        CHECK_THROWS_AS(directory.write_file_from("bad", produce_then_throw), FormatError);
        directory.write_file("good", as_bytes("g"));
        directory.commit();
    }
    CHECK(read_directory(temporary_directory.get_path()) == std::map<std::string, Bytes>{{"good", {'g'}}});
}

} // namespace ac3::test
