#include "mission/models/player_aircraft.hpp"
#include "mission/terrain/tile_map.hpp"
#include "support/builders.hpp"
#include "support/world_builders.hpp"

#include <catch2/catch.hpp>

#include <numeric>

namespace ac3::test {
namespace {

using mission::ModelFormat;
using mission::Shading;
using Vertices = std::vector<glm::i16vec3>;

constexpr std::string_view example_tile = R"(
    00002311 18000000 00000000 44000000 78000000 00FC00FC 04000000 00FC00FC 000400FC 00FC00FC 00FC00FC 00040000
    000400FC 00000000 00000000 00040000 00000000 01000000 01000000 00000000 08101420 000C040E 02030001 0000944E
    3F002B00 003F3F3F 6064682C 00000000 00000000 00000000 00000000)";
constexpr std::string_view example_object = R"(
    00005000 24000000 00000000 3C000000 40000000 00000000 3C00C4FF 0000B0FF 0000C4FF 03000000 0000B0FF 3C000000
    C4FF0000 0000C4FF C4FF0000 00000000 01000000 03010000 08000800 000C040E 08100810 00010202 10001440 1F1F2A00
    001F001F 8080803C 4040403C 6050403C 6050403C)";
constexpr std::string_view example_prelit_model = R"(
    0000E500 1C000000 34000000 4C000000 00000000 64000000 88000000 03000000 0000FFFF 19000200 E7FF0200 3900EAFF
    EAFF0000 03000000 0000FDFF 32000500 CEFF0500 7200D3FF D3FF0000 03000000 0000FAFF 65000A00 9BFF0A00 E500A6FF
    A6FF0000 01000000 00000000 00010200 80808034 5A5A5A34 46464634 20001540 3F3F1C00 003F0000 00000000)";
constexpr std::string_view example_lit_model = R"(
    00002800 1C000000 48000000 74000000 A0000000 B0000000 B4000000 04000000 F6FF0000 0A000000 F6FF0000 05000500
    FBFF0000 0A000000 00000000 00000000 FBFF0000 00000000 04000000 ECFF0000 14000000 ECFF0000 0A000A00 F6FF0000
    14000000 00000000 00000000 F6FF0000 00000000 04000000 D8FF0000 28000000 D8FF0000 14001400 ECFF0000 28000000
    00000000 00000000 ECFF0000 00000000 000000F0 00000000 000033F3 66F60000 00000000 01000000 00000000 00010203
    00000101 0000154E 0F001B00 000F0F0F)";

/// Also checks that the bytes give no note, are recognised, and are reproduced by the writer.
mission::Model parse_exact_model(const Bytes& bytes, ModelFormat format) {
    mission::ParseLog log;
    mission::Model model = get_or_throw(mission::parse_model(bytes, format, &log));
    CHECK(log.notes == std::vector<std::string>());
    CHECK(mission::write_model(model) == bytes);
    for (const ModelFormat other : {ModelFormat::tile, ModelFormat::object, ModelFormat::lod}) {
        CHECK(mission::is_model(bytes, other) == (other == format));
    }
    return model;
}

Bytes replace_example_byte(std::string_view example, std::size_t offset, std::uint8_t value) {
    Bytes bytes = parse_hex_bytes(example);
    bytes.at(offset) = value;
    return bytes;
}

} // namespace

TEST_CASE("The example tile is one flat water quad") {
    const mission::Model tile = parse_exact_model(parse_hex_bytes(example_tile), ModelFormat::tile);
    CHECK(tile.vertices ==
          Vertices{{-1024, -1024, -1024}, {1024, -1024, -1024}, {-1024, -1024, 1024}, {1024, -1024, 1024}});
    constexpr Rgb colour{96, 100, 104};
    CHECK(tile.polygons == std::vector<mission::Polygon>{{.indices = {2, 3, 0, 1},
                                                          .uvs = {{{0, 0}, {63, 0}, {0, 63}, {63, 63}}},
                                                          .clut = 0x4E94,
                                                          .page = 0x2B,
                                                          .colours = {colour, colour, colour, colour},
                                                          .is_gouraud = false,
                                                          .surface = mission::water_surface}});
}

