#include "support/files.hpp"
#include "support/wad_builders.hpp"

#include <ac3/io/png.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

namespace {

doom::GamePtr open_doom_with_pwads(std::vector<Lumps> pwads) {
    pwads.insert(pwads.begin(), make_test_iwad(doom::Engine::doom));
    return open_game_from_lumps(pwads);
}

/// Returns the front skies of MAP01 and MAP02.
std::string get_first_sky_names(const std::vector<Lumps>& pwads) {
    const std::vector<doom::Map> maps = doom::list_maps(*open_doom_with_pwads(pwads)).maps;
    return maps.at(0).sky.front.texture + ' ' + maps.at(1).sky.front.texture;
}

sky::SkyPtr open_first_sky(const std::vector<Lumps>& pwads) {
    const doom::GamePtr game = open_doom_with_pwads(pwads);
    return doom::open_sky(*game, doom::list_maps(*game).maps.at(0).sky);
}

io::Rgba render_first_sky_pixel(const std::vector<Lumps>& pwads) {
    return render_engine_screen(*open_first_sky(pwads), 90).at(159, 30);
}

doom::OutputLump make_script_lump(std::string name, std::string_view text) {
    return {std::move(name), make_text_lump(text)};
}

Bytes make_solid_patch(int index, int width = 256) {
    return make_patch_lump(width, 128, [index](int, int) { return index; });
}

} // namespace

TEST_CASE("A sky name selects a patch or a flat if no texture has it") {
    CHECK(render_first_sky_pixel({{make_script_lump("MAPINFO", "map MAP01 \"x\" sky1 ROWS 0")}}).r == 30);
    CHECK(render_first_sky_pixel({{make_script_lump("MAPINFO", "map MAP01 \"x\" sky1 FLOOR 0")}}).r == 9);
    CHECK(render_first_sky_pixel(
              {{make_script_lump("MAPINFO", "map MAP01 \"x\" sky1 SKY2 0"), {"SKY2", make_solid_patch(77)}}})
              .r == 30);

    const TemporaryDirectory directory;
    const source::Source wad =
        source::open(directory.write_file("a.wad", serialise_wad(make_test_iwad(doom::Engine::doom))));
    CHECK(wad.skies->find_sky("rows").path == "lumps/ROWS");
    CHECK(wad.skies->find_sky("floor").path == "flats/FLOOR");
}

TEST_CASE("A TX_ lump overrides the textures of its own and earlier files, and a PNG keeps its colours") {
    const io::Rgba colour{12, 34, 210};
    const Lumps png_pwad{{"TX_START"}, {"SKY1", io::encode_png(io::Image(256, 128, colour))}, {"TX_END"}};
    CHECK(render_first_sky_pixel({png_pwad}) == colour);
    const doom::OutputLump textures{"TEXTURE1", make_texture_lump({{"SKY1", {256, 128}, {{0, 0, 1}}}})};
    CHECK(render_first_sky_pixel({png_pwad, {textures}}).r == 30);
    CHECK(render_first_sky_pixel({{{"TX_START"}, {"SKY1", make_solid_patch(77)}, {"TX_END"}, textures}}).r ==
          77);
    CHECK(open_first_sky({png_pwad})->collect_warnings({}).empty());
    CHECK_THAT(open_first_sky({{{"TX_START"}, {"SKY1", make_solid_patch(77, 300)}, {"TX_END"}}})
                   ->collect_warnings({})
                   .at(0),
               Catch::Contains("300 x 128"));
}

TEST_CASE("Map definitions follow GZDoom's precedence") {
    const auto map_info = make_script_lump("MAPINFO", R"(map MAP01 "x" { sky1 = "SKY2" })");
    const auto zdoom_info = make_script_lump("ZMAPINFO", R"(map MAP02 "x" { sky1 = "SKY3" })");
    const auto universal_info =
        make_script_lump("UMAPINFO", R"(MAP MAP01 { levelname = "x" } MAP MAP02 { skytexture = "SKYFOG" })");
    CHECK(get_first_sky_names({{map_info, universal_info}}) == "SKY2 SKY1");
    CHECK(get_first_sky_names({{zdoom_info, map_info, universal_info}}) == "SKY1 SKY3");
    CHECK(get_first_sky_names({{map_info}, {universal_info}}) == "SKY2 SKYFOG");
    CHECK(get_first_sky_names({{universal_info}, {zdoom_info}}) == "SKY1 SKY3");
}

