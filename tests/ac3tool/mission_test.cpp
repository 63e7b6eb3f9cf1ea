#include "support/builders.hpp"
#include "support/process.hpp"
#include "support/samples.hpp"
#include "world/example_world.hpp"

#include <ac3/io/png.hpp>
#include <ac3/mission/slots.hpp>

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

namespace ac3::test {
namespace {

/// An archive whose record 0 is the example world, and whose record 1 is a mission of unparsable slots.
class MissionCommandFixture {
public:
    MissionCommandFixture() {
        const ExampleWorld example;
        const auto write_table = [](const mission::ModelTable& table) {
            std::vector<std::optional<mission::Model>> models;
            std::ranges::transform(table.models, std::back_inserter(models),
                                   [](const mission::StoredModel& stored) { return stored.model.value(); });
            return mission::write_model_table(models);
        };
        mission::Script script = example.content.script;
        script.variants[0].settings.emplace().values = {
            .min_x = 0, .max_x = 8192 * 4096, .min_z = 0, .max_z = 4096 * 4096};
        const Bytes noise = make_text_bytes("not a valid slot");
        const std::map<std::size_t, Bytes> slots{
            {mission::sky_slot, mission::write_sky_file(example.sky_file)},
            {mission::tile_map_slot, mission::write_tile_map(example.content.map)},
            {mission::tile_slot, write_table(example.content.tiles)},
            {mission::unit_model_slot, write_table(example.content.unit_models)},
            {mission::object_slot, write_table(example.content.objects)},
            {mission::script_slot, mission::write_script(script)},
            {mission::first_texture_slot, make_container({ExampleWorld::make_texture_file()})}};
        source = write_archive(
            directory, "game",
            make_archive({make_mission(slots),
                          make_mission({{mission::tile_slot, noise}, {mission::script_slot, noise}})}));
    }

    [[nodiscard]] ProcessResult run_command(const char* group, const char* name,
                                            std::vector<CommandArgument> options) const {
        options.insert(options.begin(), {group, name, source});
        return run_ac3tool(options);
    }

    /// Returns the PNG that the command writes to standard output for mission 0.
    [[nodiscard]] io::Image read_output_image(const char* group, const char* name,
                                              std::vector<CommandArgument> options) const {
        options.insert(options.end(), {"-m", "0", "-o", "-"});
        const ProcessResult result = run_command(group, name, options);
        INFO(result.err);
        REQUIRE(result.status == 0);
        return io::to_rgba(io::decode_png(as_bytes(result.out)));
    }

