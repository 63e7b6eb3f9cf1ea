#include "support/random.hpp"
#include "support/wad_builders.hpp"

#include <ac3/format/format.hpp>
#include <ac3/io/png.hpp>
#include <ac3/io/walk.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;
using doom::Engine;

namespace {

io::NodePtr find_game_node(const doom::GamePtr& game, std::string_view path) {
    return io::find_node(doom::open_tree(game), path);
}

io::Image decode_node_image(const doom::GamePtr& game, std::string_view path) {
    return io::to_rgba(format::decode_image(*find_game_node(game, path), 0));
}

/// Returns the paths of the nodes whose bytes or image throw FormatError.
std::vector<std::string> collect_unreadable_paths(const doom::GamePtr& game) {
    io::Progress progress;
    return io::walk<std::string>(*doom::open_tree(game), "", progress,
                                 [](const io::Node& visited_node, auto& unreadable_paths) {
                                     try {
                                         if (visited_node.get_info().image.image_count > 0) {
                                             static_cast<void>(format::decode_image(visited_node, 0));
                                         } else if (!io::has_children(visited_node.get_kind())) {
                                             static_cast<void>(visited_node.get_bytes());
                                         }
                                     } catch (const FormatError&) {
                                         unreadable_paths.push_back(visited_node.get_path());
                                     }
                                     return io::WalkAction::visit_children;
                                 });
}

} // namespace

TEST_CASE("Each of the four engines is detected and all of its nodes are readable") {
    const Engine engine = GENERATE(Engine::doom, Engine::heretic, Engine::hexen, Engine::strife);
    const doom::GamePtr game = open_game_from_lumps({make_test_iwad(engine)});
    CHECK(game->get_engine() == engine);
    CHECK(game->get_diagnostics().empty());
    CHECK(collect_unreadable_paths(game).empty());
    CHECK(decode_node_image(game, engine == Engine::strife ? "textures/skymnt01" : "textures/sky1.png")
              .at(77, 5)
              .r == 77);
}

TEST_CASE("A flat's dimensions are derived from its byte size, and extra rows are ignored") {
    const auto [length, side] =
        GENERATE(table<int, int>({{4096, 64}, {4160, 64}, {8192, 64}, {16384, 128}, {65536, 256}}));
    Bytes flat(length, 200);
    flat[side + 2] = 5;
    const io::Image image =
        decode_node_image(open_game_from_lumps({make_test_iwad(Engine::doom),
                                                {{"FF_START"}, {"F1_START"}, {"NEW", flat}, {"F_END"}}}),
                          "flats/NEW");
    CHECK(image.width == side);
    CHECK(image.height == side);
    CHECK(image.at(2, 1) == io::Rgba{5, 250, 7});
}

TEST_CASE("Post offsets in a tall patch are relative to the previous post") {
    const Bytes tall_patch = concatenate_fields({encode_int16_array({1, 400, 0, 0, 12, 0}),
                                                 {10, 1, 0, 41, 0},      // row 10
                                                 {254, 0, 0, 0},         // an empty post at row 254
                                                 {100, 2, 0, 42, 43, 0}, // rows 354 and 355
                                                 {45, 2, 0, 44, 45, 0},  // row 399, and one past the end
                                                 {0xFF}});
    const io::Image image =
        decode_node_image(open_game_from_lumps({make_test_iwad(Engine::doom),
                                                {{"PP_START"}, {"TALL", tall_patch}, {"PP_END"}}}),
                          "patches/TALL");
    CHECK(image.at(0, 10).r == 41);
    CHECK(image.at(0, 100).a == 0);
    CHECK(image.at(0, 355).r == 43);
    CHECK(image.at(0, 399).r == 44);
}

