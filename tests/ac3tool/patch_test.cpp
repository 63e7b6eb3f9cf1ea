#include "disc/writer.hpp"
#include "support/process.hpp"
#include "support/random.hpp"
#include <ac3/archive/archive.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

/// A disc of two uncompressed records, and an overlay that grows record 0 from one sector to two.
struct PatchFixture {
    PatchFixture() {
        archive::ArchiveFiles files = archive::write_archive(
            {}, std::vector{Random(1).generate_bytes(100), Random(2).generate_bytes(100)});
        disc::NewDisc new_disc;
        new_disc.add_file("ACE.BPH", std::move(files.index));
        new_disc.add_file("ACE.BPB", std::move(files.body));
        io::Progress progress;
        disc::write_cue_and_bin(new_disc, cue_path, {}, progress);
        temporary_directory.write_file("mod/0000.bin", Random(3).generate_bytes(3000));
    }

    TemporaryDirectory temporary_directory;
    fs::path cue_path = temporary_directory / "game.cue";
    fs::path overlay_directory = temporary_directory / "mod";
    fs::path output_path = temporary_directory / "out/new.cue";
};

} // namespace

TEST_CASE_METHOD(PatchFixture, "patch prints each change, and --dry-run writes no files") {
    const ProcessResult dry_run = run_ac3tool({"patch", cue_path, overlay_directory, "--dry-run"});
    CHECK(dry_run.status == 0);
    CHECK_THAT(dry_run.out, Catch::Contains("0000       100 -> 3000           100 -> 3000"));
    CHECK_THAT(dry_run.err, Catch::Contains("the disc grows by 1 sector"));
    CHECK_THAT(
        run_ac3tool_checked({"patch", cue_path, overlay_directory, "--dry-run", "--json", "-o", output_path}),
        Catch::Contains(R"("packed_after": 3000)") && Catch::Contains(R"("files": [])"));
    CHECK(!fs::exists(output_path.parent_path()));

    CHECK(run_ac3tool_checked({"patch", cue_path, overlay_directory, "-o", output_path}) == dry_run.out);
    CHECK(run_ac3tool_checked({"cat", output_path, "0"}) == read_text(overlay_directory / "0000.bin"));
}

TEST_CASE_METHOD(PatchFixture, "patch overwrites an output only with --force, and never the source") {
    run_ac3tool_checked({"patch", cue_path, overlay_directory, "-o", output_path});
    CHECK_THAT(run_ac3tool({"patch", cue_path, overlay_directory, "-o", output_path}).err,
               Catch::Contains("--force"));
    CHECK(run_ac3tool({"patch", cue_path, overlay_directory, "-o", output_path, "--force"}).status == 0);
    CHECK_THAT(run_ac3tool({"patch", cue_path, overlay_directory, "-o", cue_path, "--force"}).err,
               Catch::Contains("is a source file"));
    CHECK(run_ac3tool({"patch", cue_path, overlay_directory}).status == 2);
    CHECK(run_ac3tool({"patch", cue_path, overlay_directory, "-o", temporary_directory / "new.chd"}).status ==
          2);
    CHECK(run_ac3tool({"patch", cue_path, temporary_directory / "absent", "--dry-run"}).status == 1);
}

TEST_CASE_METHOD(PatchFixture, "patch reports a write error and leaves no output") {
    const ProcessResult result =
        run_program({"sh", "-c", R"(ulimit -f 10; exec "$@")", "sh", get_built_program_path("ac3tool"),
                     "patch", cue_path, overlay_directory, "-o", output_path});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Catch::Contains("File too large"));
    CHECK(!fs::exists(output_path.parent_path()));
}

TEST_CASE_METHOD(PatchFixture, "A killed patch leaves no output") {
    // A sparse file, large enough that the signal arrives while the disc image is partially written.
    fs::resize_file(temporary_directory / "game.bin", std::uint64_t{440'000} * disc::raw_sector_size);
    fs::create_directory(output_path.parent_path());
    const std::string signal = GENERATE("TERM", "KILL");
    const char* script =
        R"sh(signal=$1; shift; "$@" & while [ -z "$(ls -A)" ] && kill -0 $!; do sleep 0.01; done
                              kill -s "$signal" $!; wait $!)sh";
    const ProcessResult result =
        run_program({"sh", "-c", script, "sh", signal, get_built_program_path("ac3tool"), "patch", cue_path,
                     overlay_directory, "-o", output_path},
                    output_path.parent_path());
    CHECK(result.status > 128);
    CHECK(!fs::exists(output_path));
    CHECK(!fs::exists(temporary_directory / "out/new.bin"));
    // SIGTERM lets the process remove its temporary file; SIGKILL does not.
    CHECK(fs::is_empty(output_path.parent_path()) == (signal == "TERM"));
}

TEST_CASE_METHOD(PatchFixture, "pack reports its output, and requires --like for an archive") {
    temporary_directory.write_file("mod/0002.bin", "last");
    CHECK(run_ac3tool_checked({"pack", overlay_directory, "-o", temporary_directory / "new.bin"}) ==
          "container of 3 slots, 1 empty, 3020 bytes\n");
    CHECK(run_ac3tool({"pack", overlay_directory, "-o", temporary_directory / "NEW.BPB"}).status == 2);
    CHECK_THAT(run_ac3tool_checked({"pack", overlay_directory, "-o", temporary_directory / "NEW.BPB",
                                    "--like", cue_path, "--dry-run", "--json"}),
               Catch::Contains(R"("kind": "archive")"));
    CHECK(!fs::exists(temporary_directory / "NEW.BPB"));
    run_ac3tool_checked(
        {"pack", overlay_directory, "-o", temporary_directory / "NEW.BPB", "--like", cue_path});
    CHECK(run_ac3tool_checked({"cat", temporary_directory / "NEW.BPH", "2"}) == "last");
}
