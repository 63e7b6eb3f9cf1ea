#include "support/builders.hpp"
#include "support/process.hpp"

#include "core/text.hpp"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include <set>

namespace ac3::test {

TEST_CASE("sky set takes flags, names and degrees, and echoes each change in both units") {
    const TemporaryDirectory directory;
    const fs::path game =
        write_archive(directory, "game", make_archive({make_text_bytes("code"), make_mission()}));
    const ProcessResult result = run_ac3tool({"sky", "set", game, "stars=on", "mode=space", "effect=rain",
                                              "sunHeading=270deg", "tallRing=on", "-o", directory / "mod"});
    REQUIRE(result.status == 0);
    for (const char* change :
         {"0001/0000 flags.stars: 0 (off) -> 1 (on)", "0001/0000 flags.mode: 1 (sky) -> 3 (space)",
          "0001/0000 effect: 0 (none) -> 2 (rain)", "0001/0000 sunHeading: 1024 (90°) -> 3072 (270°)",
          "0001/0009 ringFlags.tallRing: 0 (off) -> 1 (on)"}) {
        CHECK_THAT(result.err, Catch::Contains(change));
    }
    const mission::SkyboxFile sky = mission::parse_sky_file(read_bytes(directory / "mod/0001/0000.sky"));
    CHECK(std::array<int, 3>{sky.flags & 0x107, sky.effect, sky.sun_heading} == std::array{0x103, 2, 3072});

    const auto report = nlohmann::json::parse(run_ac3tool_checked(
        {"sky", "set", game, "sunHeading=512", "zenith=#010203", "-o", directory / "mod", "--json"}));
    CHECK(!report["files"].empty());
    CHECK(report["changes"] == nlohmann::json::parse(R"([
        {"path": "0001/0000", "name": "sunHeading", "old_value": 3072, "old_display": "270°",
         "value": 512, "display": "45°"},
        {"path": "0001/0000", "name": "zenith", "old_value": "#203880", "old_display": null,
         "value": "#010203", "display": null}])"));
}

TEST_CASE("sky show lists the known fields first, under distinct headings") {
    const TemporaryDirectory directory;
    const std::string text =
        run_ac3tool_checked({"sky", "show", directory.write_file("mission.bin", make_mission())});
    std::vector<std::string_view> headings;
    for (const std::string_view line : split_text(text, "\n")) {
        if (line.ends_with(" file)")) {
            headings.push_back(line.substr(0, line.find(" (")));
        }
    }
    REQUIRE(headings.size() > 10);
    CHECK(headings.front() == "Mode and effects");
    CHECK(std::set(headings.begin(), headings.end()).size() == headings.size());
    CHECK(text.find("  trailColour") < text.find("  unknown00"));
    CHECK_THAT(text, Catch::Contains("1024 (90°)") && Catch::Contains("1 (sky)"));
}

} // namespace ac3::test
