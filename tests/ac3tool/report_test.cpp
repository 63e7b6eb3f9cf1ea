#include "support/builders.hpp"
#include "support/process.hpp"
#include "support/reference_ulz.hpp"
#include "support/samples.hpp"

#include "disc/disc.hpp"
#include "disc/writer.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

namespace ac3::test {
namespace {

using Catch::Contains;
using Json = nlohmann::json;

Json run_json_report(std::vector<CommandArgument> arguments, int expected_status = 0) {
    arguments.emplace_back("--json");
    const ProcessResult result = run_ac3tool(std::move(arguments));
    INFO(result.err);
    REQUIRE(result.status == expected_status);
    return Json::parse(result.out);
}

/// A disc image with the European boot file, an archive of `records`, and ACE.EXE as its last file.
Bytes make_test_disc_image(const std::vector<Bytes>& records, std::uint32_t release_code = 0x1019,
                           std::string_view executable = "code") {
    const archive::ArchiveFiles files = make_archive(records, {.release_code = release_code});
    disc::NewDisc disc{"ACE3ES"};
    disc.add_file("SYSTEM.CNF", disc::make_system_cnf("SCES_020.66"));
    disc.add_file("ACE.BPH", files.index);
    disc.add_file("ACE.BPB", files.body);
    disc.add_file("ACE.EXE", make_text_bytes(executable));
    return disc::make_image(disc);
}

} // namespace

TEST_CASE("info, ls, missions and find follow their JSON schemas") {
    const TemporaryDirectory temporary_directory;
    const fs::path disc = temporary_directory.write_file(
        "a \"disc\" [1]", make_test_disc_image({make_container({compress_ulz(make_text_bytes("a word")), {}}),
                                                make_mission()}));
    CHECK(run_json_report({"info", disc})["release"] == "Ace Combat 3, Europe");
    CHECK(run_json_report({"ls", disc, "0"}) ==
          R"([{"path": "0000/0000", "kind": "data", "size": 6, "label": null, "format": null},
            {"path": "0000/0001", "kind": "empty", "size": 0, "label": null, "format": null}])"_json);
    CHECK(run_json_report({"ls", disc, "1.14", "-l"})[0]["vram"] ==
          R"({"x": 640, "y": 0, "width": 2, "height": 4})"_json);
    CHECK(run_json_report({"ls", disc, "-r", "-l"})[1]["ulz"] == R"({"version": 2, "bits": 10})"_json);
    const Json missions = run_json_report({"missions", disc});
    REQUIRE(missions.size() == 1);
    CHECK(missions[0]["record"] == 1);
    CHECK(missions[0].at("title").is_null());
    CHECK(run_json_report({"find", disc, "--text", "word"}) ==
          R"([{"path": "0000/0000", "offset": 2}])"_json);
    CHECK(run_json_report({"find", disc, "--hex", "ff fe fd"}).empty());
    CHECK(run_json_report({"fields", disc, "8"})[0]["values"] == R"([{"value": 115, "missions": [1]}])"_json);
}

TEST_CASE("sky show covers every byte once, and prints colour swatches only on a terminal") {
    const TemporaryDirectory temporary_directory;
    const fs::path mission = temporary_directory.write_file("mission.bin", make_mission());
    const Json sky_report = run_json_report({"sky", "show", mission});
    for (const auto& [key, size] : {std::pair("fields", 312), std::pair("cloud_fields", 40)}) {
        int next_offset = 0;
        for (const Json& field : sky_report[key]) {
            REQUIRE(field["offset"] == next_offset);
            next_offset += field["size"].get<int>();
        }
        CHECK(next_offset == size);
    }
    const Json& zenith = sky_report["fields"][10];
    CHECK(Json{zenith["name"], zenith["article"], zenith["confidence"], zenith["value"]} ==
          Json{"zenith", "zenithColor", "code", "#203880"});
    CHECK(sky_report["sun"] == R"({"elevation_degrees": 11.25, "heading_degrees": 90.0})"_json);
    CHECK_THAT(run_ac3tool_checked({"sky", "show", mission}), !Contains("\x1b"));
    const std::string command =
        fmt::format("NO_COLOR= '{}' sky show mission.bin", get_built_program_path("ac3tool").string());
    CHECK_THAT(run_program_checked({"script", "-qec", command, "/dev/null"}, temporary_directory.get_path()),
               Contains("\x1b[48;2;32;56;128m"));
}

TEST_CASE("sky set accumulates edits in its directory, and writes nothing for an invalid assignment") {
    const TemporaryDirectory temporary_directory;
    const fs::path archive_directory =
        write_archive(temporary_directory, "game", make_archive({make_text_bytes("code"), make_mission()}));
    run_ac3tool_checked(
        {"sky", "set", archive_directory, "zenithColor=#010203", "-o", temporary_directory / "mod"});
    run_ac3tool_checked({"sky", "set", archive_directory, "-m", "1", "sunHeading=-5", "ringY=-7", "-o",
                         temporary_directory / "mod"});
    CHECK(run_ac3tool({"sky", "set", archive_directory, "sunHeading=9", "nothing=1", "-o",
                       temporary_directory / "mod"})
              .status == 2);
    mission::SkyboxFile expected = make_valid_sky();
    expected.zenith = {1, 2, 3};
    expected.sun_heading = -5;
    CHECK(fs::remove(temporary_directory / "mod/ac3-extraction.json"));
    CHECK(read_directory(temporary_directory / "mod") ==
          std::map<std::string, Bytes>{
              {"0001/0000.sky", mission::write_sky_file(expected)},
              {"0001/0009.clouds", mission::write_cloud_file({.header = {1, 8}, .ring_y = -7})}});
    fs::remove(temporary_directory / "mod/0001/0009.clouds");
    CHECK_THAT(run_ac3tool({"sky", "set", temporary_directory / "mod/0001/0000.sky", "effect=1", "-o",
                            temporary_directory / "mod/0001"})
                   .err,
               Contains("is a source file"));
}

