#include "asset/bright_tints.hpp"
#include "render/example_scene.hpp"

#include <catch2/catch.hpp>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

using namespace ac3;

namespace {

asset::Scene make_tinted_square(io::Rgba texel, Colour tint) {
    return {
        .materials = {{.texture = std::make_shared<asset::Texture>(io::Image(1, 1, texel)), .name = "wall"}},
        .meshes = {test::make_square_mesh(tint)}};
}

/// The colour of the first vertex in a renderer that clamps tints.
Colour shade_with_clamped_tint(const asset::Scene& scene) {
    const asset::Primitive& primitive = scene.meshes.at(0).primitives.at(0);
    const io::Rgba texel = scene.materials.at(primitive.material_index).texture->get_image().at(0, 0);
    return Colour(texel.r, texel.g, texel.b) * glm::min(primitive.vertices.at(0).colour / 128.0, 1.0);
}

} // namespace

TEST_CASE("A baked tint brightens its texels by the tint's factor") {
    const double red_tint = GENERATE(140, 160, 190, 255);
    const asset::Scene scene =
        asset::bake_bright_tints(make_tinted_square({100, 60, 40, 255}, {red_tint, 128, 64}));
    CHECK(glm::distance(shade_with_clamped_tint(scene), Colour(100 * red_tint / 128, 60, 20)) < 0.01);
    REQUIRE(scene.materials.size() == 2);
    CHECK_THAT(scene.materials[1].name, Catch::StartsWith("wall x"));
}

TEST_CASE("Baking tints keeps the material if it needs no gain, or if a gain would saturate its texels") {
    CHECK(asset::bake_bright_tints(make_tinted_square({100, 60, 40}, Colour(128))).materials.size() == 1);
    const asset::Scene snow = asset::bake_bright_tints(make_tinted_square({255, 255, 255}, {200, 128, 64}));
    CHECK(snow.materials.size() == 1);
    CHECK(shade_with_clamped_tint(snow) == Colour(255, 255, 127.5));
}

TEST_CASE("Baking tints splits a primitive by gain, with its normals and morph offsets") {
    asset::Scene scene = make_tinted_square({100, 60, 40}, Colour(128));
    asset::Mesh& mesh = scene.meshes[0];
    mesh.morph_target_names = {"flaps"};
    mesh.primitives[0].morph_offsets = {{Vec3(0), Vec3(1), Vec3(2), Vec3(3)}};
    mesh.primitives[0].vertices[3].colour = Colour(192);
    const asset::Scene baked = asset::bake_bright_tints(scene);
    CHECK_NOTHROW(asset::check_scene(baked));
    REQUIRE(baked.meshes[0].primitives.size() == 2);
    CHECK(baked.meshes[0].primitives[0].material_index == 0);
    const asset::Primitive& bright = baked.meshes[0].primitives[1];
    CHECK(baked.materials.at(bright.material_index).name == "wall x1.5");
    CHECK(bright.morph_offsets.at(0) == std::vector{Vec3(1), Vec3(2), Vec3(3)});
    CHECK(bright.normals.size() == 3);
    CHECK(bright.vertices.at(2).colour == Colour(128));
}
