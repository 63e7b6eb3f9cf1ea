#include "disc/disc.hpp"
#include "disc/writer.hpp"
#include "support/builders.hpp"
#include "support/process.hpp"
#include "support/random.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

/// A disc of two one-sector records, the second with a wrong bit, and a mod that grows the first.
struct WrongEdcFixture {
    WrongEdcFixture() {
        archive::ArchiveFiles files =
            make_archive({Random(1).generate_bytes(100), Random(2).generate_bytes(100)});
        disc::NewDisc new_disc;
        new_disc.add_file("ACE.BPH", std::move(files.index));
        new_disc.add_file("ACE.BPB", std::move(files.body));
        Bytes image = disc::make_image(new_disc);
        const disc::DiscPtr disc = disc::open_disc(io::open_memory(SharedBytes(image)));
        image[(disc->volume.find_entry("ACE.BPB")->sector + 1) * disc::raw_sector_size + 50] ^= 1;
        directory.write_file("game.bin", image);
        directory.write_file("mod/0000.bin", Random(3).generate_bytes(3000));
    }

    TemporaryDirectory directory;
    fs::path image_path = directory / "game.bin";
};

} // namespace

TEST_CASE_METHOD(WrongEdcFixture,
                 "A wrong EDC fails each command that reads it, and the error names the option") {
    for (std::vector<CommandArgument> command : std::vector<std::vector<CommandArgument>>{
             {"ls", image_path, "-r"},
             {"ls", image_path, "--disc-files"},
             {"cat", image_path, "1"},
             {"verify", image_path},
             {"extract", image_path, "-o", directory / "extracted"},
             {"patch", image_path, directory / "mod", "--dry-run"},
             {"patch", image_path, directory / "mod", "-o", directory / "out.cue"}}) {
        INFO(command[0].text << ' ' << command.back().text);
        const ProcessResult result = run_ac3tool(command);
        CHECK(result.status == 1);
        CHECK_THAT(result.err, Catch::Contains("--ignore-edc"));
        command.emplace_back("--ignore-edc");
        CHECK(run_ac3tool(command).status == 0);
    }
    CHECK(run_ac3tool({"cat", image_path, "0"}).status == 0);
}

TEST_CASE_METHOD(WrongEdcFixture, "patch --ignore-edc says which sectors received a new EDC") {
    CHECK_THAT(
        run_ac3tool({"patch", image_path, directory / "mod", "-o", directory / "out.cue", "--ignore-edc"})
            .err,
        Catch::Contains("a new EDC and ECC in 1 sector"));
}

TEST_CASE_METHOD(WrongEdcFixture, "patch names a PPF patch that is passed as a mod") {
    const ProcessResult result = run_ac3tool(
        {"patch", image_path, directory.write_file("fix.dat", "PPF30\2text"), "-o", directory / "out.bin"});
    CHECK(result.status == 1);
    CHECK_THAT(result.err, Catch::Contains("PPF patch") && Catch::Contains("ApplyPPF"));
}
