#include "support/sources.hpp"

#include <ac3/mission/mission.hpp>
#include <ac3/mission/slots.hpp>
#include <ac3/mission/titles.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

/// Returns `mission` with an invalid ULZ version in `slot`; the magic stays valid.
Bytes corrupt_slot_version(Bytes mission, std::size_t slot) {
    mission[load_le<std::uint32_t>(&mission[4 + 4 * slot]) + 7] = 9;
    return mission;
}

} // namespace

TEST_CASE("A mission's cloud file is a leaf, although its header is a valid container header") {
    const io::NodePtr root = open_item_bytes(make_mission());
    CHECK(mission::is_mission(*root));
    CHECK(root->open_child(0)->get_info().format == &mission::get_sky_format());
    CHECK(root->open_child(9)->get_info().format == &mission::get_cloud_format());
    CHECK(root->open_child(9)->get_child_count() == 0);
}

TEST_CASE("Mission detection requires more than a slot count of 17, and tolerates one invalid slot") {
    std::vector<Bytes> tiles(17, Bytes(124));
    tiles[0].resize(312);
    CHECK_FALSE(mission::is_mission(*open_item_bytes(make_container(tiles))));
    CHECK_FALSE(
        mission::is_mission(*open_item_bytes(make_container(std::vector(17, compress_ulz(make_tim({})))))));
    CHECK(mission::is_mission(*open_item_bytes(make_mission({{0, Bytes(120)}}))));
    CHECK(mission::is_mission(*open_item_bytes(corrupt_slot_version(make_mission(), 0))));
}

TEST_CASE("Textures are uploaded from the shared record, then from slot 15 down to 11") {
    const auto make_palette_container = [](int x) {
        return make_container({make_tim({.palette = {{x, 300, 16, 1}}})});
    };
    const mission::Mission loaded = mission::load_mission(
        *open_item_bytes(make_mission({{15, make_palette_container(1)}, {11, make_palette_container(2)}})),
        open_item_bytes(make_palette_container(0)).get());
    CHECK(loaded.textures.size() == 4);
    CHECK(loaded.vram->at(1, 300).word == 0);
    CHECK(loaded.vram->at(2, 300).word == 0);
    CHECK(loaded.vram->at(16, 300).word == 14);
}

TEST_CASE("A corrupt cloud file or texture yields a diagnostic, and a corrupt sky file throws") {
    const mission::Mission loaded = mission::load_mission(
        *open_item_bytes(corrupt_slot_version(corrupt_slot_version(make_mission(), 9), 14)), nullptr);
    REQUIRE(loaded.diagnostics.size() == 2);
    CHECK(loaded.diagnostics[0].path == "0009");
    CHECK(loaded.diagnostics[1].path == "0014");
    CHECK_THROWS_WITH(
        mission::load_mission(*open_item_bytes(corrupt_slot_version(make_mission(), 0)), nullptr),
        Catch::StartsWith("0000: unknown ULZ version 9"));
}

TEST_CASE("Out-of-range sky fields produce warnings") {
    const auto& validate_content = mission::get_sky_format().validate_content;
    CHECK(validate_content(mission::write_sky_file(make_valid_sky())).empty());
    mission::SkyboxFile sky = make_valid_sky();
    sky.lower_y = 1;
    sky.slot_count = 17;
    CHECK(validate_content(mission::write_sky_file(sky)).size() == 2);
}

TEST_CASE("Title parsing accepts any separator, line ending, BOM and CSV quoting") {
    const mission::Titles expected{{5, "First Light"}, {6, "Noon, at last"}};
    CHECK(mission::parse_titles("5\tFirst Light\n6\tNoon, at last\n") == expected);
    CHECK(mission::parse_titles("\xEF\xBB\xBF"
                                "0005;First Light \r\n\r\n 6  Noon, at last") == expected);
    CHECK(mission::parse_titles("record,title\r5,First Light\r6,Noon, at last") == expected);
    CHECK(mission::parse_titles("\"5\",\"First Light\"\n6,\"Noon, at last\"") == expected);
    CHECK(mission::parse_titles(R"(7,"The ""Big"" One")").at(7) == R"(The "Big" One)");
    CHECK(mission::get_japanese_titles().at(11) == "Ghosts of the Past");
    CHECK_FALSE(mission::get_japanese_titles().contains(54));
}

} // namespace ac3::test
