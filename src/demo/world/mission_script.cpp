#include "demo/world/mission_script.hpp"

#include "demo/world/aircraft.hpp"
#include "demo/world/landscape.hpp"
#include "demo/world/structures.hpp"
#include "mission/script/units.hpp"

namespace ac3::demo {
namespace {

namespace stored = mission::record;
using mission::no_index;
using mission::Side;

constexpr std::uint8_t first_phase_code = 0x11;
// Records of the attribute table and of the behaviour table.
enum AttributeIndex : std::uint8_t {
    player_attribute,
    fighter_attribute,
    ground_attribute,
    invulnerable_attribute
};
enum BehaviourIndex : std::uint8_t { follow_player, patrol_path, transport_path, canyon_track };

std::int32_t to_fixed_point(double world_units) {
    return static_cast<std::int32_t>(std::lround(world_units * 4096));
}

template <class Record>
Record set_pose(Record record, const Vec3& position, double heading_degrees = 0) {
    for (int axis = 0; axis < 3; ++axis) {
        record.position[axis] = to_fixed_point(position[axis]);
    }
    record.heading = static_cast<std::int16_t>(std::lround(heading_degrees * 16384 / 360) & 16383);
    return record;
}

/// `position` is in cells of the main island, and `altitude` in world units above the sea.
Vec3 get_air_position(const Vec2& position, double altitude) {
    const Vec3 ground = get_landscape().get_ground_position(position);
    return {ground.x, -altitude, ground.z};
}

void add_aircraft(mission::UnitTables& tables, Side side, std::size_t design, BehaviourIndex behaviour,
                  const Vec3& position, double heading_degrees) {
    stored::Aircraft aircraft{.side = std::to_underlying(side),
                              .type = static_cast<std::uint8_t>(1 + design),
                              .model = static_cast<std::uint8_t>(first_aircraft_group + design),
                              .flags = side == Side::neutral ? mission::protected_unit_flag : std::uint8_t{0},
                              .show_phase = first_phase_code,
                              .activate_phase = first_phase_code,
                              .attribute_index = fighter_attribute};
    std::ranges::fill(aircraft.behaviour_indices, no_index);
    aircraft.behaviour_indices[0] = behaviour;
    tables.aircraft.push_back(set_pose(aircraft, position, heading_degrees));
}

/// Units 2 and 3 are wingmen, 4 is a transport and 5 to 7 are enemies.
void add_flights(mission::UnitTables& tables, const Flight& flight, double patrol_degrees) {
    const Vec3 start = get_air_position(flight.position, flight.altitude);
    const Vec3 forward = get_heading_direction(flight.heading_degrees);
    const auto get_relative_position = [&](double right, double down, double ahead) {
        return start + Vec3(forward.z, 0, -forward.x) * right + Vec3(0, down, 0) + forward * ahead;
    };
    tables.aircraft = {set_pose(stored::Aircraft{}, start, flight.heading_degrees), {}};
    add_aircraft(tables, Side::friendly, 0, follow_player, get_relative_position(-105, 85, 330),
                 flight.heading_degrees + 14);
    add_aircraft(tables, Side::friendly, 0, canyon_track, get_relative_position(230, 95, 720),
                 flight.heading_degrees + 14);
    tables.aircraft[2].roll = 900;
    tables.aircraft[3].roll = 700;
    add_aircraft(tables, Side::neutral, 2, transport_path, get_relative_position(-900, -260, 3400),
                 flight.heading_degrees + 70);
    const auto get_patrol_position = [&](double degrees) {
        return get_air_position({8, 7}, 4200) + get_heading_direction(patrol_degrees + degrees) * 13'000.0;
    };
    for (int i = 0; i < 3; ++i) {
        add_aircraft(tables, Side::enemy, 1, patrol_path, get_patrol_position(-2 * i), patrol_degrees + 90);
    }
    tables.formations = {{.member_count = 2, .units = {2, 3}}, {.member_count = 3, .units = {5, 6, 7}}};
    const stored::PathPoint waypoint{.advance_condition = 1, .advance_value = 1000};
    for (int degrees = 0; degrees <= 360; degrees += 30) {
        tables.paths[0].push_back(set_pose(waypoint, get_patrol_position(degrees)));
    }
    for (const Vec3& position : {get_relative_position(-900, -260, 3400), get_air_position({14, -1}, 2400),
                                 get_air_position({12.5, 2}, 900), get_air_position({12.5, 4.6}, 20)}) {
        tables.paths[1].push_back(set_pose(waypoint, position));
    }
    for (int step = 2; step < 28; ++step) {
        tables.tracks[0].push_back(
            set_pose(stored::TrackKey{}, get_air_position({get_river_x(step / 4.0), step / 4.0}, 450)));
    }
}

/// The radar sites come first, so that site i is unit 32 + i.
void add_ground_objects(mission::UnitTables& tables, RandomGenerator& random) {
    const auto add_object = [&](Structure structure, Side side, const Vec2& position) {
        const bool is_target = structure == Structure::radar;
        const stored::GroundObject object{
            .side = std::to_underlying(side),
            .type = static_cast<std::uint8_t>(0x40 + std::to_underlying(structure)),
            .model = std::to_underlying(structure),
            .flags = is_target ? mission::target_unit_flag : std::uint8_t{0},
            .show_phase = first_phase_code,
            .activate_phase = first_phase_code,
            .attribute_index = side == Side::neutral ? invulnerable_attribute : ground_attribute,
            .weapon_index = no_index,
            .animation_index =
                is_target ? static_cast<std::uint8_t>(tables.ground_animations.size()) : no_index};
        if (is_target) {
            tables.ground_animations.push_back({.wreck_model = std::to_underlying(Structure::radar_wreck),
                                                .patch_index = object.animation_index});
        }
        tables.ground_objects.push_back(set_pose(object, get_landscape().get_ground_position(position)));
    };
    for (const Vec2& position : std::array<Vec2, radar_site_count>{{{3, 5.5}, {5.75, 4.25}, {11.5, 8}}}) {
        add_object(Structure::radar, Side::enemy, position);
    }
    add_object(Structure::carrier, Side::friendly, {10.6, -0.4});
    for (const Vec2& position : {Vec2(9.7, -1.1), Vec2(11.6, -0.6), Vec2(10.5, 0.5)}) {
        add_object(Structure::frigate, Side::friendly,
                   position + Vec2{random.generate_real(-0.2, 0.2), random.generate_real(-0.2, 0.2)});
    }
    add_object(Structure::freighter, Side::neutral, {9.3, 1.5});
    add_object(Structure::freighter, Side::neutral, {3.2, 0.2});
    add_object(Structure::lighthouse, Side::neutral, {11.8, 2.6});
    add_object(Structure::bridge, Side::neutral, {get_river_x(4.6), 4.6});
    add_object(Structure::hangar, Side::neutral, {12.8, 5.5});
    add_object(Structure::hangar, Side::neutral, {12.8, 5.2});
    add_object(Structure::control_tower, Side::neutral, {12.8, 4.8});
    // The towers stand on cell edges, between the buildings of the tiles.
    add_object(Structure::spire, Side::neutral, {10, 4});
    for (const Vec2& position :
         {Vec2(9, 4), Vec2(10, 4.66), Vec2(10.66, 4), Vec2(9.34, 5), Vec2(11, 4.66), Vec2(10, 3.34)}) {
        add_object(Structure::stepped_tower, Side::neutral, position);
    }
}

mission::Events make_demo_events(std::uint8_t target_count, RandomGenerator& random) {
    mission::Events events = mission::make_empty_events(target_count);
    const auto music = static_cast<std::uint8_t>(random.generate_integer(1, 12));
    // Play music, set the target goal, and at difficulty 2 strengthen unit 5.
    events.header.initial =
        events.add_program(Bytes{0x38, music, 0x2D, target_count, 0x3E, 2, 7, 5, 0x18, 5, 200, 0, 0, 0});
    // After 5 seconds, show message 0 with the chime.
    events.header.timed_ticks[0] = 150;
    events.header.timed[0] = events.add_program(Bytes{0x34, 0, 0x33, 0x2A, 88, 0, 0});
    // Show message 1 and finish.
    events.header.targets_destroyed[0] = events.add_program(Bytes{0x34, 1, 0x33, 0x01, 4, 0});
    // Add 500 to the score, with the explosion.
    const std::int16_t reward = events.add_program(Bytes{0x4B, 0xF4, 0x01, 0x2A, 91, 0, 0});
    for (std::uint8_t i = 0; i < target_count; ++i) {
        events.bindings[i] = {static_cast<std::uint8_t>(mission::first_ground_unit_id + i), 1, reward};
    }
    return events;
}

mission::Messages make_demo_messages() {
    constexpr std::array<std::array<std::string_view, 2>, 5> texts{{{"DESTROY THE RADARS", "WELL DONE!"},
                                                                    {"DÉTRUISEZ LES RADARS", "BIEN JOUÉ!"},
                                                                    {"RADARE ZERSTÖREN", "GUT GEMACHT!"},
                                                                    {"DISTRUGGI I RADAR", "BEN FATTO!"},
                                                                    {"DESTRUYE LOS RADARES", "BIEN HECHO!"}}};
    mission::Messages messages;
    for (std::size_t language = 0; language < texts.size(); ++language) {
        for (std::size_t i = 0; i < texts[language].size(); ++i) {
            messages[language][i] = {{80, 100, std::string(texts[language][i])}};
        }
    }
    return messages;
}

mission::ScriptVariant make_demo_variant(const Scene& scene, RandomGenerator& random) {
    constexpr double area_radius = 12 * mission::TileMap::cell_size;
    mission::ScriptVariant variant;
    mission::UnitTables& tables = variant.tables;
    add_flights(tables, scene.flight, random.generate_integer(0, 359));
    if (scene.terrain != Terrain::none) {
        add_ground_objects(tables, random);
    }
    for (const std::int16_t health : std::array<std::int16_t, 4>{100, 140, 60, 10'000}) {
        tables.attributes.push_back({.health = health,
                                     .pilot_label = no_index,
                                     .shows_on_radar = 1,
                                     .is_lockable = 1,
                                     .radii = {-1, -1}});
    }
    tables.behaviours = {{.kind = 2},
                         {.kind = mission::path_behaviour},
                         {.kind = mission::path_behaviour, .route_index = 1},
                         {.kind = mission::track_behaviour}};
    tables.pilot_skills.resize(1);
    tables.missiles = {{.damage = 60, .range = 9000}};
    tables.guns = {{.damage = 5, .range = 3000}};
    tables.ground_motions.resize(1);
    variant.performance = {{.cruise_speed = 200, .max_speed = 420, .min_speed = 90, .acceleration = 4}};
    variant.events = make_demo_events(static_cast<std::uint8_t>(tables.ground_animations.size()), random);
    const auto timeout = static_cast<std::uint32_t>(30 * 60 * random.generate_integer(5, 12));
    variant.settings = {{.ceiling_y = to_fixed_point(-30'000),
                         .min_x = to_fixed_point(-area_radius),
                         .max_x = to_fixed_point(area_radius),
                         .min_z = to_fixed_point(-area_radius),
                         .max_z = to_fixed_point(area_radius),
                         .phase_timeouts = {timeout}},
                        stored::SettingsExtension{}};
    variant.radio = mission::Radio{{{.kind = 1}}, {{.argument = 88}, {.tick = -1}}};
    variant.messages = make_demo_messages();
    return variant;
}

} // namespace

mission::Script make_mission_script(const Scene& scene, RandomGenerator random) {
    mission::Script script;
    script.variants.resize(scene.has_script_variants ? mission::random_variant_count : 1);
    std::ranges::generate(script.variants, [&] { return make_demo_variant(scene, random); });
    return script;
}

} // namespace ac3::demo
