#include "render/example_scene.hpp"

#include <ac3/core/error.hpp>

#include <catch2/catch.hpp>

#include <algorithm>
#include <numbers>

using namespace ac3;
using namespace ac3::render;
using namespace ac3::test;

namespace {

constexpr io::Rgba red_pixel{255, 0, 0};
constexpr io::Rgba green_pixel{0, 255, 0};
constexpr io::Rgba black_pixel{0, 0, 0};

/// Mesh 0 is red and mesh 1 green.
asset::Scene make_two_mesh_scene(std::vector<asset::Instance> instances) {
    return {.materials = {{.dithered = false}},
            .meshes = {make_square_mesh({255, 0, 0}), make_square_mesh({0, 255, 0})},
            .instances = std::move(instances)};
}

} // namespace

TEST_CASE("The nearer instance is visible in either instance order") {
    const auto rasterise_list = GENERATE(&draw_smooth, &rasterise_with_psx_gpu);
    asset::Scene scene = make_two_mesh_scene(
        {{"near", 0, make_transform({0, 0, 4})}, {"far", 1, make_transform({0, 0, 8}, 4)}});
    if (GENERATE(false, true)) {
        std::ranges::reverse(scene.instances);
    }
    const io::Image image = rasterise_list(make_scene_list(scene));
    CHECK(image.at(32, 32) == red_pixel);
    CHECK(image.at(44, 32) == green_pixel);
    CHECK(image.at(52, 32) == black_pixel);
}

TEST_CASE("The depth test resolves intersecting triangles for each pixel") {
    const io::Image image = draw_smooth(make_scene_list(make_two_mesh_scene(
        {{"left", 0, make_transform({0, 0, 3}, 1, -0.5)}, {"right", 1, make_transform({0, 0, 3}, 1, 0.5)}})));
    CHECK(image.at(31, 32) == red_pixel);
    CHECK(image.at(32, 32) == green_pixel);
}

TEST_CASE("At equal depth the earlier triangle is visible") {
    const auto rasterise_list = GENERATE(&draw_smooth, &rasterise_with_psx_gpu);
    const asset::Transform transform = make_transform({0, 0, 4});
    CHECK(rasterise_list(make_scene_list(make_two_mesh_scene({{"", 1, transform}, {"", 0, transform}})))
              .at(30, 30) == green_pixel);
}

TEST_CASE("Back faces are culled unless the material is double-sided") {
    const auto rasterise_list = GENERATE(&draw_smooth, &rasterise_with_psx_gpu);
    asset::Scene scene = make_two_mesh_scene({{"", 0, make_transform({0, 0, 4}, 1, std::numbers::pi)}});
    CHECK(rasterise_list(make_scene_list(scene)).at(32, 32) == black_pixel);
    scene.materials[0].double_sided = true;
    CHECK(rasterise_list(make_scene_list(scene)).at(32, 32) == red_pixel);
}

TEST_CASE("A transparent texel writes neither colour nor depth") {
    const auto rasterise_list = GENERATE(&draw_smooth, &rasterise_with_psx_gpu);
    io::Image texels(8, 1, red_pixel);
    std::fill_n(texels.pixels.begin(), 4, io::Rgba{0, 0, 0, 0});
    asset::Scene scene =
        make_two_mesh_scene({{"", 0, make_transform({0, 0, 2})}, {"", 1, make_transform({0, 0, 4}, 4)}});
    scene.materials.push_back({.texture = std::make_shared<asset::Texture>(texels), .dithered = false});
    scene.meshes[0] = make_square_mesh(asset::neutral_tint, 1);
    const io::Image image = rasterise_list(make_scene_list(scene));
    CHECK(image.at(20, 32) == green_pixel);
    CHECK(image.at(44, 32) == red_pixel);
}

TEST_CASE("Fog follows a quarter sine of the depth") {
    const auto rasterise_list = GENERATE(&draw_smooth, &rasterise_with_psx_gpu);
    asset::Scene scene = make_two_mesh_scene({{"", 0, make_transform({0, 0, 4})}});
    if (GENERATE(false, true)) {
        scene.materials[0].texture = std::make_shared<asset::Texture>(io::Image(1, 1, red_pixel));
        scene.meshes[0] = make_square_mesh(asset::neutral_tint);
    }
    const auto render_pixel = [&](double start, double end) {
        return rasterise_list(make_scene_list(scene, {{0, 255, 0}, start, end})).at(32, 32);
    };
    CHECK(render_pixel(4, 8) == red_pixel);
    CHECK(render_pixel(3, 3) == red_pixel);
    CHECK(render_pixel(1, 3) == green_pixel);
    // The margin is one step of the console's 5-bit channels.
    CHECK(render_pixel(2, 6).r == Approx(75).margin(8));
    CHECK(render_pixel(2, 6).g == Approx(180).margin(8));
}

TEST_CASE("A lit material uses the instance's rotated normals") {
    asset::Scene scene = make_two_mesh_scene({{"", 0, make_transform({0, 0, 4}, 2, std::numbers::pi / 3)}});
    scene.materials[0].lit = true;
    scene.ambient_intensity = Vec3(0.1);
    scene.lights = {{"front", {0, 0, -1}, Vec3(0.6)}, {"back", {0, 0, 1}}};
    CHECK(draw_smooth(make_scene_list(scene)).at(32, 32) == io::Rgba{102, 0, 0});
}

TEST_CASE("Instances outside the frustum or the draw distance are culled") {
    asset::Scene scene = make_two_mesh_scene({});
    for (int index = 0; index < 65536; ++index) {
        const int row = index / 256;
        scene.instances.push_back({"", 0, make_transform(Vec3(index % 256 - 128, 0, row - 128) * 10.0)});
    }
    const ScenePass pass{
        std::make_shared<PreparedScene>(std::move(scene)), {.altitude = 0, .fov = 90}, {}, 25};
    const std::vector<std::size_t> indices = find_visible_instances(pass, {64, 64});
    // Rows at depths 0, 10 and 20.
    REQUIRE(indices.size() == 1 + 3 + 5);
    CHECK(indices.front() == 128 * 256 + 128);
    CHECK(indices.back() == 130 * 256 + 130);
}

TEST_CASE("PreparedScene rejects an index out of range") {
    CHECK_THROWS_WITH(PreparedScene(make_two_mesh_scene({{"tower", 2}})),
                      "instance 'tower' has mesh index 2, but the mesh count is 2");
    asset::Scene scene = make_two_mesh_scene({});
    scene.meshes[1].primitives[0].indices[0] = 4;
    CHECK_THROWS_WITH(PreparedScene(scene), "mesh 'square' has a vertex index out of range");
}