TEST_CASE("A PWAD replaces lumps and whole texture lumps, and a flat may share a texture's name") {
    const io::Image png(2, 2, {30, 225, 7});
    const doom::GamePtr game = open_game_from_lumps(
        {make_test_iwad(Engine::doom),
         {{"TEXTURE2", make_texture_lump({{"EXTRA", {8, 8}, {{0, 0, 0}}}})}},
         {{"TEXTURE1", make_texture_lump({{"FLOOR", {300, 20}, {{-10, 0, 0}, {100, 10, 1}, {0, 18, 2}}}})},
          {"ROWS", make_patch_lump(4, 4, [](int, int) { return 99; })},
          {"FOG", io::encode_png(png)}}});
    const io::Image texture = decode_node_image(game, "textures/FLOOR");
    CHECK(texture.at(0, 0).r == 10);
    CHECK(texture.at(101, 11).r == 99);
    CHECK(texture.at(1, 19).r == 30);
    CHECK(texture.at(246, 0).a == 0);
    CHECK(decode_node_image(game, "flats/FLOOR").at(0, 0).r == 9);
    CHECK(decode_node_image(game, "patches/FOG") == png);
    CHECK(find_game_node(game, "textures")->get_child_count() == 2);
    CHECK(find_game_node(game, "textures/EXTRA")->get_info().format->name == "texture");
    CHECK(find_game_node(game, "lumps/ROWS")->get_info().size == 60);
    CHECK(find_game_node(game, "lumps/MAP12/SECTORS")->get_info().size == 26);
}

TEST_CASE("An image that uses all 256 colours keeps its transparent texels") {
    const io::Image image = decode_node_image(
        open_game_from_lumps({make_test_iwad(Engine::doom),
                              {{"TEXTURE1", make_texture_lump({{"WIDE", {257, 1}, {{0, 0, 0}}}})}}}),
        "textures/WIDE");
    CHECK(image.at(255, 0) == io::Rgba{255, 0, 7});
    CHECK(image.at(256, 0).a == 0);
}

TEST_CASE("Lump names become unique, sanitised file names") {
    const io::NodePtr lumps = find_game_node(open_game_from_lumps({{{"../../X", {1}},
                                                                    {"..", {2}},
                                                                    {"VILE\\1", {3}},
                                                                    {"CON", {4}},
                                                                    {"", {5}},
                                                                    {"twin", {6}},
                                                                    {"TWIN", {7}}}}),
                                             "lumps");
    REQUIRE(lumps->get_child_count() == 7);
    for (std::size_t i = 0; i < 5; ++i) {
        CHECK_THAT(lumps->get_child_name(i), Contains("%") && !Contains("/") && !Contains("\\"));
    }
    CHECK(lumps->get_child_name(5) == "TWIN~2");
    CHECK(lumps->get_child_name(6) == "TWIN");
}

TEST_CASE("WAD corruption affects only the nodes that depend on the corrupt data") {
    const Lumps lumps = make_test_iwad(Engine::doom);
    Bytes file = serialise_wad(lumps);
    const std::size_t directory = load_le<std::uint32_t>(&file[8]);
    SECTION("lump offset past the end of the file") {
        store_le<std::uint32_t>(&file[directory + 5 * 16], 0xFFFFFFF0);
        CHECK(collect_unreadable_paths(open_game_from_bytes({file})) ==
              std::vector<std::string>{"lumps/ROWS", "patches/ROWS", "textures/SKY2", "textures/SKY3"});
    }
    SECTION("file truncated inside the directory") {
        file.resize(directory + 12 * 16 + 3);
        const doom::GamePtr game = open_game_from_bytes({file});
        CHECK(game->get_diagnostics().at(0).to_string() ==
              "test.wad is truncated: its directory has 12 of 36 lumps; get a complete copy");
        CHECK(collect_unreadable_paths(game).empty());
    }
    SECTION("file truncated before the directory") {
        file.resize(100);
        CHECK_THROWS_WITH(open_game_from_bytes({file}), Contains("test.wad: the WAD directory at offset"));
    }
    SECTION("truncated PLAYPAL") {
        const doom::GamePtr game = open_game_from_lumps({lumps, {{"PLAYPAL", Bytes(10)}}});
        CHECK(game->get_diagnostics().at(0).path == "lumps/PLAYPAL");
        CHECK(doom::open_tree(game)->get_child_count() == 1);
    }
}