TEST_CASE("gamedefaults applies to later definitions in all lumps, and defaultmap only within its lump") {
    CHECK(
        get_first_sky_names({{make_script_lump(
            "MAPINFO",
            "map MAP01 \"x\" { sky1 = \"SKY2\" } gamedefaults { sky1 = \"SKY3\" } map MAP02 \"y\" { }")}}) ==
        "SKY2 SKY3");
    CHECK(get_first_sky_names(
              {{make_script_lump(
                   "MAPINFO", "gamedefaults { sky1 = SKY3 } defaultmap { sky1 = SKY2 } map MAP01 \"x\" { }")},
               {make_script_lump("MAPINFO", "adddefaultmap { } map MAP02 \"y\" { }")}}) == "SKY2 SKY3");
}

TEST_CASE("Sky speeds are in 1/256 column from the first numbered map to the end of its lump") {
    const std::vector<doom::Map> maps =
        doom::list_maps(*open_doom_with_pwads({{make_script_lump(
                            "MAPINFO", R"(defaultmap sky1 SKY2 2 map 1 "x" map MAP02 "y" sky1 SKY2 64)")}}))
            .maps;
    CHECK(maps.at(0).sky.front.speed == 2);
    CHECK(maps.at(1).sky.front.speed == 0.25);
}

TEST_CASE("include reads another lump, and a missing or cyclic one is reported") {
    const auto root = make_script_lump("ZMAPINFO", "include \"mapdefs\"\nmap MAP02 \"y\" { sky1 = SKY2 }");
    CHECK(get_first_sky_names({{root, make_script_lump("MAPDEFS", "map MAP01 \"x\" { sky1 = \"SKY3\" }")}}) ==
          "SKY3 SKY2");
    CHECK_THAT(doom::list_maps(*open_doom_with_pwads({{root}})).warnings.at(0),
               Catch::Contains("MAPDEFS is missing"));
    const doom::MapList cyclic = doom::list_maps(
        *open_doom_with_pwads({{root, make_script_lump("MAPDEFS", "include MAPDEFS include MAPDEFS")}}));
    CHECK_THAT(cyclic.diagnostics.at(0).message, Catch::Contains("exceeds the limit"));
}

TEST_CASE("A texture part without a patch is skipped with a warning") {
    const auto make_pwad = [](const std::vector<doom::TexturePart>& parts) {
        return Lumps{{"PNAMES", make_pnames({"ROWS", "LOST"})},
                     {"TEXTURE1", make_texture_lump({{"SKY1", {256, 128}, parts}})}};
    };
    const Lumps pwad = make_pwad({{0, 0, 0}, {0, 0, 1}, {0, 0, 0xFFFF}});
    CHECK(render_first_sky_pixel({pwad}).r == 30);
    CHECK_THAT(open_first_sky({pwad})->collect_warnings({}).at(0),
               Catch::Contains("without 2 parts") && Catch::Contains("LOST"));
    CHECK_THROWS_WITH(open_first_sky({make_pwad({{0, 0, 1}})}), Catch::Contains("patch LOST is missing"));
}

TEST_CASE("An unread lump is reported only if it can affect the sky") {
    const auto collect_sky_warnings = [](const char* name, const char* text) {
        return open_first_sky({{make_script_lump(name, text)}})->collect_warnings({});
    };
    CHECK_THAT(collect_sky_warnings("SKYDEFS", R"({"skies":[{"type":2,"name":"SKY1"}]})").at(0),
               Catch::Contains("SKYDEFS"));
    CHECK_THAT(collect_sky_warnings("TEXTURES", "texture sky1, 256, 128 { patch ROWS, 0, 0 }").at(0),
               Catch::Contains("TEXTURES"));
    CHECK(collect_sky_warnings("TEXTURES", "// SKY1\ntexture SKY10, 256, 128 { }").empty());
    CHECK_THROWS_WITH(open_first_sky({{make_script_lump("MAPINFO", "map MAP01 \"x\" sky1 NEWSKY 0"),
                                       make_script_lump("TEXTURES", "texture NEWSKY, 256, 128 { }")}}),
                      Catch::Contains("the lump TEXTURES"));

    const auto collect_map_warnings = [](const char* name, const char* text) {
        return doom::list_maps(*open_doom_with_pwads({{make_script_lump(name, text)}})).warnings;
    };
    CHECK_THAT(collect_map_warnings("EMAPINFO", "[MAP01]\nskyname=SKY3").at(0), Catch::Contains("EMAPINFO"));
    CHECK_THAT(collect_map_warnings("DMAPINFO", "map MAP01 \"x\" { sky1 = \"SKY3\", 0 }").at(0),
               Catch::Contains("DMAPINFO"));
    CHECK(collect_map_warnings("EMAPINFO", "[MAP01]\nlevelname=x").empty());
}