TEST_CASE("The example object is one Gouraud triangle") {
    const mission::Model object = parse_exact_model(parse_hex_bytes(example_object), ModelFormat::object);
    CHECK(object.vertices == Vertices{{0, -80, 0}, {60, 0, -60}, {-60, 0, -60}});
    REQUIRE(object.polygons.size() == 1);
    CHECK(object.polygons[0].is_triangle);
    CHECK(object.polygons[0].colours[1] == Rgb{64, 64, 64});
    CHECK(object.polygons[0].normal_offsets[0] == 8);
    const Bytes normals = parse_hex_bytes("000000F0 00000000 000066F6 33F30000");
    CHECK(get_or_throw(mission::parse_normals(normals)) == Vertices{{0, -4096, 0}, {0, -2458, -3277}});
    CHECK(mission::write_normals(get_or_throw(mission::parse_normals(normals))) == normals);
}

TEST_CASE("The example LOD models take their positions from the finest vertex block") {
    const mission::Model prelit = parse_exact_model(parse_hex_bytes(example_prelit_model), ModelFormat::lod);
    CHECK(prelit.get_position(0) == glm::vec3(0, -1.5, 57.25));
    CHECK(prelit.polygons.at(0).colours[2] == Rgb{70, 70, 70});

    Bytes bytes = parse_hex_bytes(example_lit_model);
    const mission::Model lit = parse_exact_model(bytes, ModelFormat::lod);
    CHECK(lit.shading == Shading::lit);
    CHECK(lit.get_position(3) == glm::vec3(10, 0, -5));
    CHECK(lit.normals.at(lit.polygons.at(0).normal_indices[2]) == glm::i16vec3(0, -3277, -2458));

    bytes.resize(160);
    std::fill_n(&bytes[0x10], 12, 0xFF);
    const mission::Model target = parse_exact_model(bytes, ModelFormat::lod);
    CHECK(target.shading == Shading::morph_target);
    CHECK(target.vertices == lit.vertices);
}

TEST_CASE("An index or section out of range is an error, and a redundant field that disagrees is a note") {
    const auto check_error = [](const Bytes& bytes, ModelFormat format, const std::string& expected) {
        CHECK_THROWS_WITH(get_or_throw(mission::parse_model(bytes, format)), Catch::Contains(expected));
    };
    check_error(replace_example_byte(example_tile, 0x58, 4), ModelFormat::tile, "vertex index");
    check_error(replace_example_byte(example_tile, 0x47, 0xFF), ModelFormat::tile, "'flatPolygons'");
    check_error(replace_example_byte(example_tile, 0x1B, 0xFF), ModelFormat::tile, "'vertexGroups'");
    check_error(replace_example_byte(example_lit_model, 0xC0, 2), ModelFormat::lod, "normal index");
    check_error(replace_example_byte(example_lit_model, 0x10, 0xC0), ModelFormat::lod, "normalOffset");

    const auto [offset, expected] = GENERATE(table<std::size_t, std::string>({{0x02, "radius"},
                                                                              {0x14, "lowestY"},
                                                                              {0x49, "shape"},
                                                                              {0x4C, "normalOffsets"},
                                                                              {0x50, "vertexByteOffsets"},
                                                                              {0x6B, "GPU command"}}));
    mission::ParseLog log;
    CHECK(mission::parse_model(replace_example_byte(example_tile, offset, 1), ModelFormat::tile, &log));
    REQUIRE(log.notes.size() == 1);
    CHECK_THAT(log.notes[0], Catch::Contains(expected));
}

TEST_CASE("Random models round-trip through the writer and the parser") {
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        for (const auto& [format, shading] : {std::pair{ModelFormat::tile, Shading::prelit},
                                              {ModelFormat::object, Shading::prelit},
                                              {ModelFormat::lod, Shading::prelit},
                                              {ModelFormat::lod, Shading::lit},
                                              {ModelFormat::lod, Shading::morph_target}}) {
            const mission::Model model = generate_model(random, format, shading);
            REQUIRE(parse_exact_model(mission::write_model(model), format) == model);
        }
    }
}

