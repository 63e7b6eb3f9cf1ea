#include "support/glb_reader.hpp"
#include "support/samples.hpp"
#include "world/example_world.hpp"

#include "asset/glb.hpp"
#include "jobs/missions.hpp"
#include "world/export_scene.hpp"

#include <ac3/io/png.hpp>

#include <glm/gtc/color_space.hpp>
#include <glm/gtc/quaternion.hpp>

namespace ac3::test {
namespace {

/// In the game's axes and units, clockwise from the front.
struct ExportedTriangle {
    std::array<Vec3, 3> positions;
    std::array<Colour, 3> colours;
    io::Rgba centroid_texel;
};

Vec3 read_json_vector(const nlohmann::json& values) {
    return {values.at(0).get<double>(), values.at(1).get<double>(), values.at(2).get<double>()};
}

void append_primitive_triangles(std::vector<ExportedTriangle>& triangles, const GlbReader& glb,
                                const nlohmann::json& node, const nlohmann::json& primitive) {
    const auto rotation = node.value("rotation", std::array{0.0, 0.0, 0.0, 1.0});
    const Vec3 translation = read_json_vector(node.value("translation", nlohmann::json{0, 0, 0}));
    const nlohmann::json& material = glb.get_element("materials", primitive.at("material"));
    const nlohmann::json& texture =
        glb.get_element("textures", material.at("pbrMetallicRoughness").at("baseColorTexture").at("index"));
    const io::Image image =
        io::to_rgba(io::decode_png(glb.get_buffer_view(glb.get_element("images", texture.at("source")))));
    const std::vector<Vec3> positions = glb.read_attribute(primitive, "POSITION");
    const std::vector<Vec3> uvs = glb.read_attribute(primitive, "TEXCOORD_0");
    const std::vector<Vec3> colours = glb.read_attribute(primitive, "COLOR_0");
    for (std::size_t i = 0; i < positions.size(); i += 3) {
        const Vec3 uv = (uvs[i] + uvs[i + 1] + uvs[i + 2]) / 3.0;
        ExportedTriangle triangle{.centroid_texel = image.at(static_cast<int>(uv.x * image.width),
                                                             static_cast<int>(uv.y * image.height))};
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const std::size_t index = i + (3 - corner) % 3;
            triangle.positions[corner] =
                (glm::dquat(rotation[3], rotation[0], rotation[1], rotation[2]) * positions[index] +
                 translation) *
                Vec3(5, -5, -5);
            triangle.colours[corner] = glm::convertLinearToSRGB(colours[index]) * 128.0;
        }
        triangles.push_back(triangle);
    }
}

std::vector<ExportedTriangle> read_exported_triangles(const GlbReader& glb) {
    std::vector<ExportedTriangle> triangles;
    for (const nlohmann::json& node : glb.root.at("nodes")) {
        if (node.contains("mesh")) {
            for (const nlohmann::json& primitive :
                 glb.get_element("meshes", node.at("mesh")).at("primitives")) {
                append_primitive_triangles(triangles, glb, node, primitive);
            }
        }
    }
    return triangles;
}

bool matches_expected_triangle(const ExportedTriangle& triangle, const nlohmann::json& expected) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
        // glTF cannot hold a tint above neutral.
        if (glm::distance(triangle.positions[corner], read_json_vector(expected.at("positions").at(corner))) >
                0.01 ||
            glm::distance(triangle.colours[corner],
                          glm::min(read_json_vector(expected.at("colours").at(corner)), 128.0)) > 0.1) {
            return false;
        }
    }
    const io::Rgba texel = triangle.centroid_texel;
    return Vec3(texel.r, texel.g, texel.b) == read_json_vector(expected.at("centroid_colour"));
}

} // namespace

TEST_CASE("An independent writer's missions export exactly their expected triangles, winding and texels") {
    SKIP_WITHOUT_SAMPLES();
    const std::string key = GENERATE("5", "6");
    const source::Source source = source::open(get_sample_path("world/game.cue"));
    const GlbReader glb(
        jobs::export_mission(jobs::load_mission(source, source.skies->find_sky(key), 0), {}, {}));
    std::vector<ExportedTriangle> triangles = read_exported_triangles(glb);
    const nlohmann::json expected_triangles =
        nlohmann::json::parse(read_text(get_sample_path("world/expected.json"))).at("scenes").at(key);
    CHECK(triangles.size() == expected_triangles.size());
    for (const nlohmann::json& expected : expected_triangles) {
        CAPTURE(expected.dump());
        CHECK(std::erase_if(triangles, [&](const ExportedTriangle& triangle) {
                  return matches_expected_triangle(triangle, expected);
              }) == 1);
    }
}

TEST_CASE("Baked tints bring a mission's exported colours closer to texel times tint") {
    SKIP_WITHOUT_SAMPLES();
    const source::Source source = source::open(get_sample_path("world/game.cue"));
    const jobs::LoadedMission mission = jobs::load_mission(source, source.skies->find_sky("5"), 0);
    const auto sum_brightness = [&](bool bake_tints) {
        double sum = 0;
        for (const ExportedTriangle& triangle : read_exported_triangles(
                 GlbReader(jobs::export_mission(mission, {.bake_tints = bake_tints}, {})))) {
            const auto [r, g, b, a] = triangle.centroid_texel;
            sum += glm::dot(Vec3(r, g, b), triangle.colours[0] + triangle.colours[1] + triangle.colours[2]) /
                   (3 * 128);
        }
        return sum;
    };
    double expected_sum = 0;
    const nlohmann::json expected = nlohmann::json::parse(read_text(get_sample_path("world/expected.json")));
    for (const nlohmann::json& triangle : expected.at("scenes").at("5")) {
        for (const nlohmann::json& colour : triangle.at("colours")) {
            const Vec3 product =
                read_json_vector(triangle.at("centroid_colour")) * read_json_vector(colour) / 128.0;
            expected_sum += glm::dot(glm::min(product, 255.0), Vec3(1.0 / 3));
        }
    }
    CHECK(std::abs(sum_brightness(true) - expected_sum) < std::abs(sum_brightness(false) - expected_sum));
}

TEST_CASE("An exported scene has named shared meshes, lights, a camera and optionally the sky") {
    const ExampleWorld example;
    const auto export_layers = [&](std::string_view layers) {
        return GlbReader(asset::write_glb(world::build_export_scene(
                             *example.make_world(), *example.make_sky(), {127, 127, 6, 6},
                             sky::parse_layers(layers, sky::mission_layer_flags), {})))
            .root;
    };
    const nlohmann::json root = export_layers("terrain,units");
    CHECK(root.at("meshes").size() == 3 + 3);
    CHECK(root.at("nodes").size() == 1 + 36 + 3 + 2 + 4);
    CHECK(root.at("images").size() == 1);
    CHECK(glm::distance(read_json_vector(root.at("nodes").at(0).at("translation")), Vec3(819.2, 600, 1200)) <
          1e-6);

    const nlohmann::json with_sky = export_layers("units,gradient");
    CHECK(with_sky.at("nodes").at(4).at("name") == "sky gradient");
    for (const char* array_name : {"nodes", "meshes", "materials"}) {
        for (const nlohmann::json& element : with_sky.at(array_name)) {
            CHECK(!element.value("name", "").empty());
        }
    }
}

} // namespace ac3::test
