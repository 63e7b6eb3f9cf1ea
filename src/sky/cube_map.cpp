#include "sky/cube_map.hpp"

#include "render/canvas.hpp"
#include "sky/export.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::sky {

View make_export_view(const Sky& sky, View view, int face_size, double focal_length) {
    view.style = view.style == Style::console ? Style::smooth : view.style;
    view.width = view.height = face_size;
    view.camera.fov = glm::degrees(2 * std::atan(face_size / (2 * focal_length)));
    check_view(view);
    return apply_parallax(sky, view);
}

View make_padded_face_view(const Sky& sky, const View& view, int width) {
    const int half_face_size = std::max(static_cast<int>(std::ceil(width / (2 * pi))), 8);
    return make_export_view(sky, view, 2 * half_face_size + 2, half_face_size);
}

View orient_to_face(View view, std::size_t face) {
    // OpenGL cube maps are left-handed when viewed from inside, as are the axes east, up and north.
    constexpr std::array<render::Direction, cube_face_count> directions{
        {{90, 0}, {-90, 0}, {0, 90}, {0, -90}, {0, 0}, {180, 0}}};
    view.camera.heading = directions.at(face).heading;
    view.camera.pitch = directions.at(face).elevation;
    view.camera.roll = 0;
    return view;
}

std::size_t select_cube_face(const Vec3& direction) {
    const Vec3 magnitude = glm::abs(direction);
    if (magnitude.y >= magnitude.x && magnitude.y >= magnitude.z) {
        return direction.y < 0 ? 2 : 3;
    }
    if (magnitude.x >= magnitude.z) {
        return direction.x > 0 ? 0 : 1;
    }
    return direction.z > 0 ? 4 : 5;
}

render::DrawList project_geometry(const render::QuadList& geometry, const render::Projection& projection) {
    const glm::ivec2 size = 2.0 * projection.half_size;
    render::DrawList list{size.x, size.y};
    render::Canvas(projection, list).add_quads(geometry);
    return list;
}

io::BandedImage make_cube_face_column(const Sky& sky, const View& view, int face_size, std::size_t first_face,
                                      std::size_t face_count) {
    // Each band sets up all of its face's triangles again, so it must be large.
    constexpr int band_pixel_count = 1 << 20;
    const int band_height = std::min(band_pixel_count / face_size, face_size);
    const std::size_t bands_per_face = divide_round_up(face_size, band_height);
    const View face_view = make_export_view(sky, view, face_size, face_size / 2.0);
    const render::QuadList geometry = sky.build_geometry(face_view);
    std::vector<render::DrawList> faces;
    for (std::size_t face = first_face; face < first_face + face_count; ++face) {
        faces.push_back(project_geometry(geometry, make_projection(orient_to_face(face_view, face))));
    }
    auto draw_band = [faces = std::move(faces), band_height, bands_per_face](std::size_t index) {
        render::DrawList band = faces[index / bands_per_face];
        const int top = static_cast<int>(index % bands_per_face) * band_height;
        band.height = std::min(band_height, band.height - top);
        for (render::ScreenVertex& vertex : band.vertices) {
            vertex.y -= static_cast<float>(top);
        }
        return render::draw_smooth(band);
    };
    return {{face_size, face_size * static_cast<int>(face_count)},
            face_count * bands_per_face,
            std::move(draw_band)};
}

io::Image render_cube_face(const Sky& sky, const View& view, std::size_t face, int face_size) {
    return io::draw_all_bands(make_cube_face_column(sky, view, face_size, face, 1));
}

} // namespace ac3::sky
