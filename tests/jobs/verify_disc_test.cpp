#include "core/hash.hpp"
#include "disc/disc.hpp"
#include "disc/writer.hpp"
#include "support/builders.hpp"
#include "support/process.hpp"
#include "support/random.hpp"
#include <ac3/jobs/patch.hpp>
#include <ac3/jobs/verify.hpp>

#include <catch2/catch.hpp>

#include <ranges>

using namespace ac3;
using namespace ac3::test;

namespace {

/// A disc with three records of two sectors each, a TIM and a stream.
struct CorruptDiscFixture {
    CorruptDiscFixture() {
        disc::NewDisc new_disc;
        new_disc.add_file("ACE.BPH", files.index);
        new_disc.add_file("ACE.BPB", files.body);
        new_disc.add_file("LOGO.DAT", make_tim({}));
        new_disc.add_file("ACE.SPB", Random(4).generate_bytes(100 * 2324), disc::Form::two);
        image = disc::make_image(new_disc);
        volume = disc::open_disc(io::open_memory(SharedBytes(image)))->volume;
    }

    /// Returns the number of the sector.
    std::uint32_t corrupt_sector(std::string_view path, std::uint32_t index) {
        const std::uint32_t sector = volume.find_entry(path)->sector + index;
        image[sector * 2352 + 100] ^= 1;
        return sector;
    }

    [[nodiscard]] source::Source open_image(const source::OpenOptions& options = {}) const {
        return source::open(directory.write_file("a.bin", image), options);
    }

    archive::ArchiveFiles files = make_archive(
        {Random(1).generate_bytes(4000), Random(2).generate_bytes(4000), Random(3).generate_bytes(4000)});
    Bytes image;
    disc::Volume volume;
    TemporaryDirectory directory;
    io::Progress progress;
};

} // namespace

TEST_CASE_METHOD(CorruptDiscFixture, "verify reports each sector with a wrong EDC once, under its node") {
    std::vector<std::string> expected;
    for (const auto& [node, path, index] :
         {std::tuple{"0001", "ACE.BPB", 2U}, {"0001", "ACE.BPB", 3U}, {"disc/ACE.SPB", "ACE.SPB", 50U}}) {
        expected.push_back(
            io::Diagnostic{node, disc::format_edc_error(corrupt_sector(path, index))}.to_string());
    }
    const source::Source source = open_image();
    CHECK(source.root->open_child(0)->get_kind() == io::Kind::leaf);
    CHECK(source.root->open_child(1)->get_kind() == io::Kind::corrupt);
    const jobs::VerifyReport report = jobs::verify_source(source, progress);
    CHECK((report.diagnostics | std::views::transform(&io::Diagnostic::to_string) |
           std::ranges::to<std::vector>()) == expected);
    CHECK(report.hashes.size() == 6);
    CHECK(report.hashes.at(0).value == hash_bytes(HashAlgorithm::md5, image));

    const jobs::VerifyReport lenient_report = jobs::verify_source(open_image({.ignore_edc = true}), progress);
    CHECK(lenient_report.is_ok());
    CHECK_THAT(lenient_report.warnings.at(0), Catch::Contains("the EDC is wrong in 3 sectors"));
}

TEST_CASE_METHOD(CorruptDiscFixture,
                 "patch relocates a record that fails its EDC check only if that is ignored") {
    corrupt_sector("ACE.BPB", 4);
    directory.write_file("mod/0000.bin", Random(5).generate_bytes(5000));
    const auto patch_disc = [&](const source::OpenOptions& options) {
        return jobs::patch_source(open_image(options), std::vector{directory / "mod"}, directory / "out.bin",
                                  {}, progress);
    };
    CHECK_THROWS_WITH(patch_disc({}), Catch::Contains("option 'ignore_edc'"));
    CHECK(!fs::exists(directory / "out.bin"));
    static_cast<void>(patch_disc({.ignore_edc = true}));
    CHECK(jobs::verify_source(source::open(directory / "out.bin"), progress).is_ok());
}

TEST_CASE_METHOD(CorruptDiscFixture, "verify fails on a corrupt CHD hunk outside the archive") {
    directory.write_file("a.bin", image);
    directory.write_file("a.cue", disc::make_single_track_cue_sheet("a.bin", "MODE2/2352"));
    run_program_checked(
        {"chdman", "createcd", "-c", "cdzl", "-i", directory / "a.cue", "-o", directory / "a.chd"});
    CHECK(jobs::verify_source(source::open(directory / "a.chd"), progress).is_ok());
    Bytes chd = read_bytes(directory / "a.chd");
    chd[chd.size() / 2] ^= 1;
    const jobs::VerifyReport report =
        jobs::verify_source(source::open(directory.write_file("a.chd", chd)), progress);
    REQUIRE(report.diagnostics.size() == 1);
    CHECK_THAT(report.diagnostics[0].message, Catch::StartsWith("corrupt CHD data in sectors"));
}

TEST_CASE_METHOD(CorruptDiscFixture, "A disc file has the format of its content, and keeps its name") {
    const io::NodePtr node = io::find_node(open_image({.disc_files = true}).root, "LOGO.DAT");
    CHECK(format::get_kind_name(node->get_info()) == "tim");
    CHECK(node->get_info().extension.empty());
}
