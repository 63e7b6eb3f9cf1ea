#include "asset/back_to_back_faces.hpp"

#include <catch2/catch.hpp>

namespace ac3::asset {

TEST_CASE("Only faces that lie back to back are moved, each along its own normal") {
    const Vec3 a(0, 0, 0);
    const Vec3 b(1, 0, 0);
    const Vec3 c(0, 1, 0);
    Primitive primitive{.indices = {0, 1, 2, 3, 4, 5, 6, 7, 8}};
    // A front face, its reverse, and a perpendicular face that shares an edge with both.
    for (const Vec3& position : {a, b, c, a, c, b, a, b, Vec3(0, 0, 1)}) {
        primitive.vertices.push_back({.position = position});
    }
    std::vector<Material> materials(1);
    const bool is_double_sided = GENERATE(false, true);
    materials[0].double_sided = is_double_sided;

    const Mesh result = separate_back_to_back_faces({.primitives = {primitive}}, materials, 0.25);
    const std::array face_offsets{0.25, -0.25, 0.0};
    for (std::size_t i = 0; i < primitive.vertices.size(); ++i) {
        const Vec3 offset(0, 0, is_double_sided ? 0 : face_offsets.at(i / 3));
        CHECK(result.primitives[0].vertices[i].position == primitive.vertices[i].position + offset);
    }
}

} // namespace ac3::asset
