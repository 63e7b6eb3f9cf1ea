#pragma once

#include <ac3/render/draw_list.hpp>

#include <cmath>

namespace ac3::test {

/// A 2 × 2 square in the XY plane whose front faces a camera that looks north.
inline asset::Mesh make_square_mesh(Colour colour, std::size_t material_index = 0) {
    return {"square",
            {{material_index,
              {{{-1, -1, 0}, colour, {0, 0}},
               {{1, -1, 0}, colour, {1, 0}},
               {{-1, 1, 0}, colour, {0, 1}},
               {{1, 1, 0}, colour, {1, 1}}},
              {0, 2, 1, 1, 2, 3},
              std::vector(4, Vec3(0, 0, -1))}}};
}

/// Scales by `scale`, turns clockwise by `heading` radians as seen from above, and translates.
inline asset::Transform make_transform(Vec3 translation, double scale = 1, double heading = 0) {
    const double cosine = scale * std::cos(heading);
    const double sine = scale * std::sin(heading);
    return {{{{cosine, 0, -sine}, {0, scale, 0}, {sine, 0, cosine}}}, translation};
}

/// A 64 × 64 frame from the origin, looking north with a field of view of 90°.
inline render::DrawList make_scene_list(asset::Scene scene, render::Fog fog = {}) {
    render::DrawList list{64, 64};
    list.add_scene(
        {std::make_shared<render::PreparedScene>(std::move(scene)), {.altitude = 0, .fov = 90}, fog});
    return list;
}

} // namespace ac3::test