TEST_CASE("An empty slot of a model table is an alias, and an invalid model affects only its own entries") {
    const mission::ModelTable table = get_or_throw(mission::parse_model_table(
        make_container({{}, parse_hex_bytes(example_tile), {}, Bytes(8, 0xFF), {}}), ModelFormat::tile));
    CHECK(table.entry_count == 5);
    REQUIRE(table.find_model(0) != nullptr);
    CHECK(table.find_model(0) == table.find_model(1));
    CHECK(table.resolve_entry(2)->slot == 3);
    CHECK(table.find_model(2) == nullptr);
    CHECK(table.resolve_entry(4) == nullptr);
    CHECK(mission::parse_model_table(Bytes(8), ModelFormat::tile).value().models.empty());
    CHECK_FALSE(mission::parse_model_table(Bytes(12), ModelFormat::tile));
}

TEST_CASE("A player aircraft rejects only the morph target whose vertex count differs from its base's") {
    Random random(2);
    mission::Model model = generate_model(random, ModelFormat::lod, Shading::lit);
    std::vector<std::optional<mission::Model>> parts(12, model);
    model.vertices.emplace_back(0);
    parts[8] = model;
    const Bytes record = mission::write_player_aircraft(parts, Bytes(168), std::array{make_tim({})}, {});
    const mission::ModelTable table = get_or_throw(mission::parse_player_aircraft(record));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        CHECK((table.find_model(i) == nullptr) == (i == 8));
    }
}

TEST_CASE("Morph weights mix roll and pitch as the game does") {
    using Weights = std::array<float, 12>;
    CHECK(mission::compute_morph_weights({}) == Weights{});
    CHECK(mission::compute_morph_weights({.roll = -1, .yaw = 0.5, .air_brake = 1}) ==
          Weights{0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0.5, 0});
    // r = 1024 and t = 2304, in 4096ths.
    CHECK(mission::compute_morph_weights({.roll = 0.5, .pitch = -0.25}) ==
          Weights{0, 0, 0, 0.5625F * 0.75F, 0, 0, 0.5625F * 0.25F});
}

TEST_CASE("The tile map repeats its outer 8 cells") {
    Bytes bytes(mission::TileMap::file_size);
    store_le<std::uint16_t>(&bytes[0xFB04], 0x0601);
    mission::TileMap map = get_or_throw(mission::parse_tile_map(bytes));
    CHECK(mission::write_tile_map(map) == bytes);
    CHECK(map.get_tile_number(130, 125) == 1);
    CHECK(mission::TileMap::get_cell_centre(130, 125) == glm::ivec3(5120, 0, -5120));
    CHECK(mission::TileMap::get_cell_index(-5120) == 125);
    std::iota(map.cells.begin(), map.cells.begin() + 256, 0);
    for (const auto& [column, expected] : {std::pair{-1, 7U}, {-9, 7U}, {256, 248U}, {267, 251U}}) {
        CHECK(map.get_tile_number(column, -8) == expected);
    }
    bytes.pop_back();
    CHECK_FALSE(mission::parse_tile_map(bytes));
}

TEST_CASE("The example tile patch sets one cell and keeps its seam bits") {
    Bytes bytes(32, 1);
    bytes[0] = 0;
    bytes.append_range(parse_hex_bytes("01007682 05000900 00000000 00000000"));
    const mission::TilePatches patches = get_or_throw(mission::parse_tile_patches(bytes));
    CHECK(mission::write_tile_patches(patches) == bytes);
    CHECK(mission::write_tile_patches({}) == Bytes(40));
    mission::TileMap map;
    map.cells[33398] = 0x0E02;
    mission::apply_initial_tiles(map, patches, 4);
    CHECK(map.cells[33398] == 0x0E02);
    mission::apply_initial_tiles(map, patches, 5);
    CHECK(map.cells[33398] == 0x0E05);
}

TEST_CASE("Random tile patches round-trip through the writer and the parser") {
    Random random(3);
    for (int i = 0; i < 50; ++i) {
        mission::TilePatches patches;
        for (auto& patch : patches) {
            patch = generate_records<mission::record::TilePatchEntry>(random, random.generate_below(4));
        }
        const Bytes bytes = mission::write_tile_patches(patches);
        const mission::TilePatches parsed = get_or_throw(mission::parse_tile_patches(bytes));
        REQUIRE(std::ranges::equal(parsed, patches, {}, std::ranges::size, std::ranges::size));
        REQUIRE(mission::write_tile_patches(parsed) == bytes);
    }
}

} // namespace ac3::test
