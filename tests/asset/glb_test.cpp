#include "asset/glb.hpp"
#include "render/example_scene.hpp"
#include "support/glb_reader.hpp"

#include "core/reader.hpp"
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include <numbers>

using namespace ac3;
using nlohmann::json;

namespace {

json export_json(const asset::Scene& scene) {
    const Bytes file = asset::write_glb(scene);
    const Reader reader(file);
    REQUIRE(reader.read<std::uint32_t>(8, "length") == file.size());
    return json::parse(as_text(reader.get_slice(20, reader.read<std::uint32_t>(12, "JSON length"), "JSON")));
}

void check_numbers(const json& actual, const std::vector<double>& expected) {
    CHECK_THAT(actual.get<std::vector<double>>(), Catch::Approx(expected).margin(1e-6));
}

} // namespace

TEST_CASE("Instances are nodes that share a mesh, in metres and glTF's axes") {
    const auto texture = std::make_shared<asset::Texture>(io::Image(1, 1, {0, 0, 0, 0}));
    const json root = export_json(
        {.materials = {{.texture = texture, .name = "wall"}, {.texture = texture, .double_sided = true}},
         .meshes = {{"empty"}, test::make_square_mesh(asset::neutral_tint)},
         .instances = {{"first", 1},
                       {"omitted", 0},
                       {"second", 1, test::make_transform({5, -10, 15}, 2, std::numbers::pi / 2)}},
         .metres_per_unit = 0.2});
    CHECK(root.at("meshes").size() == 1);
    CHECK(root.at("images").size() == 1);
    CHECK(root.at("materials").at(0).at("name") == "wall");
    CHECK(root.at("materials").at(0).at("alphaMode") == "MASK");
    CHECK(root.at("materials").at(1).at("doubleSided") == true);
    check_numbers(root.at("accessors").at(0).at("max"), {0.2, 0.2, 0});
    REQUIRE(root.at("nodes").size() == 2);
    CHECK(root.at("nodes").at(0) == json{{"name", "first"}, {"mesh", 0}});
    const json& node = root.at("nodes").at(1);
    CHECK(node.at("mesh") == 0);
    check_numbers(node.at("translation"), {1, 2, -3});
    check_numbers(node.at("scale"), {2, 2, 2});
    check_numbers(node.at("rotation"), {0, -std::sqrt(0.5), 0, std::sqrt(0.5)});
}

TEST_CASE("A directional light points away from its source") {
    const json root = export_json({.lights = {{"sun", {0, -1, 0}, {0.5, 0.25, 0}}}});
    CHECK(root.at("extensionsUsed") == json::array({"KHR_lights_punctual"}));
    const json& light = root.at("extensions").at("KHR_lights_punctual").at("lights").at(0);
    check_numbers(light.at("color"), {1, 0.5, 0});
    CHECK(light.at("intensity").get<double>() == Approx(std::numbers::pi / 2));
    // The Y component of the rotated -Z axis.
    const auto [x, y, z, w] = root.at("nodes").at(0).at("rotation").get<std::array<double, 4>>();
    CHECK(2 * (w * x - y * z) == Approx(-1));
}

TEST_CASE("Ambient light is exported as lights that reach every normal about equally") {
    const json root = export_json({.ambient_intensity = Vec3(0.5)});
    const json& lights = root.at("extensions").at("KHR_lights_punctual").at("lights");
    const Vec3 normal =
        glm::normalize(Vec3(GENERATE(-1, 0, 1), GENERATE(-1.0, 0.01, 1.0), GENERATE(-1, 0, 1)));
    double illuminance = 0;
    for (std::size_t i = 0; i < lights.size(); ++i) {
        const auto [x, y, z, w] = root.at("nodes").at(i).at("rotation").get<std::array<double, 4>>();
        illuminance += lights[i].at("intensity").get<double>() *
                       std::max(glm::dot(normal, glm::dquat(w, x, y, z) * Vec3(0, 0, 1)), 0.0);
    }
    CHECK(illuminance == Approx(0.5 * std::numbers::pi).epsilon(0.23));
}

TEST_CASE("A texture with straight alpha is exported unchanged, and cannot be drawn") {
    const io::Image image(2, 1, {200, 100, 50, 3});
    const auto texture =
        std::make_shared<asset::Texture>(image, asset::WrapMode::clamp, asset::AlphaMode::straight);
    const test::GlbReader glb(asset::write_glb({.materials = {{texture}}}));
    CHECK(io::decode_png(glb.get_buffer_view(glb.root.at("images").at(0))) == io::AnyImage(image));
    CHECK_THROWS_AS(texture->get_premultiplied_image(), UsageError);
}

TEST_CASE("Morph targets are exported by name and can be applied") {
    asset::Mesh mesh = test::make_square_mesh({255, 0, 0});
    mesh.morph_target_names = {"flaps"};
    mesh.primitives[0].morph_offsets = {std::vector(4, Vec3(0, 4, 0))};
    CHECK(asset::apply_morph_weights(mesh, std::array{0.5}).primitives[0].vertices[0].position ==
          Vec3(-1, 1, 0));

    const json root = export_json({.materials = {{.lit = true}}, .meshes = {mesh}, .instances = {{}}});
    CHECK_FALSE(root.contains("extensionsUsed"));
    CHECK(root.at("meshes").at(0).at("extras").at("targetNames") == json::array({"flaps"}));
    const json& primitive = root.at("meshes").at(0).at("primitives").at(0);
    CHECK(primitive.at("attributes").contains("NORMAL"));
    const std::size_t accessor = primitive.at("targets").at(0).at("POSITION");
    check_numbers(root.at("accessors").at(accessor).at("min"), {0, -4, 0});
}