    TemporaryDirectory directory;
    fs::path source;
};

} // namespace

TEST_CASE_METHOD(MissionCommandFixture,
                 "mission render starts at the player's start, and sky render has no terrain") {
    const io::Image image = read_output_image("mission", "render", {"--size", "320x240", "--pitch", "-14"});
    CHECK(image == sky::render(*ExampleWorld().make_sky(),
                               make_world_view(sky::Style::smooth,
                                               {.pitch = -14, .east = 4096, .north = -6000}, "all")));
    const std::vector<CommandArgument> camera{"--style", "console", "--pitch", "-14",     "--heading",
                                              "0",       "--east",  "0",       "--north", "0"};
    std::vector<CommandArgument> sky_layers = camera;
    sky_layers.insert(sky_layers.end(), {"--layers", "gradient,stars,sun,clouds,flare"});
    CHECK(read_output_image("sky", "render", camera) == read_output_image("mission", "render", sky_layers));
    CHECK(read_output_image("sky", "render", camera) != read_output_image("mission", "render", camera));
}

TEST_CASE_METHOD(MissionCommandFixture, "mission export selects the area and writes every mission") {
    CHECK(read_output_image("mission", "export", {"--format", "map"}).width == 4 * 64);
    CHECK(
        read_output_image("mission", "export", {"--format", "map", "--area", "all", "--size", "512"}).width ==
        512);
    CHECK(read_output_image("mission", "export", {"--format", "map", "--area", "-2048,2048,0,1"}).width ==
          2 * 64);
    CHECK(read_output_image("sky", "export", {"--format", "equirect", "--size", "64"}).height == 32);
    const ProcessResult result =
        run_command("mission", "export", {"--all", "--format", "gltf", "-o", directory / "scenes"});
    CHECK(result.status == 0);
    CHECK_THAT(result.err, Catch::Contains("note: skipped 0001/0002"));
    CHECK(read_text(directory / "scenes/0000.glb").contains("unit 2 (enemy aircraft)"));
    CHECK(read_text(directory / "scenes/0001.glb").starts_with("glTF"));
}

TEST_CASE_METHOD(MissionCommandFixture, "Invalid drawing arguments are usage errors that write nothing") {
    const auto check_refusal = [&](const char* group, const char* name, const char* output,
                                   std::vector<CommandArgument> options, const char* message) {
        options.insert(options.end(), {"-m", "0", "-o", directory / output});
        const ProcessResult result = run_command(group, name, options);
        CHECK(result.status == 2);
        CHECK_THAT(result.err, Catch::Contains(message));
        CHECK(!fs::exists(directory / output));
    };
    check_refusal("mission", "render", "a.jpg", {}, "use the extension .png");
    check_refusal("sky", "render", "a.jpg", {}, "use the extension .png");
    check_refusal("sky", "export", "a.gltf", {"--format", "gltf"}, "use the extension .glb");
    check_refusal("mission", "export", "a.gltf", {"--format", "gltf"}, "use the extension .glb");
    check_refusal("sky", "render", "a.png", {"--layers", "terrain"}, "unknown layer");
    check_refusal("mission", "render", "a.png", {"--variant", "1"}, "--variant must be from 0 to 0");
    check_refusal("mission", "render", "a.png", {"--draw-distance", "1e7"}, "draw distance must be");
    check_refusal("mission", "render", "a.png", {"--draw-distance", "9000", "--style", "console"},
                  "omit --draw-distance");
    check_refusal("mission", "export", "a.png", {"--format", "map", "--area", "9,1,0,1"}, "contains no cell");
    CHECK(run_command("sky", "export", {"-m", "0", "--format", "cubemap", "-o", "-"}).status == 2);
}

TEST_CASE_METHOD(MissionCommandFixture,
                 "A script that does not parse fails mission show but not mission render") {
    CHECK_THAT(run_command("mission", "show", {"-m", "0"}).out,
               Catch::Contains("player start  (4096, -3000, -6000), heading 0.0"));
    CHECK(run_command("mission", "show", {"-m", "1"}).status == 1);
    CHECK(run_command("mission", "render", {"-m", "1", "--size", "8x8", "-o", directory / "a.png"}).status ==
          0);
}

TEST_CASE("mission show reports the units of an independent writer's scripts") {
    SKIP_WITHOUT_SAMPLES();
    const nlohmann::json scripts =
        nlohmann::json::parse(read_text(get_sample_path("world/expected.json"))).at("scripts");
    for (const auto& [key, script] : scripts.items()) {
        const std::size_t variant_index = script.at("variants").size() - 1;
        const nlohmann::json& expected = script.at("variants").at(variant_index);
        const nlohmann::json actual = nlohmann::json::parse(
            run_ac3tool_checked({"mission", "show", get_sample_path("world/game.cue"), "-m", key, "--variant",
                                 std::to_string(variant_index), "--json"}));
        CHECK(actual.at("player").at("position") == expected.at("player").at("position"));
        CHECK(actual.at("ground_y") == expected.at("groundY"));
        CHECK(actual.at("area").at("max_z") == expected.at("area").at("maxZ"));
        REQUIRE(actual.at("units").size() == expected.at("units").size());
        for (std::size_t i = 0; i < expected.at("units").size(); ++i) {
            for (const char* name : {"id", "side", "type", "model", "position", "health"}) {
                CHECK(actual.at("units").at(i).at(name) == expected.at("units").at(i).at(name));
            }
        }
    }
}

} // namespace ac3::test
