#include "demo/demo_tree.hpp"
#include "support/process.hpp"

#include "psx/tim_format.hpp"
#include "sky/mission_sky.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/mission/mission.hpp>

#include <catch2/catch.hpp>

#include <set>

using namespace ac3;

namespace {

mission::Mission load_record_mission(const io::NodePtr& root, std::size_t record) {
    return mission::load_mission(*root->open_child(record), root->open_child(0).get());
}

std::set<std::string> collect_tim_traits(ByteSpan bytes) {
    const psx::Tim tim = get_or_throw(psx::parse_tim(bytes));
    const io::Rect palettes = tim.palettes.value_or(psx::TimBlock{}).rect;
    const std::uint8_t* pixels = tim.pixels.data.data();
    std::set<std::string> traits{
        fmt::format("{} bpp", psx::get_bits_per_pixel(tim.depth)),
        fmt::format("palettes {}x{}", palettes.width, palettes.height),
        fmt::format("palette at {}", palettes.x),
        fmt::format("padding {}", &bytes.back() + 1 - pixels - tim.pixels.data.size())};
    traits.insert(load_le<std::uint32_t>(pixels - 12) < tim.pixels.data.size() + 12 ? "short length" : "");
    traits.insert(tim.has_pixels() ? "" : "no pixels");
    traits.insert(tim.depth == psx::Depth::bits4 && !tim.palettes ? "no palette" : "");
    return traits;
}

} // namespace

TEST_CASE("Demo output depends on the seed but not on the thread count") {
    const std::string digest = test::compute_sha256(demo::make_archive().body);
    CHECK(test::compute_sha256(demo::make_archive({.seed = 2}).body) != digest);
    const ThreadLimit thread_limit(1);
    CHECK(test::compute_sha256(demo::make_archive().body) == digest);
}

TEST_CASE("The demo has a mission for each mode and effect") {
    const demo::Archive archive = demo::make_archive();
    const io::NodePtr root = test::open_tree(archive);
    const auto load_sky_file = [&](std::size_t record) {
        return mission::parse_sky_file(load_record_mission(root, record).files.sky);
    };
    CHECK(load_sky_file(demo::record::noon).get_mode() == mission::SkyMode::sky);
    CHECK(load_sky_file(demo::record::underground).get_mode() == mission::SkyMode::underground);
    CHECK(load_sky_file(demo::record::space).get_mode() == mission::SkyMode::space);
    CHECK(load_sky_file(demo::record::electrosphere).get_mode() == mission::SkyMode::electrosphere);
    CHECK(load_sky_file(demo::record::noon).effect == 1);
    CHECK(load_sky_file(demo::record::overcast).effect == 2);
    CHECK(load_sky_file(demo::record::night).effect == 3);
    CHECK(load_sky_file(demo::record::space).effect == 4);
    CHECK(load_sky_file(demo::record::sprite_field).effect == 5);
    CHECK(load_sky_file(demo::record::sunset).reflection != PSXRGB{});
    CHECK((load_sky_file(demo::record::night).flags & mission::SkyboxFile::stars_flag) != 0);
    CHECK(mission::parse_cloud_file(load_record_mission(root, demo::record::overcast).files.clouds)
              .layer_subtract == 1);
    CHECK(archive.titles.starts_with("5\tFirst Light\n6\tNorthern Noon\n"));
    CHECK_FALSE(archive::parse_index(archive.index).is_japanese());
    CHECK_THROWS_AS(demo::make_archive({.scale = demo::max_scale + 1}), UsageError);
}

TEST_CASE("No demo sky needs a fallback texture") {
    const io::NodePtr root = test::open_tree(demo::make_archive());
    for (std::size_t record = demo::record::dawn; record <= demo::record::sprite_field; ++record) {
        CAPTURE(record);
        CHECK(sky::MissionSky(load_record_mission(root, record)).collect_warnings({}).empty());
    }
}

TEST_CASE("Demo sky textures are not overwritten in VRAM, have STP set, and the ring is seamless") {
    const io::NodePtr root = test::open_tree(demo::make_archive());
    for (std::size_t record = demo::record::dawn; record <= demo::record::night; ++record) {
        const mission::Mission loaded = load_record_mission(root, record);
        const psx::Vram& vram = *loaded.vram;
        for (const int row : {265, 266, 267, 268, 269, 311, 312, 313, 314, 315, 316, 317}) {
            REQUIRE(vram.at(352, row).is_transparent());
            for (int entry = 1; entry < 16; ++entry) {
                REQUIRE(vram.at(352 + entry, row).has_stp());
            }
        }
        int seam_difference = 0;
        for (int y = 0; y < 128; ++y) {
            seam_difference +=
                std::abs((vram.at(639, 384 + y).word >> 12) - (vram.at(576, 384 + (y + 64) % 128).word & 15));
        }
        CHECK(seam_difference < 128);
    }
}

TEST_CASE("The small demo has every TIM edge case and both ULZ versions") {
    std::set<std::string> traits;
    test::for_each_node(*test::open_tree(demo::make_archive()), [&](const io::Node& node) {
        if (node.get_info().format == &psx::get_tim_format()) {
            traits.merge(collect_tim_traits(node.get_bytes()));
        }
        for (const io::CompressionLayer& compression : node.get_info().compression_layers) {
            traits.insert(fmt::format("version {}", compression.version));
        }
    });
    for (const char* expected_trait :
         {"4 bpp", "8 bpp", "16 bpp", "24 bpp", "short length", "no pixels", "no palette", "palette at 960",
          "palette at 511", "padding 2", "palettes 16x2", "palettes 16x64", "palettes 32x1", "palettes 48x1",
          "palettes 64x1", "palettes 64x4", "version 0", "version 2"}) {
        INFO(expected_trait);
        CHECK(traits.contains(expected_trait));
    }
}

TEST_CASE("bchunk and isoinfo read the demo disc") {
    const test::TemporaryDirectory temporary_directory;
    io::Progress progress;
    const test::fs::path cue = demo::write_disc(temporary_directory / "new", {}, {}, progress);
    test::run_program_checked({"bchunk", temporary_directory / "new/demo.bin", cue, "track"},
                              temporary_directory.get_path());
    const auto extract_file = [&](const std::string& name) {
        return test::run_program_checked(
            {"isoinfo", "-i", temporary_directory / "track01.iso", "-x", '/' + name + ";1"});
    };
    const demo::Archive archive = demo::make_archive();
    CHECK((extract_file("ACE.BPB") == as_text(archive.body)));
    CHECK(extract_file("TITLES.TXT") == archive.titles);
    CHECK_THAT(extract_file("SYSTEM.CNF"), Catch::Contains("DEMO_000.01"));
    CHECK(extract_file("DEMO_000.01").starts_with("PS-X EXE"));
    CHECK_THROWS_WITH(demo::write_disc(temporary_directory / "new", {}, {}, progress),
                      Catch::Contains("demo.cue"));
}
