#include "support/builders.hpp"
#include "support/process.hpp"
#include "support/samples.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

using Catch::Contains;

std::vector<std::string> list_file_names(const fs::path& directory) {
    std::vector<std::string> names;
    for (const auto& [name, bytes] : read_directory(directory)) {
        names.push_back(name);
    }
    return names;
}

fs::path write_small_archive(const TemporaryDirectory& temporary_directory) {
    const Bytes two_palettes = make_tim({.palette = {{0, 0, 16, 2}}});
    return write_archive(temporary_directory, "game",
                         make_archive({make_container({compress_ulz(make_container({two_palettes, {}})),
                                                       make_container({{}})}),
                                       Bytes(6000, 1), make_text_bytes("last")}));
}

/// Runs `script` in bash, with $0 set to the path of ac3tool.
ProcessResult run_shell_script(const std::string& script, const TemporaryDirectory& temporary_directory) {
    return run_program({"bash", "-c", script, get_built_program_path("ac3tool")},
                       temporary_directory.get_path());
}

} // namespace

TEST_CASE("The independently generated sample disc extracts to the hashes in tree.tsv") {
    SKIP_WITHOUT_SAMPLES()
    const TemporaryDirectory temporary_directory;
    run_ac3tool_checked(
        {"extract", get_sample_path("standin/game.cue"), "-o", temporary_directory.get_path()});
    std::map<std::string, std::string> hashes;
    for (const auto& [name, bytes] : read_directory(temporary_directory.get_path())) {
        hashes[name.substr(0, name.rfind('.'))] = compute_sha256(bytes);
    }
    std::map<std::string, std::string> expected{{"ac3-extraction", hashes["ac3-extraction"]}};
    for (const TsvRow& row : read_tsv(get_sample_path("standin/tree.tsv"))) {
        expected[row.at("path")] = row.at("sha256");
    }
    CHECK(hashes == expected);
    CHECK(fs::file_size(temporary_directory / "0005/0000.sky") == 312);
    CHECK(fs::file_size(temporary_directory / "0005/0009.clouds") == 40);
}

TEST_CASE("extract names files by slot index, and supports --all-palettes and --raw") {
    const TemporaryDirectory temporary_directory;
    const fs::path archive_directory = write_small_archive(temporary_directory);
    using Names = std::vector<std::string>;
    run_ac3tool_checked({"extract", archive_directory, "-o", temporary_directory / "all", "--all-palettes"});
    CHECK(list_file_names(temporary_directory / "all") == Names{"0000/0000/0000.p1.png", "0000/0000/0000.png",
                                                                "0000/0000/0000.tim", "0001.bin", "0002.bin",
                                                                "ac3-extraction.json"});
    CHECK(fs::is_empty(temporary_directory / "all/0000/0001"));
    run_ac3tool_checked(
        {"extract", archive_directory, "0", "0.0", "-o", temporary_directory / "raw", "--raw"});
    run_ac3tool_checked({"extract", archive_directory, "2", "-o", temporary_directory / "raw"});
    CHECK(list_file_names(temporary_directory / "raw") ==
          Names{"0000/0000.ulz", "0002.bin", "ac3-extraction.json"});
    CHECK(read_text(temporary_directory / "raw/0000/0000.ulz") ==
          run_ac3tool_checked({"cat", archive_directory, "0/0", "--raw"}));
}

TEST_CASE("extract --png matches tim to-png and is independent of the thread count") {
    const TemporaryDirectory temporary_directory;
    run_ac3tool_checked({"demo", temporary_directory.get_path()});
    run_ac3tool_checked({"extract", temporary_directory / "demo.cue", "14", "5/14", "-o",
                         temporary_directory / "many", "--png"});
    run_ac3tool_checked({"extract", temporary_directory / "demo.cue", "14", "5/14", "-o",
                         temporary_directory / "serial", "--png", "--jobs", "1"});
    const std::map<std::string, Bytes> parallel_output = read_directory(temporary_directory / "many");
    CHECK((parallel_output == read_directory(temporary_directory / "serial")));
    int match_count = 0;
    for (const auto& [name, png] : parallel_output) {
        if (name.ends_with(".png")) {
            run_ac3tool_checked({"tim", "to-png",
                                 (temporary_directory / "many" / name).replace_extension(".tim"), "-o",
                                 temporary_directory / "one.png", "--force"});
            match_count += read_bytes(temporary_directory / "one.png") == png ? 1 : -1000;
        }
    }
    CHECK(match_count > 10);
}

