#include "mission/models/player_aircraft.hpp"
#include "mission/sound/sound_bank.hpp"
#include "mission/terrain/mission_content.hpp"
#include "support/samples.hpp"

#include <ac3/source/source.hpp>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include <ranges>

/// Compares the parsers with the values that an independent writer stored in its disc.
namespace ac3::test {
namespace {

using Json = nlohmann::json;

Json read_world_expectations(const std::string& key) {
    return Json::parse(read_text(get_sample_path("world/expected.json"))).at(key);
}

io::NodePtr open_world_sample_node(std::string_view path) {
    return io::find_node(source::open(get_sample_path("world/game.cue")).root, path);
}

template <class Vector>
Json convert_vector_to_json(const Vector& vector) {
    return {vector.x, vector.y, vector.z};
}

std::vector<Json> list_model_triangles(const mission::Model& model) {
    std::vector<Json> triangles;
    for (const mission::Polygon& polygon : model.polygons) {
        for (const std::array<int, 3>& corners : std::array<std::array<int, 3>, 2>{{{0, 1, 2}, {1, 3, 2}}} |
                                                     std::views::take(polygon.is_triangle ? 1 : 2)) {
            Json& triangle = triangles.emplace_back(Json{
                {"clut", polygon.clut}, {"page", polygon.page}, {"colours", nullptr}, {"normals", nullptr}});
            for (const int corner : corners) {
                triangle["positions"].push_back(
                    convert_vector_to_json(model.get_position(polygon.indices[corner])));
                triangle["uvs"].push_back({polygon.uvs[corner].u, polygon.uvs[corner].v});
                const Rgb colour = polygon.colours[corner];
                if (model.shading == mission::Shading::lit) {
                    triangle["normals"].push_back(
                        convert_vector_to_json(model.normals[polygon.normal_indices[corner]]));
                } else {
                    triangle["colours"].push_back({colour.r, colour.g, colour.b});
                }
            }
        }
    }
    return triangles;
}

void check_sample_pose(const mission::Pose& pose, const Json& expected) {
    CHECK(convert_vector_to_json(pose.position) == expected["position"]);
    CHECK(convert_vector_to_json(glm::dvec3(pose.pitch_degrees, pose.heading_degrees, pose.roll_degrees) *
                                 16384.0 / 360.0) ==
          Json{expected["pitch"], expected["heading"], expected["roll"]});
}

void check_sample_variant(const mission::ScriptVariant& variant, const Json& expected) {
    check_sample_pose(mission::get_player_start(variant).value_or(mission::Pose()), expected["player"]);
    const std::vector<mission::Unit> units = mission::get_units(variant);
    REQUIRE(units.size() == expected["units"].size());
    for (std::size_t i = 0; i < units.size(); ++i) {
        const mission::Unit& unit = units[i];
        const Json& stored = expected["units"][i];
        check_sample_pose(unit.pose, stored);
        CHECK(Json{unit.id, unit.side, unit.type, unit.model, unit.flags, unit.health.value_or(-1)} ==
              Json{stored["id"], stored["side"], stored["type"], stored["model"], stored["flags"],
                   stored["health"]});
    }
    Json actual{{"formations", Json::array()}, {"paths", Json::object()}, {"tracks", Json::object()}};
    for (const mission::record::Formation& formation : variant.tables.formations) {
        actual["formations"].push_back(Bytes(formation.units, formation.units + formation.member_count));
    }
    for (const mission::Route& route : mission::get_routes(variant)) {
        for (const glm::dvec3& point : route.points) {
            actual[route.kind == mission::RouteKind::path ? "paths" : "tracks"][std::to_string(route.index)]
                .push_back(convert_vector_to_json(point));
        }
    }
    const mission::MissionArea area = mission::get_mission_area(variant).value_or(mission::MissionArea());
    actual["area"] = {{"minX", area.min_x}, {"maxX", area.max_x}, {"minZ", area.min_z}, {"maxZ", area.max_z}};
    actual["groundY"] = mission::get_ground_y(variant).value_or(1);
    for (const auto& [key, value] : actual.items()) {
        CHECK(value == expected[key]);
    }
}

} // namespace

TEST_CASE("The world sample's models have exactly the expected triangles") {
    SKIP_WITHOUT_SAMPLES();
    const mission::MissionContent content = mission::load_mission_content(*open_world_sample_node("5"));
    CHECK(content.diagnostics.empty());
    const mission::ModelTable aircraft_parts =
        get_or_throw(mission::parse_player_aircraft(open_world_sample_node("11")->get_bytes()));
    std::map<Json, std::vector<Json>> triangles_by_source;
    for (Json triangle : read_world_expectations("models")) {
        const Json source = triangle["source"];
        triangle.erase("source");
        triangle.erase("centroid_colour");
        triangles_by_source[source].push_back(triangle);
    }
    REQUIRE(triangles_by_source.size() == 17);
    for (const auto& [source, expected] : triangles_by_source) {
        INFO(source.dump());
        const mission::Model* model =
            source[0] == "lod"
                ? content.find_lod_model(source[1], source[2]).value_or(mission::ModelReference()).model
                : (source[0] == "object" ? content.objects : aircraft_parts).find_model(source[1]);
        REQUIRE(model != nullptr);
        CHECK(std::ranges::is_permutation(list_model_triangles(*model), expected));
    }
}

TEST_CASE("The world sample's scripts have exactly the expected units, routes and settings") {
    SKIP_WITHOUT_SAMPLES();
    const Json scripts = read_world_expectations("scripts");
    for (const auto& [record, expected] : scripts.items()) {
        const mission::Script script = mission::load_mission_content(*open_world_sample_node(record)).script;
        REQUIRE(script.variants.size() == expected["variants"].size());
        for (std::size_t i = 0; i < script.variants.size(); ++i) {
            check_sample_variant(script.variants[i], expected["variants"][i]);
        }
    }
}

TEST_CASE("The world sample's sounds decode to exactly the expected samples") {
    SKIP_WITHOUT_SAMPLES();
    const Json banks = read_world_expectations("sounds");
    for (const auto& [record, sounds] : banks.items()) {
        const mission::SoundBank bank =
            get_or_throw(mission::parse_sound_bank(open_world_sample_node(record + "/16")->get_bytes()));
        const std::vector<asset::AudioClip> clips = mission::decode_sounds(bank);
        REQUIRE(clips.size() == sounds.size());
        for (std::size_t i = 0; i < clips.size(); ++i) {
            Bytes samples;
            for (const std::int16_t sample : clips[i].samples) {
                append_le(samples, sample);
            }
            CHECK(compute_sha256(samples) == sounds[i]["sha256"].get<std::string>());
            CHECK(clips[i].name == sounds[i]["id"].dump());
            CHECK(mission::get_sample_rate(bank.entries[i]) == Approx(sounds[i]["rate"].get<double>()));
            CHECK(clips[i]
                      .loop_start.transform([](std::size_t index) { return Json(index); })
                      .value_or(Json()) == sounds[i]["loopStart"]);
        }
    }
}

} // namespace ac3::test
