// Interoperability tests against third-party programs: DeuTex, Chocolate Doom and Crispy Doom.
#include "support/process.hpp"
#include "support/wad_builders.hpp"

#include "core/reader.hpp"
#include "core/text.hpp"
#include "demo/demo.hpp"
#include "sky/mission_sky.hpp"
#include <ac3/archive/tree.hpp>
#include <ac3/format/format.hpp>
#include <ac3/io/png.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

#include <numbers>
#include <numeric>

using namespace ac3;
using namespace ac3::test;

namespace {

const fs::path freedoom2 = freedoom_directory / "freedoom2.wad";

struct ScreenRect {
    int x;
    int y;
    int width;
    int height;
};

/// The screen region above the walls of make_open_sector_pwad().
constexpr ScreenRect open_sky_area{0, 0, 320, 90};

/// MAP01 is one large square sector with a sky ceiling. A single convex subsector needs no BSP nodes.
Bytes make_open_sector_pwad(int heading) {
    constexpr int half_extent = 3000;
    Bytes lines;
    Bytes segments;
    for (int i = 0; i < 4; ++i) {
        append_bytes(lines, encode_int16_array({i, (i + 1) % 4, 1, 0, 0, 0, -1}));
        append_bytes(segments, encode_int16_array({i, (i + 1) % 4, 0x4000 - 0x4000 * i, i, 0, 0}));
    }
    return doom::write_wad(
        doom::WadKind::pwad,
        Lumps{{"MAP01"},
              {"THINGS", encode_int16_array({0, 0, (450 - heading) % 360, 1, 7})},
              {"LINEDEFS", lines},
              {"SIDEDEFS",
               concatenate_fields({encode_int16_array({0, 0}), encode_lump_name("-"), encode_lump_name("-"),
                                   encode_lump_name("STONE"), encode_int16_array({0})})},
              {"VERTEXES", encode_int16_array({-half_extent, -half_extent, -half_extent, half_extent,
                                               half_extent, half_extent, half_extent, -half_extent})},
              {"SEGS", segments},
              {"SSECTORS", encode_int16_array({4, 0})},
              {"NODES"},
              {"SECTORS", make_map_sector("GRASS1", "F_SKY1")},
              {"REJECT", {0}},
              {"BLOCKMAP", encode_int16_array({-64, -64, 1, 1, 5, 0, -1})}});
}

/// Runs `engine`, compares its screenshot with `expected` within `area`, and returns the screenshot.
io::Image check_engine_screenshot(const char* engine, const std::vector<CommandArgument>& arguments,
                                  const io::Image& expected, ScreenRect area) {
    const TemporaryDirectory temporary_directory;
    temporary_directory.write_file("expected.png", io::encode_png(expected));
    std::vector<CommandArgument> command{"xvfb-run",
                                         "-a",
                                         "-s",
                                         "-screen 0 320x200x24",
                                         "sh",
                                         get_project_path("tests/doom/screenshot.sh"),
                                         fmt::format("{}x{}+{}+{}", area.width, area.height, area.x, area.y),
                                         engine,
                                         "-iwad",
                                         freedoom2};
    command.insert(command.end(), arguments.begin(), arguments.end());
    run_program_checked(command, temporary_directory.get_path());
    io::Image screen = io::to_rgba(io::decode_png(read_bytes(temporary_directory / "screen.png")));
    int mismatch_count = 0;
    for (int y = area.y; y < area.y + area.height; ++y) {
        for (int x = area.x; x < area.x + area.width; ++x) {
            // The engines add 1 to dark channels and keep six bits of each, as a VGA card does.
            const auto is_channel_close = [&](std::uint8_t io::Rgba::* channel) {
                return std::abs(screen.at(x, y).*channel - expected.at(x, y).*channel) <= 3;
            };
            mismatch_count += is_channel_close(&io::Rgba::r) && is_channel_close(&io::Rgba::g) &&
                                      is_channel_close(&io::Rgba::b)
                                  ? 0
                                  : 1;
        }
    }
    CHECK(mismatch_count == 0);
    return screen;
}

int count_mismatched_opaque_pixels(const io::Image& actual, const io::Image& expected) {
    REQUIRE((actual.width == expected.width && actual.height == expected.height));
    return std::transform_reduce(actual.pixels.begin(), actual.pixels.end(), expected.pixels.begin(), 0,
                                 std::plus(),
                                 [](io::Rgba a, io::Rgba b) { return b.a != 0 && a != b ? 1 : 0; });
}

} // namespace

