#include "sky/view_projection.hpp"

#include <cmath>

namespace ac3::sky {

render::Projection make_projection(const View& view) {
    return {view.camera, get_frame_size(view), view.style == Style::console};
}

View apply_parallax(const Sky& sky, View view) {
    const double parallax = view.parallax.value_or(sky.get_default_parallax());
    view.camera.east *= parallax;
    view.camera.north *= parallax;
    view.camera.altitude = std::lerp(render::default_altitude, view.camera.altitude, parallax);
    return view;
}

double get_focal_length(const View& view) {
    return make_projection(view).focal_length;
}

render::Direction unproject_point(const View& view, ScreenPoint point) {
    const render::Projection projection = make_projection(view);
    const Vec2 offset = Vec2(point.x, point.y) - projection.half_size;
    return render::to_direction(projection.basis.right * offset.x + projection.basis.down * offset.y +
                                projection.basis.forward * projection.focal_length);
}

std::optional<ScreenPoint> project_direction(const View& view, render::Direction direction) {
    const render::Projection projection = make_projection(view);
    const std::optional<Vec2> point = projection.project(render::to_unit_vector(direction));
    if (!point) {
        return std::nullopt;
    }
    return ScreenPoint{point->x + projection.half_size.x, point->y + projection.half_size.y};
}

} // namespace ac3::sky
