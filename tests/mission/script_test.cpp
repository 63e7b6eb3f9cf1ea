#include "mission/script/units.hpp"
#include "support/builders.hpp"
#include "support/world_builders.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

std::string list_program(const Bytes& program,
                         mission::InstructionSet instruction_set = mission::InstructionSet::japanese) {
    mission::Events events = mission::make_empty_events(0);
    events.header.initial = events.add_program(program);
    return mission::format_event_listing(get_or_throw(mission::parse_events(mission::write_events(events))),
                                         instruction_set);
}

/// Three aircraft at byte 72, and two attributes at byte 204.
Bytes make_example_unit_tables() {
    Bytes bytes;
    for (const std::uint32_t word : {0, 0, 3, 0, 18, 18, 18, 51, 59, 59, 59, 59, 59, 59, 59, 59, 59, 59}) {
        append_le(bytes, word);
    }
    bytes.resize(72 + 2 * 44);
    bytes.append_range(
        parse_hex_bytes("010B0200 000000FB 00402BFE 00080001 00000000 00010018 00000000 01101100"
                        " 0100FFFF 00FFFFFF FFFFFFFF"));
    bytes.resize(4 * 59);
    bytes[204 + 16] = 140;
    return bytes;
}

} // namespace

TEST_CASE("The example script has one enemy target, and settings of 68 bytes") {
    Bytes settings =
        parse_hex_bytes("00000000 00604600 0000ADF8 00000000 000096E7 00006A18 000078EC 00004C1D");
    settings.resize(68);
    const mission::Script script = get_or_throw(
        mission::parse_script(make_container({make_example_unit_tables(), Bytes(72), {}, settings})));
    REQUIRE(script.variants.size() == 1);
    const mission::ScriptVariant& variant = script.variants[0];
    CHECK(variant.performance.size() == 2);
    CHECK_FALSE(variant.events);
    CHECK(mission::format_script_listing(script) ==
          R"(# Positions are in world units (X east, Y down, Z north), and angles in degrees.

[variant 0: settings]
player start: (0.0, 0.0, 0.0), heading 0.0, pitch 0.0, roll 0.0
ground y: -1126.0
area: x from -100000.0 to 100000.0, z from -80000.0 to 120000.0

[variant 0: units]
unit 2: enemy aircraft, target, type 11, LOD group 2, health 140, at (-20480.0, -7500.0, 4096.5), heading 135.0, pitch 5.6, roll 0.0
)");
}

TEST_CASE("Aircraft outside the unit tables are an error, and an unterminated route is absent") {
    Bytes bytes = make_example_unit_tables();
    bytes[8] = 30;
    CHECK_THROWS_WITH(get_or_throw(mission::parse_unit_tables(bytes)), Catch::Contains("'aircraft'"));

    mission::UnitTables tables;
    tables.paths[1].resize(2);
    tables.tracks[0].resize(2);
    bytes = mission::write_unit_tables(tables);
    bytes.resize(bytes.size() - sizeof(mission::record::TrackKey));
    tables = get_or_throw(mission::parse_unit_tables(bytes));
    CHECK(tables.paths[1].size() == 2);
    CHECK(tables.tracks[0].empty());
}

TEST_CASE("A route lists the aircraft that follow it, and omits path points without a position") {
    mission::ScriptVariant variant;
    variant.tables.aircraft.resize(4, {.behaviour_indices = {0, mission::no_index, 1}});
    variant.tables.aircraft[3].behaviour_indices[0] = 1;
    variant.tables.behaviours = {{.kind = mission::track_behaviour, .route_index = 2},
                                 {.kind = mission::path_behaviour, .route_index = 2}};
    variant.tables.paths[2] = {{}, {.position = {4096, 0, -8192}}};
    const std::vector<mission::Route> routes = mission::get_routes(variant);
    REQUIRE(routes.size() == 1);
    CHECK(routes[0].points == std::vector<glm::dvec3>{{1, 0, -2}});
    CHECK(routes[0].unit_ids == std::vector<std::size_t>{3});
}

TEST_CASE("The example event program lists with its branches") {
    CHECK(list_program(parse_hex_bytes("3805 3E020A04 150200 4BF4013300 00")) == R"(on mission start:
  0175  play music 5
  0177  if difficulty == 2
  017B      activate unit 2
  017E  else
  017E      add score 500
  0181      show message
)");
    CHECK_THAT(list_program(parse_hex_bytes("2B02 5801 5902 33 00")),
               Catch::Contains("(88, 1) (89, 2)\n  017B  show message"));
    CHECK_THAT(list_program(parse_hex_bytes("25 02 FF")), Catch::Contains("truncated"));
}

TEST_CASE("Opcode 0x4D is a conditional only in the European instruction set") {
    const Bytes program = parse_hex_bytes("4D0402 3300 00");
    CHECK_THAT(list_program(program), Catch::Contains("no effect (0x4D)"));
    CHECK_THAT(list_program(program, mission::InstructionSet::european), Catch::Contains("    show message"));
}

TEST_CASE("The listing of branches that share their blocks grows linearly") {
    Bytes program;
    for (int i = 0; i < 1000; ++i) {
        program.append_range(parse_hex_bytes("130201"));
    }
    CHECK(std::ranges::count(list_program(program), '\n') < 5000);
}

TEST_CASE("European text is converted from Latin-1 to UTF-8") {
    mission::Messages messages;
    messages[0][0] = {{0, 0, "NO"}};
    messages[4][54] = {{3, 4, "RÉUSSI"}};
    Bytes bytes = mission::write_messages(messages);
    CHECK(as_text(bytes).contains("R\xC9USSI"));
    CHECK(get_or_throw(mission::parse_messages(bytes)) == messages);
    bytes[load_le<std::uint32_t>(&bytes[4]) + 7] = 0x7F;
    CHECK_FALSE(mission::parse_messages(bytes));

    CHECK(get_or_throw(mission::parse_menu_string(parse_hex_bytes("C974E90D 0A210000"))) == "Été\n!");
    CHECK_FALSE(mission::parse_menu_string(parse_hex_bytes("41000000 42000000")));
}

TEST_CASE("Random scripts round-trip through the writer and the parser") {
    Random random(4);
    for (int i = 0; i < 60; ++i) {
        const mission::Script script = generate_script(random);
        const Bytes bytes = mission::write_script(script);
        const mission::Script parsed = get_or_throw(mission::parse_script(bytes));
        REQUIRE(mission::write_script(parsed) == bytes);
        REQUIRE(parsed.variants.back().tables.guns.size() == script.variants.back().tables.guns.size());
        REQUIRE(parsed.variants.back().messages == script.variants.back().messages);
    }
}

} // namespace ac3::test
