#include "archive/item_shape.hpp"
#include "format/decode_cache.hpp"
#include "mission/mission_probe.hpp"
#include "mission/models/player_aircraft.hpp"
#include "mission/terrain/tile_map.hpp"
#include "support/builders.hpp"
#include "support/samples.hpp"
#include "support/sources.hpp"
#include "support/world_builders.hpp"

#include <ac3/jobs/census.hpp>
#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>

#include <ranges>

namespace ac3::test {
namespace {

jobs::ScanResult scan_record(const Bytes& bytes) {
    io::Progress progress;
    return jobs::scan_tree(*open_item_bytes(bytes), progress);
}

/// The map and the normals fit the tile table.
std::map<std::size_t, Bytes> generate_mission_slots(Random& random) {
    mission::Model tile = generate_model(random, mission::ModelFormat::tile);
    tile.polygons = {{.indices = {0, 1, 2, 3}}};
    mission::TileMap map;
    map.cells[5] = 2;
    return {{1, mission::write_tile_map(map)},
            {2, make_container({{}, mission::write_model(tile)})},
            {3, make_container({mission::write_model(generate_model(random, mission::ModelFormat::lod))})},
            {6, Bytes(8)},
            {7, mission::write_script(generate_script(random))},
            {8, mission::write_tile_patches({})},
            {16, mission::write_sound_bank(generate_sound_bank(random))}};
}

bool has_note(const jobs::ScanResult& result, std::string_view path, std::string_view text) {
    return std::ranges::any_of(result.warnings, [&](const io::Diagnostic& note) {
        return note.path == path && note.message.contains(text);
    });
}

} // namespace

TEST_CASE("A mission's leaves have formats, labels and layouts that cover every byte") {
    Random random(GENERATE(1, 2, 3, 4));
    const std::map<std::size_t, Bytes> slots = generate_mission_slots(random);
    const io::NodePtr root = open_item_bytes(make_mission(slots));
    const std::function<void(const io::Node&)> check_leaves = [&](const io::Node& node) {
        INFO(node.get_path());
        if (node.get_kind() == io::Kind::leaf) {
            CHECK(node.get_info().extension == ".bin");
            CHECK(format::get_kind_name(node.get_info()) == "data");
            std::size_t covered_size = 0;
            for (const layout::Field& field : format::get_fields(node)) {
                covered_size += field.size();
            }
            // The strings of a language are followed by up to 3 bytes of alignment.
            CHECK(covered_size + (node.get_info().label == "messages" ? 3 : 0) >= node.get_info().size);
            CHECK(covered_size <= node.get_info().size);
        }
        for (std::size_t i = 0; i < node.get_child_count(); ++i) {
            check_leaves(*node.open_child(i));
        }
    };
    for (const std::size_t slot : slots | std::views::keys) {
        check_leaves(*root->open_child(slot));
    }
    CHECK(root->get_info().label == "mission");
    CHECK(root->open_child(1)->get_info().label == "tile map");
    CHECK(root->open_child(14)->get_info().label == "clouds and sun");
    CHECK(std::ranges::contains(format::get_fields(*io::find_node(root, "2/1")),
                                "gouraudPolygons[0].texture.clut", &layout::Field::name));
    CHECK(scan_record(make_mission(slots)).warnings.empty());
}

TEST_CASE("A morph target is not a drawable model, in an aircraft or as a single file") {
    Random random(8);
    const mission::Model base = generate_model(random, mission::ModelFormat::lod);
    mission::Model target = base;
    target.shading = mission::Shading::morph_target;
    std::vector<std::optional<mission::Model>> parts;
    parts.reserve(mission::aircraft_parts.size());
    for (const mission::AircraftPart& part : mission::aircraft_parts) {
        parts.emplace_back(part.base_index ? target : base);
    }
    const io::NodePtr aircraft =
        open_item_bytes(mission::write_player_aircraft(parts, Bytes(168), std::array{make_tim({})}, {}));
    CHECK(io::find_node(aircraft, "0/2")->get_info().format->name == "lod_model");
    for (const io::NodePtr& node :
         {io::find_node(aircraft, "0/3"), open_item_bytes(mission::write_model(target))}) {
        REQUIRE(node->get_info().format != nullptr);
        CHECK(node->get_info().format->name == "morph_target");
        CHECK(format::has_asset_kind(node->get_info(), format::AssetKind::none));
    }
}

TEST_CASE("Slots 1, 6 and 8 are leaves even if they start like a container") {
    const Bytes container = make_container({make_tim({})});
    const io::NodePtr root = open_item_bytes(make_mission({{1, container}, {6, container}, {8, container}}));
    for (const std::size_t slot : {1, 6, 8}) {
        CHECK(root->open_child(slot)->get_kind() == io::Kind::leaf);
    }
}

TEST_CASE("Content that does not parse gives a note with its path, and fails only to convert") {
    Random random(5);
    std::map<std::size_t, Bytes> slots = generate_mission_slots(random);
    slots[2] = make_container({Bytes(40, 0x77)});
    slots[5] = slots[7] = slots[16] = Bytes(100, 0x77);
    const jobs::ScanResult result = scan_record(make_mission(slots));
    CHECK(result.diagnostics.empty());
    CHECK(has_note(result, "", "largest tile number of slot 1 is above"));
    CHECK(has_note(result, "0002/0000", "does not parse as terrain tile: section 'vertexCount'"));
    CHECK(has_note(result, "0005", "no valid offset table"));
    for (const char* path : {"0002/0000", "0007", "0016"}) {
        CHECK(has_note(result, path, "does not parse"));
        const io::NodePtr node = io::find_node(open_item_bytes(make_mission(slots)), path);
        CHECK(node->get_kind() == io::Kind::leaf);
        CHECK(format::get_fields(*node).empty());
        CHECK_THROWS_AS(format::decode_asset(*node, nullptr), FormatError);
    }
    slots = generate_mission_slots(random);
    slots[6] = Bytes(16);
    CHECK(has_note(scan_record(make_mission(slots)), "", "last normal"));
}

TEST_CASE("One wrong bit in a mission's offset table or in a slot's ULZ signature is corruption") {
    Random random(GENERATE(6, 7));
    const Bytes intact = make_mission(generate_mission_slots(random));
    std::vector<std::size_t> word_offsets;
    for (std::size_t slot = 0; slot <= mission::slot_count; ++slot) {
        word_offsets.push_back(4 * slot);
        if (slot < mission::sound_slot) {
            word_offsets.push_back(load_le<std::uint32_t>(&intact[4 + 4 * slot]));
        }
    }
    for (const std::size_t offset : word_offsets) {
        for (int bit = 0; bit < 32; ++bit) {
            Bytes bytes = intact;
            bytes[offset + bit / 8] ^= 1 << bit % 8;
            const io::NodePtr root = open_item_bytes(bytes);
            bool is_corrupt = root->get_kind() == io::Kind::corrupt;
            for (std::size_t slot = 0; slot < root->get_child_count(); ++slot) {
                is_corrupt |= root->open_child(slot)->get_kind() == io::Kind::corrupt;
            }
            INFO("bit " << bit << " of the word at " << offset);
            REQUIRE(is_corrupt);
            REQUIRE(mission::can_be_mission(ByteSpan(bytes).first(mission::mission_prefix_size)));
        }
    }
}

TEST_CASE("The partial read of a record accepts an intact mission, and no wrong bit before its sound bank") {
    const auto is_accepted = [](const Bytes& bytes) {
        return mission::has_regular_mission_slots(*open_archive_of_records({bytes}).archive, 0);
    };
    const Bytes intact = make_mission();
    CHECK(is_accepted(intact));
    CHECK_FALSE(is_accepted(make_container(std::vector(17, compress_ulz(make_tim({}))))));
    // The slot count, and the offsets of the compressed slots.
    for (std::size_t bit = 0; bit < 32 * (1 + mission::sound_slot); ++bit) {
        Bytes bytes = intact;
        bytes[bit / 8] ^= 1 << bit % 8;
        INFO("bit " << bit);
        REQUIRE_FALSE(is_accepted(bytes));
    }
}

TEST_CASE("The shape of a compressed item follows from its first bytes") {
    Random random(9);
    for (std::size_t slot_count = 0; slot_count < 70; ++slot_count) {
        const Bytes bytes = slot_count == 0
                                ? Bytes(100, 7)
                                : make_container(std::vector(slot_count, random.generate_bytes(8)));
        const archive::ItemShape shape =
            archive::peek_item_shape(compress_ulz(bytes, slot_count % 2 == 0 ? 0 : 2))
                .value_or(archive::ItemShape());
        REQUIRE(shape.decompressed_size == bytes.size());
        REQUIRE(shape.slot_count == slot_count);
    }
    CHECK_FALSE(archive::peek_item_shape(compress_ulz(compress_ulz(make_tim({})))));
    CHECK_FALSE(archive::peek_item_shape(make_tim({})));
}

TEST_CASE("An uncompressed or empty slot of a mission is not corruption") {
    const io::NodePtr compressed = open_item_bytes(make_mission());
    std::vector<Bytes> items;
    items.reserve(mission::slot_count);
    for (std::size_t slot = 0; slot < mission::slot_count; ++slot) {
        items.push_back(to_bytes(compressed->open_child(slot)->get_stored_bytes()));
    }
    items[0] = to_bytes(compressed->open_child(0)->get_bytes());
    items[11].clear();
    items[12] = make_container({compress_ulz(make_tim({}))});
    const jobs::ScanResult result = scan_record(make_container(items));
    CHECK(result.diagnostics.empty());
    CHECK(has_note(result, "", "requires slot 0 to be ULZ-compressed"));
}

TEST_CASE("Records are labelled by index only with a retail record count and slot count") {
    const Bytes strings = make_container({make_container({parse_hex_bytes("C974E900")})});
    std::vector<Bytes> records(127, make_container({Bytes(4), Bytes(4), Bytes(4), Bytes(4)}));
    records[6] = make_mission();
    records[73] = make_container({{}, {}, strings, {}, {}});
    const io::NodePtr western = open_archive_of_records(records, {{6, "Transport"}}).root;
    CHECK(western->open_child(6)->get_info().label == "Transport");
    CHECK(western->open_child(68)->get_info().label == "player aircraft: UI-4054 Aurora");
    CHECK(western->open_child(74)->get_info().label.empty());
    CHECK_THAT(std::get<std::string>(format::decode_asset(*io::find_node(western, "73/2"), nullptr).content),
               Catch::EndsWith("[0/0]\nÉté\n"));

    records.resize(574, records[0]);
    CHECK(open_archive_of_records(records).root->open_child(68)->get_info().label ==
          "player aircraft: F-16XF");
    records.pop_back();
    CHECK(open_archive_of_records(records).root->open_child(68)->get_info().label.empty());
}

TEST_CASE("The world sample verifies, and its nodes decode to textured scenes, sounds and text") {
    SKIP_WITHOUT_SAMPLES();
    const io::NodePtr root = source::open(get_sample_path("world/game.cue")).root;
    io::Progress progress;
    const jobs::ScanResult result = jobs::scan_tree(*root, progress);
    CHECK(result.diagnostics.empty());
    CHECK(result.census.player_aircraft_count == 1);
    CHECK(result.census.sound_count >= 36);
    for (const io::Diagnostic& note : result.warnings) {
        CHECK_THAT(note.to_string(), !Catch::Contains("does not parse"));
    }

    format::DecodeCache cache(root);
    const auto decode_node = [&](const char* path) {
        return format::decode_asset(*io::find_node(root, path), &cache).content;
    };
    for (const char* path : {"5/2/0", "5/5/0", "11", "11/0/1"}) {
        const auto scene = std::get<asset::Scene>(decode_node(path));
        asset::check_scene(scene);
        REQUIRE(scene.materials.at(0).texture != nullptr);
        CHECK(std::ranges::any_of(scene.materials[0].texture->get_premultiplied_image().pixels,
                                  [](const io::Rgba& texel) { return texel.a == 255; }));
    }
    CHECK(std::get<asset::Scene>(decode_node("11")).meshes.at(2).morph_target_names.size() == 4);
    CHECK(std::get<std::vector<asset::AudioClip>>(decode_node("5/16")).size() == 6);
    CHECK_THAT(std::get<std::string>(decode_node("7/7")), Catch::Contains("[variant 2: units]"));
    CHECK(io::find_node(root, "11")->get_info().label == "player aircraft");
}

} // namespace ac3::test
