#include "support/wad_builders.hpp"

#include "sky/cylinder_sky.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using doom::Engine;

namespace {

std::string format_map_skies(const doom::GamePtr& game) {
    std::string text;
    for (const doom::Map& map : doom::list_maps(*game).maps) {
        text += fmt::format("{}={}{} ", map.name, map.sky.front.texture, map.uses_sky_flat ? "" : "(unseen)");
    }
    return text;
}

doom::MapSky parse_first_map_sky(Engine engine, const std::string& lump, std::string_view text) {
    return doom::list_maps(*open_game_from_lumps({make_test_iwad(engine), {{lump, make_text_lump(text)}}}))
        .maps.at(0)
        .sky;
}

sky::SkyPtr open_sky_texture(Engine engine, const std::string& texture) {
    return doom::open_sky(*open_game_from_lumps({make_test_iwad(engine)}), {{texture}});
}

/// Renders the smooth style and returns the pixel in the view direction.
io::Rgba render_centre_pixel(const sky::Sky& sky, double heading, double pitch, double time = 0) {
    return sky::render(sky, {.camera = {.heading = heading, .pitch = pitch, .fov = 1},
                             .width = 3,
                             .height = 3,
                             .time = time})
        .at(1, 1);
}

} // namespace

TEST_CASE("Each engine selects the default sky by episode or map number") {
    CHECK(format_map_skies(open_game_from_lumps({make_test_iwad(Engine::doom)})) ==
          "MAP01=SKY1 MAP02=SKY1(unseen) MAP09=SKY1 MAP11=SKY1 MAP12=SKY2(unseen) MAP20=SKY2 MAP21=SKY3 "
          "MAP32=SKY3(unseen) ");
    CHECK(format_map_skies(open_game_from_lumps({make_test_iwad(Engine::heretic)})) ==
          "E1M1=SKY1 E2M1=SKY2 E3M1=SKY3 E4M1=SKY1 E5M1=SKY3 E6M1=SKY1 ");
    CHECK_THAT(format_map_skies(open_game_from_lumps({make_test_iwad(Engine::strife)})),
               Catch::StartsWith("MAP01=SKYMNT02 MAP02=SKYMNT02(unseen) MAP09=SKYMNT01 ") &&
                   Catch::EndsWith("MAP32=SKYMNT02(unseen) "));
    CHECK_THAT(format_map_skies(doom::open_game(std::vector{freedoom_directory / "freedoom1.wad"})),
               Catch::Contains("E4M1=SKY4"));
}

TEST_CASE("A PWAD's map replaces the IWAD's, in either map format") {
    const Lumps pwad{
        {"MAP02"}, {"TEXTMAP", make_text_lump("sector { textureceiling = \"f_sky1\"; }")}, {"ENDMAP"}};
    CHECK_THAT(format_map_skies(open_game_from_lumps({make_test_iwad(Engine::doom), pwad})),
               Catch::StartsWith("MAP01=SKY1 MAP02=SKY1 MAP09"));
}

TEST_CASE("MAPINFO skies parse in every dialect, with any line ending and with a BOM") {
    const doom::MapSky double_sky{{"SKYFOG", 0.5}, doom::SkyLayer{"SKY2", 0.25}};
    for (const char* text :
         {"map 1 \"Map of sky1\"\nsky1 SKYFOG 128\nsky2 SKY2 64 ; sky1 NO 0\ndoublesky\nmap 2 \"B\" sky1 "
          "SKY3 0",
          "\xEF\xBB\xBFMAP 01 \"A\"\r\n\r\n\tDoubleSky\r\nSKY2\tsky2\t64\r\nSKY1 skyfog 128",
          "; old\rmap 1 \"A\"\rsky1 SKYFOG 128\rsky2 SKY2 64\rdoublesky\r",
          "defaultmap { sky2 = \"SKY2\", 0.25 doublesky }\n/* map MAP02 */ map MAP01 \"\\\"A\" {\n"
          "sky1 = \"SKYFOG\", 0.5// sky1 = NO\n}"}) {
        INFO(text);
        CHECK(parse_first_map_sky(Engine::hexen, "MAPINFO", text) == double_sky);
    }
    CHECK(parse_first_map_sky(Engine::hexen, "MAPINFO", "map 1 \"A\" sky1 SKY3 0 sky2 SKY2 9") ==
          doom::MapSky{{"SKY3"}});
    CHECK(parse_first_map_sky(Engine::doom, "UMAPINFO", "MAP MAP01 { skytexture = \"SKY3\" }") ==
          doom::MapSky{{"SKY3"}});
}