TEST_CASE("An existing output file aborts extraction, and --force preserves unrelated files") {
    const TemporaryDirectory temporary_directory;
    const fs::path archive_directory = write_small_archive(temporary_directory);
    temporary_directory.write_file("out/0002.bin", "edited");
    temporary_directory.write_file("out/notes.txt", "mine");
    const ProcessResult result =
        run_ac3tool({"extract", archive_directory, "-o", temporary_directory / "out"});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("0002.bin exists"));
    CHECK(list_file_names(temporary_directory / "out") == std::vector<std::string>{"0002.bin", "notes.txt"});
    run_ac3tool_checked({"extract", archive_directory, "-o", temporary_directory / "out", "--force"});
    CHECK(read_text(temporary_directory / "out/0002.bin") == "last");
    CHECK(read_text(temporary_directory / "out/notes.txt") == "mine");
}

TEST_CASE("Extraction never overwrites the companion file of its source") {
    const TemporaryDirectory temporary_directory;
    const fs::path archive_directory = write_small_archive(temporary_directory);
    fs::create_hard_link(archive_directory / "ACE.BPB", temporary_directory / "0002.bin");
    CHECK_THAT(run_ac3tool({"extract", archive_directory / "ACE.BPH", "-o", temporary_directory.get_path(),
                            "--force"})
                   .err,
               Contains("is a source file"));
    CHECK(fs::equivalent(archive_directory / "ACE.BPB", temporary_directory / "0002.bin"));
}

TEST_CASE("A truncated BPB reports the truncated record and all later records") {
    const TemporaryDirectory temporary_directory;
    const fs::path archive_directory = write_small_archive(temporary_directory);
    fs::resize_file(archive_directory / "ACE.BPB", 5000);
    for (const ProcessResult& result :
         {run_ac3tool({"extract", archive_directory, "-o", temporary_directory / "out"}),
          run_ac3tool({"ls", archive_directory, "-r"}),
          run_ac3tool({"find", archive_directory, "--text", "x"}),
          run_ac3tool({"missions", archive_directory})}) {
        CHECK(result.status == 1);
        CHECK_THAT(result.err,
                   Contains("game: 0001: the record ends at byte 8048") && Contains("game: 0002: "));
    }
    CHECK(list_file_names(temporary_directory / "out") ==
          std::vector<std::string>{"0000/0000/0000.tim", "ac3-extraction.json"});
}

TEST_CASE("A tree that exceeds the node limit is rejected before any file is written") {
    const TemporaryDirectory temporary_directory;
    const Bytes many_files = compress_ulz(make_container(std::vector(150'000, make_text_bytes("leaf"))));
    const ProcessResult result = run_ac3tool(
        {"extract", temporary_directory.write_file("bomb", make_container(std::vector(14, many_files))), "-o",
         temporary_directory / "out"});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Contains("bomb: node count exceeds the limit of 2000000 nodes"));
    CHECK_FALSE(fs::exists(temporary_directory / "out"));
}

TEST_CASE("A write error is reported and leaves no partial file, and a closed pipe ends silently") {
    const TemporaryDirectory temporary_directory;
    write_archive(temporary_directory, "game", make_archive({make_text_bytes("tiny"), Bytes(1 << 20, 1)}));
    const ProcessResult size_limit_result =
        run_shell_script(R"(ulimit -f 100; "$0" extract game -o out)", temporary_directory);
    CHECK(size_limit_result.status == 1);
    CHECK_THAT(size_limit_result.err, Contains("cannot write out/0001.bin: File too large"));
    CHECK_FALSE(fs::exists(temporary_directory / "out"));
    const ProcessResult closed_pipe_result =
        run_shell_script(R"(set -o pipefail; "$0" cat game 1 | head -c 1)", temporary_directory);
    CHECK(closed_pipe_result.status == 0);
    CHECK(closed_pipe_result.err.empty());
    CHECK_THAT(run_shell_script(R"("$0" ls game >/dev/full)", temporary_directory).err,
               Contains("No space left on device"));
}

TEST_CASE("SIGINT cancels extraction with a message and leaves no output") {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file(
        "many", make_container(std::vector(200, make_container(std::vector(1000, make_text_bytes("leaf"))))));
    const ProcessResult result = run_shell_script(
        R"("$0" extract many -o out & until [ -d out/.ac3-* ] || ! kill -0 $!; do :; done; kill -INT $!; wait $!)",
        temporary_directory);
    CHECK(result.status == 130);
    CHECK_THAT(result.err, Contains("interrupted"));
    CHECK_FALSE(fs::exists(temporary_directory / "out"));
}

} // namespace ac3::test
