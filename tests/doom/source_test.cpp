#include "support/files.hpp"
#include "support/wad_builders.hpp"

#include <ac3/jobs/extract.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;

TEST_CASE("A WAD opens as a source whose skies are selected by map name, map number or texture name") {
    const TemporaryDirectory temporary_directory;
    const source::Source wad = source::open(
        temporary_directory.write_file("game.bin", serialise_wad(make_test_iwad(doom::Engine::hexen))),
        {.pwad_paths = {temporary_directory.write_file(
             "mod.wad",
             serialise_wad(
                 {{"MAPINFO", make_text_lump("map 9 \"A\" sky1 SKYFOG 0 sky2 SKY2 0 doublesky")}}))}});
    CHECK(wad.kind == source::SourceKind::wad);
    CHECK(wad.files.size() == 2);
    CHECK(wad.skies->list().skies.size() == 8);
    CHECK(wad.skies->find_sky("map09").label == "MAP09 SKYFOG");
    CHECK(wad.skies->find_sky("9").label == "MAP09 SKYFOG");
    CHECK(render_engine_screen(*wad.skies->open(wad.skies->find_sky("MAP09")), 0).at(0, 10).r == 110);
    CHECK(render_engine_screen(*wad.skies->open(wad.skies->find_sky("skyfog")), 0).at(0, 10).r == 0);
    CHECK_THROWS_WITH(wad.skies->find_sky("MAP77"), Catch::Contains("MAP01 SKY1"));
    CHECK_THROWS_AS(wad.skies->find_sky(""), UsageError);
}

TEST_CASE("Extracting a WAD writes its lumps, and PNG images if the png option is set") {
    const TemporaryDirectory temporary_directory;
    const source::Source wad = source::open(
        temporary_directory.write_file("game.wad", serialise_wad(make_test_iwad(doom::Engine::heretic))));
    io::Progress progress;
    const bool png = GENERATE(false, true);
    CHECK(jobs::extract_nodes(wad, temporary_directory / "out", {.png = png}, progress).diagnostics.empty());
    const auto files = read_directory(temporary_directory / "out");
    CHECK(files.at("lumps/PLAYPAL.lmp") == make_playpal());
    CHECK(files.contains("lumps/E2M1/SECTORS.lmp"));
    for (const char* image_path : {"flats/FLOOR.png", "patches/SKY1.png", "textures/SKY1.png"}) {
        CHECK(files.contains(image_path) == png);
    }
}

TEST_CASE("A PWAD without an IWAD lists only its lumps and warns that option 'with' is required") {
    const TemporaryDirectory temporary_directory;
    Lumps lumps;
    add_map(lumps, "MAP01", "F_SKY1");
    const source::Source wad = source::open(temporary_directory.write_file("mod.wad", serialise_wad(lumps)));
    CHECK(wad.diagnostics.empty());
    CHECK(wad.root->get_child_count() == 1);
    CHECK_THAT(wad.warnings.at(0), Catch::Contains("option 'with'"));
    CHECK_THROWS_WITH(wad.skies->open(wad.skies->find_sky("")), Catch::Contains("open the game's IWAD"));
}
