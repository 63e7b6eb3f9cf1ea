#include "sky/example.hpp"
#include "sky/filter.hpp"
#include "support/glb_reader.hpp"

#include "sky/export.hpp"
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/trigonometric.hpp>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>

#include <bit>

using namespace ac3;
using namespace ac3::sky;
using glm::dvec3;
using nlohmann::json;
using test::GlbReader;

TEST_CASE("A glTF scene has unlit, inward-facing meshes, inside the gradient's sphere") {
    const GlbReader glb(export_gltf(test::ExampleMission().make_sky(), {}, 256, {}));
    for (const json& material : glb.root.at("materials")) {
        CHECK(material.at("extensions").contains("KHR_materials_unlit"));
        CHECK(!material.value("name", "").empty());
    }
    std::vector<std::string> names;
    for (const json& mesh : glb.root.at("meshes")) {
        names.push_back(mesh.at("name"));
        const std::vector<dvec3> position = glb.read_attribute(mesh.at("primitives").at(0), "POSITION");
        int back_face_count = 0;
        double max_distance = 0;
        for (std::size_t i = 0; i < position.size(); i += 3) {
            back_face_count +=
                glm::dot(glm::cross(position[i + 1] - position[i], position[i + 2] - position[i]),
                         position[i]) > 0
                    ? 1
                    : 0;
            max_distance = std::max(max_distance, glm::length(position[i]));
        }
        CHECK(back_face_count == 0);
        CHECK((max_distance > 499) == (names.size() == 1));
    }
    CHECK(names == std::vector<std::string>{"gradient", "stars", "ring", "sun", "rays", "clouds"});
}

TEST_CASE("A glTF scene has the mission's lights, with the sun light coming from the sun") {
    test::ExampleMission mission;
    mission.sky.sun_light = {4096, 2048, 0};
    mission.sky.light2 = {0, 0, 0};
    mission.sky.ambient_light = {64, 64, 128};
    const GlbReader glb(export_gltf(mission.make_sky(), {.layers = parse_layers("sun")}, 64, {}));
    const json& lights = glb.root.at("/extensions/KHR_lights_punctual/lights"_json_pointer);
    REQUIRE(lights.size() == 1 + 4);
    CHECK(lights[0].at("color") == json::array({1, 0.5, 0}));
    CHECK(lights[0].at("intensity").get<double>() == Approx(2145.7).margin(0.1));
    CHECK(lights[1].at("color") == json::array({0.5, 0.5, 1}));
    const json& nodes = glb.root.at("nodes");
    const auto node =
        std::ranges::find_if(nodes, [](const json& other) { return other.at("name") == "sun light"; });
    REQUIRE(node != nodes.end());
    const auto [x, y, z, w] = node->at("rotation").get<std::array<double, 4>>();
    const std::vector<dvec3> sun = glb.read_attribute(glb.get_first_primitive("sun"), "POSITION");
    CHECK(glm::distance(glm::dquat(w, x, y, z) * dvec3(0, 0, 1), glm::normalize(sun[1] + sun[2])) < 0.005);
}

TEST_CASE("A glTF scene's vertex colours are linear, with Y up") {
    const GlbReader glb(
        export_gltf(test::ExampleMission().make_sky(), {.layers = parse_layers("gradient")}, 64, {}));
    const std::vector<dvec3> positions = glb.read_attribute(glb.get_first_primitive("gradient"), "POSITION");
    const auto top =
        std::ranges::max_element(positions, {}, [](const dvec3& position) { return position.y; });
    const dvec3 zenith =
        glb.read_attribute(glb.get_first_primitive("gradient"), "COLOR_0")[top - positions.begin()];
    // sRGB (35, 59, 131).
    CHECK(glm::distance(zenith, dvec3(0.01681, 0.04374, 0.22697)) < 1e-4);
}

TEST_CASE("Additive quads are baked into glTF textures with the composited sky colour") {
    const MissionSky sky = test::ExampleMission().make_sky();
    const GlbReader glb(export_gltf(sky, {}, 2048, {}));
    const json& sun = glb.get_first_primitive("sun");
    const json& material = glb.get_element("materials", sun.at("material"));
    CHECK(material.at("alphaMode") == "BLEND");
    CHECK(!glb.get_first_primitive("clouds").at("attributes").contains("COLOR_0"));
    const json& texture =
        glb.get_element("textures", material.at("/pbrMetallicRoughness/baseColorTexture/index"_json_pointer));
    const io::Image page =
        io::to_rgba(io::decode_png(glb.get_buffer_view(glb.get_element("images", texture.at("source")))));

    // A triangle's last two vertices are the quad's diagonal.
    const auto get_quad_centre = [&](const char* attribute) {
        const std::vector<dvec3> values = glb.read_attribute(sun, attribute);
        return (values[1] + values[2]) / 2.0;
    };
    const auto sample_atlas = [&](const dvec3& uv) {
        return sample_bilinear(page, {uv.x * page.width, uv.y * page.height});
    };
    const dvec3 position = glm::normalize(get_quad_centre("POSITION"));
    const render::Camera camera{.heading = glm::degrees(std::atan2(position.x, -position.z)),
                                .pitch = glm::degrees(std::asin(position.y)),
                                .fov = 1};
    CHECK(camera.heading == Approx(mission::to_degrees(1310)));
    CHECK(camera.pitch == Approx(11.25));
    const io::Rgba expected =
        sky::render(sky, {camera, Style::smooth, 1, 1, 0, parse_layers("gradient,sun,clouds")}).at(0, 0);
    CHECK(test::compute_max_difference(sample_atlas(get_quad_centre("TEXCOORD_0")), expected) <= 3);
    CHECK(sample_atlas(glb.read_attribute(sun, "TEXCOORD_0")[0]).a <= 1);
}
