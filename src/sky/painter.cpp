#include "sky/painter.hpp"

namespace ac3::sky {

SkyQuad make_quad(const QuadPoints& points, Colour colour) {
    return {{{points[0], colour}, {points[1], colour}, {points[2], colour}, {points[3], colour}}};
}

SkyQuad make_screen_quad(const Projector& projector, Colour colour) {
    return make_quad(make_square_points([&](Vec2 corner) {
                         return make_screen_point(corner * projector.get_screen_half_size());
                     }),
                     colour);
}

SkyQuad map_texels(SkyQuad quad, psx::TexelRect rect, Arithmetic arithmetic) {
    const Vec2 extent = Vec2(rect.width, rect.height) - (arithmetic.is_exact ? 1.0 : 0.0);
    for (std::size_t i = 0; i < quad.size(); ++i) {
        quad[i].texel = Vec2(rect.u, rect.v) + extent * Vec2(i & 1, i >> 1);
    }
    return quad;
}

bool has_rejected_vertex(const Projector& projector, const SkyQuad& quad) {
    return std::ranges::any_of(quad,
                               [&](const SkyVertex& vertex) { return projector.is_rejected(vertex.point); });
}

} // namespace ac3::sky