TEST_CASE("Column 0 is due east, and columns run anticlockwise with four repeats per revolution") {
    const sky::SkyPtr sky = open_sky_texture(Engine::doom, "SKY1");
    for (const double heading : {90, 0, 180, -90}) {
        const io::Image screen = render_engine_screen(*sky, heading);
        CHECK(screen.at(160, 0).r == 0);
        CHECK(screen.at(159, 0).r == 1);
        CHECK(screen.at(0, 0).r == 128);
        CHECK(render_centre_pixel(*sky, heading - 30, 5).r == Approx(85).margin(1));
    }
    const sky::SkyPtr wide_sky = open_sky_texture(Engine::strife, "SKYMNT01");
    CHECK(render_engine_screen(*wide_sky, 60).at(160, 30).r == 85);
    CHECK(render_engine_screen(*wide_sky, 150).at(160, 30).r == 1);
    CHECK(render_centre_pixel(*wide_sky, 60, 5).r == Approx(85).margin(1));
}

TEST_CASE("The horizon row depends on the engine, and all rows of a 200-row patch are read") {
    const auto [engine, texture, top, horizon] = GENERATE(
        table<Engine, std::string, int, int>({{Engine::doom, "SKY2", 0, 100},
                                              {Engine::doom, "SKY3", 0, 100}, // its patch is placed at y = -8
                                              {Engine::heretic, "SKY2", 100, 200},
                                              {Engine::hexen, "SKY2", 100, 200},
                                              {Engine::strife, "SKYMNT02", 99, 71}}));
    const sky::SkyPtr sky = open_sky_texture(engine, texture);
    const io::Image screen = render_engine_screen(*sky, 0);
    CHECK(screen.height == 200);
    CHECK(screen.at(7, 0).r == top);
    CHECK(screen.at(7, 99).r == horizon - 1);
    // 14° up is a quarter of the 160 rows that make 45°.
    CHECK(render_centre_pixel(*sky, 0, 14.04).r == Approx(horizon - 40).margin(1));
}

TEST_CASE("The smooth sky has no seam above or below") {
    const sky::SkyPtr sky = open_sky_texture(Engine::doom, "SKY2");
    for (int pitch = -90; pitch < 90; ++pitch) {
        REQUIRE(std::abs(render_centre_pixel(*sky, 0, pitch).r - render_centre_pixel(*sky, 0, pitch + 1).r) <=
                5);
    }
}

TEST_CASE("Hexen's two layers scroll independently, and index 0 of the front layer is transparent") {
    const sky::SkyPtr sky = doom::open_sky(*open_game_from_lumps({make_test_iwad(Engine::hexen)}),
                                           {{"SKYFOG", 0.5}, doom::SkyLayer{"SKY1", 2}});
    const io::Image scrolled_screen = render_engine_screen(*sky, 90, 2);
    CHECK(scrolled_screen.at(160, 10).r == 140);
    CHECK(scrolled_screen.at(160, 90).r == 35);
    CHECK(render_centre_pixel(*sky, 90, 30, 2).r == Approx(140).margin(1));
    CHECK(render_centre_pixel(*sky, 90, 5, 2).r == Approx(35).margin(1));
}

TEST_CASE("The error for a missing sky texture includes its name") {
    CHECK_THROWS_WITH(open_sky_texture(Engine::doom, "SKY9"),
                      Catch::StartsWith("the sky SKY9 is not a texture"));
}

TEST_CASE("A PWAD export round trip preserves the sky's orientation for every engine") {
    const Engine engine = GENERATE(Engine::doom, Engine::heretic, Engine::hexen, Engine::strife);
    io::Image image(360, 120, {20, 235, 7});
    for (int i = 0; i < 100; ++i) {
        image.at(180 + 25 + i % 10, 60 - 15 + i / 10) = {200, 55, 7}; // centred on heading 30°, elevation 10°
    }
    const Bytes iwad = serialise_wad(make_test_iwad(engine));
    const Bytes pwad = doom::build_sky_pwad(sky::CylinderSky({sky::make_wrapping_layer(image)}), {},
                                            *open_game_from_bytes({iwad}), {});
    const doom::GamePtr game = open_game_from_bytes({iwad, pwad});
    CHECK(game->get_textures().size() == open_game_from_bytes({iwad})->get_textures().size());
    const sky::SkyPtr sky = doom::open_sky(*game, doom::list_maps(*game).maps.at(0).sky);
    CHECK(render_centre_pixel(*sky, 30, 10).r == 200);
    CHECK(render_centre_pixel(*sky, -30, 10).r == 20);
    CHECK(render_centre_pixel(*sky, 30, 2).r == 20);
    CHECK_THROWS_WITH(doom::build_sky_pwad(*sky, {}, *open_game_from_bytes({pwad}), {}),
                      Catch::Contains("a game's main WAD"));
}