TEST_CASE("Images and directories that exceed the resource limits are rejected") {
    Bytes shared_post_patch = encode_int16_array({100, 1, 0, 0});
    for (int x = 0; x < 100; ++x) {
        append_le<std::uint32_t>(shared_post_patch, 408);
    }
    append_bytes(shared_post_patch, concatenate_fields({Bytes(40'000), {0xFF}}));
    const doom::GamePtr game = open_game_from_lumps(
        {make_test_iwad(Engine::doom),
         {{"FOG", shared_post_patch},
          {"TEXTURE1", make_texture_lump({{"HUGE", {32000, 32000}},
                                          {"PILE", {8, 8}, std::vector<doom::TexturePart>(60'000)}})}}});
    CHECK_THAT(find_game_node(game, "textures/HUGE")->get_info().error_message,
               Contains("exceeds the limit"));
    CHECK_THROWS_WITH(decode_node_image(game, "textures/PILE"), Contains("overdraw limit"));
    CHECK_THROWS_WITH(decode_node_image(game, "patches/FOG"), Contains("exceeds the limit for height 1"));

    Bytes oversized_wad = concatenate_fields({make_text_lump("PWAD"), encode_int16_array({0, 16, 12, 0})});
    oversized_wad.resize(12 + 16 * 0x100000);
    CHECK_THROWS_AS(open_game_from_bytes({oversized_wad}), LimitError);
}

TEST_CASE("Patches and texture definitions round-trip through write and parse") {
    Random random(3);
    for (int iteration = 0; iteration < 50; ++iteration) {
        const Size size{1 + static_cast<int>(random.generate_below(40)),
                        1 + static_cast<int>(random.generate_below(254))};
        io::Raster<std::uint8_t> indices(size.width, size.height);
        indices.pixels = random.generate_bytes(size.get_area());
        REQUIRE(std::ranges::equal(doom::parse_patch(doom::write_patch(indices), {}).pixels, indices.pixels));

        const auto layout = static_cast<doom::TextureLayout>(iteration % 2);
        const doom::Texture texture{
            "WALL", size, {random.generate_below(5), {-size.width, size.height, random.generate_below(900)}}};
        const Bytes lump = doom::write_texture_lump(std::array{doom::write_definition(texture, layout)});
        REQUIRE(lump == make_texture_lump({texture}, layout));
        REQUIRE(doom::TextureLump(SharedBytes(lump)).get_layout() == layout);
    }
}

TEST_CASE("A mutated WAD throws only FormatError") {
    Random random(11);
    int error_count = 0;
    for (int iteration = 0; iteration < 300; ++iteration) {
        Lumps lumps = make_test_iwad(static_cast<Engine>(iteration % 4));
        lumps.push_back(
            {"MAPINFO", make_text_lump("map 2 \"A\" sky1 SKYFOG 80 /* */ sky2 SKY2 1.5 doublesky ; end")});
        Bytes& mutation_target =
            lumps[iteration % 5 == 0 ? lumps.size() - 1 : random.generate_below(7)].bytes;
        mutation_target = mutation_target.empty() ? mutation_target : random.mutate_bytes(mutation_target);
        try {
            const doom::GamePtr game = open_game_from_bytes(
                {iteration % 7 == 0 ? random.mutate_bytes(serialise_wad(lumps)) : serialise_wad(lumps)});
            error_count += collect_unreadable_paths(game).empty() ? 0 : 1;
            const std::vector<doom::Map> maps = doom::list_maps(*game).maps;
            const sky::SkyPtr sky = doom::open_sky(*game, maps.empty() ? doom::MapSky{} : maps.front().sky);
            REQUIRE(render_engine_screen(*sky, 10, 3).width == doom::screen_width);
        } catch (const FormatError&) {
            ++error_count;
        }
    }
    CHECK(error_count > 50);
    CHECK(error_count < 280);
}
