#include <ac3/sky/sky.hpp>

#include "render/canvas.hpp"
#include "sky/foreground.hpp"
#include "sky/frame_sequence.hpp"
#include "sky/view_projection.hpp"

namespace ac3::sky {

void Sky::draw(const View& view, const WorldContext& /*world*/, render::DrawList& list) const {
    render::Canvas(make_projection(view), list).add_quads(build_geometry(view));
}

std::optional<io::Image> Sky::render_native(const View& /*view*/) const {
    return std::nullopt;
}

View default_view(const Sky& sky) {
    return {.camera = {.heading = sky.get_sun_direction().value_or(render::Direction{}).heading,
                       .altitude = sky.get_default_altitude()},
            .video_standard = sky.get_video_standard()};
}

render::DrawList build_draw_list(const Sky& sky, const View& view) {
    check_view(view);
    const Size size = get_frame_size(view);
    render::DrawList list{size.width, size.height};
    sky.draw(apply_parallax(sky, view), {}, list);
    sky.draw_world(view, list);
    if (view.foreground) {
        list.add_scene(make_foreground_pass(sky.get_lighting(), view));
    }
    return list;
}

io::Image render(const Sky& sky, const View& view) {
    return std::move(FrameRenderer().render(sky, view));
}

} // namespace ac3::sky