TEST_CASE("diff lists the deepest changed nodes, and its overlay patches disc A into disc B") {
    const TemporaryDirectory temporary_directory;
    const Bytes one = make_text_bytes("one ");
    const Bytes two = make_text_bytes("two ");
    const fs::path a = temporary_directory.write_file(
        "a.bin",
        make_test_disc_image(
            {make_container({compress_ulz(make_container({one, one})), one, {}, make_container({one})}),
             compress_ulz(one, 0)}));
    const fs::path b = temporary_directory.write_file(
        "b.bin", make_test_disc_image({make_container({compress_ulz(make_container({one, two})),
                                                       {},
                                                       compress_ulz(two),
                                                       make_container({one, two})}),
                                       compress_ulz(one, 2)},
                                      0x1019, "new code"));
    std::vector<std::string> changes;
    for (const Json& row : run_json_report({"diff", a, b, "-o", temporary_directory / "overlay"})) {
        changes.push_back(row["change"].get<std::string>() + ' ' + row["path"].get<std::string>());
    }
    CHECK(changes == std::vector<std::string>{"changed 0000/0000/0001", "removed 0000/0001",
                                              "added 0000/0002", "changed 0000/0003",
                                              "changed disc/ACE.EXE"});
    CHECK(read_directory(temporary_directory / "overlay").size() == 6);
    run_ac3tool_checked({"patch", a, temporary_directory / "overlay", "-o", temporary_directory / "c.bin"});
    CHECK(run_json_report({"diff", temporary_directory / "c.bin", b}).empty());
}

TEST_CASE("verify reports warnings without failing, and computes the census") {
    const TemporaryDirectory temporary_directory;
    mission::SkyboxFile out_of_range_sky = make_valid_sky();
    out_of_range_sky.sun_elevation = 2000;
    const Bytes overrun = encode_ulz_reference(make_text_bytes("fan made"), 0, 11, UlzVariant::fan).file;
    const Json verify_report = run_json_report(
        {"verify", temporary_directory.write_file(
                       "a.bin", make_test_disc_image(
                                    {overrun, make_mission({{0, mission::write_sky_file(out_of_range_sky)}})},
                                    0x0427))});
    CHECK(verify_report["ok"] == true);
    CHECK_THAT(verify_report["notes"].dump(),
               Contains("not a published one") &&
                   Contains("0x0427, but the boot file SCES_020.66 checks for 0x1019") &&
                   Contains("0000: ULZ version 0") && Contains("0001/0000: sunElevation"));
    const Json& census = verify_report["census"];
    CHECK(Json{census["records"], census["missions"], census["ulz_items"], census["tims"],
               census["ulz_decoded_bytes"]} == Json{2, 1, 17, 1, 8 + 312 + 40 + 13 * 4 + 88});
}

TEST_CASE("verify reports a sector that fails its EDC check, its record and a truncated file") {
    const TemporaryDirectory temporary_directory;
    Bytes image = make_test_disc_image({make_text_bytes("zero"), make_text_bytes("find this record")});
    const std::size_t byte_offset = as_text(image).find("find this record");
    image[byte_offset] = 'F';
    image.resize((byte_offset / 2352 + 1) * 2352);
    const fs::path disc = temporary_directory.write_file("a.bin", image);
    CHECK(run_ac3tool({"cat", disc, "1"}).status == 1);
    CHECK(run_ac3tool_checked({"cat", disc, "1", "--ignore-edc"}) == "Find this record");
    const Json diagnostics = run_json_report({"verify", disc}, 1)["problems"];
    REQUIRE(diagnostics.size() == 2);
    CHECK(diagnostics[0]["path"] == "0001");
    CHECK_THAT(diagnostics[0]["message"], Contains(fmt::format("sector {} ", byte_offset / 2352)));
    CHECK(diagnostics[1]["path"] == "disc/ACE.EXE");
}

TEST_CASE("verify prints the published census for the Japan Rev 1 index") {
    SKIP_WITHOUT_SAMPLES()
    const TemporaryDirectory temporary_directory;
    std::vector<Bytes> records;
    for (const TsvRow& row : read_tsv(get_sample_path("../jp-entry-sizes.tsv"))) {
        records.emplace_back(std::stoul(row.at("size_bytes")));
    }
    const std::string text = run_ac3tool_checked(
        {"verify", write_archive(temporary_directory, "",
                                 make_archive(records, {.release_code = 0x0427, .unknown = 0x1484}))});
    CHECK_THAT(text, Contains("tims                        0      18282") &&
                         Contains("ACE.BPH is that of Japan Rev 1, but ACE.BPB has another hash"));
}

} // namespace ac3::test