TEST_CASE("Every flat and patch of Freedoom equals DeuTex's") {
    const auto [wad, option, alias] = GENERATE(table<std::string, std::string, std::string>(
        {{"freedoom1.wad", "-doom", "doom.wad"}, {"freedoom2.wad", "-doom2", "doom2.wad"}}));
    const TemporaryDirectory temporary_directory;
    fs::create_symlink(freedoom_directory / wad, temporary_directory / alias);
    run_program_checked({"deutex", option, ".", "-flats", "-sprites", "-patches", "-xtract", alias},
                        temporary_directory.get_path());
    const io::NodePtr root = doom::open_tree(doom::open_game(std::vector{freedoom_directory / wad}));
    for (const char* kind : {"flats", "patches"}) {
        const io::NodePtr directory = io::find_node(root, kind);
        CHECK(directory->get_child_count() >= io::list_directory(temporary_directory / kind).size());
        CHECK(directory->get_child_count() > 200);
        for (std::size_t i = 0; i < directory->get_child_count(); ++i) {
            const std::string name = to_lower(directory->get_child_name(i));
            INFO(name);
            // DUMMY2 is all index 247, which DeuTex uses for transparency.
            if (name != "dummy2") {
                // Two sprites are patches too.
                const fs::path file =
                    temporary_directory / (name.starts_with("tfog") ? "sprites" : kind) / (name + ".png");
                const io::AnyImage expected = io::decode_png(read_bytes(file));
                CHECK(count_mismatched_opaque_pixels(
                          io::to_rgba(format::decode_image(*directory->open_child(i), 0)),
                          io::to_rgba(expected)) == 0);
            }
        }
    }
}

TEST_CASE("The console style matches Chocolate Doom's screenshot") {
    const doom::GamePtr game = doom::open_game(std::vector{freedoom2});
    const sky::SkyPtr sky = doom::open_sky(*game, doom::list_maps(*game).maps.at(3).sky);
    SECTION("at the start of Freedoom's MAP04") {
        const SharedBytes things = io::find_node(doom::open_tree(game), "lumps/MAP04/THINGS")->get_bytes();
        // A thing is x, y, an angle anticlockwise from east, a type and flags. Type 1 is the player.
        std::size_t player_offset = 0;
        while (Reader(things).read<std::int16_t>(player_offset + 6, "a thing") != 1) {
            player_offset += 10;
        }
        const int heading = 90 - load_le<std::int16_t>(things.data() + player_offset + 4);
        check_engine_screenshot("chocolate-doom", {"-warp", "4"}, render_engine_screen(*sky, heading),
                                {86, 0, 148, 56});
    }
    SECTION("across the whole screen, facing south-west") {
        const TemporaryDirectory temporary_directory;
        check_engine_screenshot(
            "chocolate-doom",
            {"-warp", "1", "-file", temporary_directory.write_file("yard.wad", make_open_sector_pwad(225))},
            render_engine_screen(*sky, 225), open_sky_area);
    }
}

TEST_CASE("Crispy Doom renders an exported demo sky with the sun at the expected position") {
    const demo::Archive files = demo::make_archive();
    const io::NodePtr root =
        archive::open_archive(std::make_shared<archive::Archive>(files.index, io::open_memory(files.body)),
                              source::get_builtin_formats());
    const sky::MissionSky noon(mission::load_mission(*root->open_child(demo::record::noon), nullptr));
    const TemporaryDirectory temporary_directory;
    const fs::path pwad = temporary_directory.write_file(
        "sky.wad", doom::build_sky_pwad(noon, {}, *doom::open_game(std::vector{freedoom2}), {}));
    const sky::SkyPtr exported_sky =
        doom::open_sky(*doom::open_game(std::vector{freedoom2, pwad}), {{"SKY1"}});
    const io::Image screen = check_engine_screenshot(
        GENERATE("crispy-doom", "chocolate-doom"),
        {"-warp", "1", "-file", pwad, temporary_directory.write_file("yard.wad", make_open_sector_pwad(180))},
        render_engine_screen(*exported_sky, 180), open_sky_area);

    const render::Direction sun = noon.get_sun_direction().value_or(render::Direction{});
    const auto convert_angle_to_pixels = [](double degrees) {
        return static_cast<int>(160 * std::tan(degrees * std::numbers::pi / 180));
    };
    const int column_offset = convert_angle_to_pixels(sun.heading - 180);
    const int row = 100 - convert_angle_to_pixels(sun.elevation);
    CHECK(screen.at(160 + column_offset, row).r > 240);
    CHECK(screen.at(160 - column_offset, row).r < 160);
    CHECK(screen.at(160 + column_offset, row - 14).r < 160);
}
