#include "sky/example.hpp"

#include "sky/cube_map.hpp"
#include "sky/cylinder_sky.hpp"
#include "sky/export.hpp"

#include <algorithm>
#include <catch2/catch.hpp>

#include <cmath>
#include <numbers>

using namespace ac3;
using namespace ac3::sky;
using test::ExampleMission;

namespace {

using Vector = std::array<double, 3>;

/// Nearest-texel lookup using the face selection table of the OpenGL specification.
io::Rgba sample_cube_map(const std::vector<io::Image>& faces, Vector direction) {
    const auto [x, y, z] = direction;
    const auto major =
        std::ranges::max_element(direction, {}, [](double component) { return std::abs(component); });
    const std::size_t face = 2 * (major - direction.begin()) + (*major < 0 ? 1 : 0);
    const std::array<std::array<double, 2>, 6> coordinates{
        {{-z, -y}, {z, -y}, {x, z}, {x, -z}, {x, -y}, {-x, -y}}};
    const auto get_texel_coordinate = [&](std::size_t axis) {
        const int face_size = faces[face].width;
        return std::min(static_cast<int>((coordinates[face][axis] / std::abs(*major) + 1) / 2 * face_size),
                        face_size - 1);
    };
    return faces[face].at(get_texel_coordinate(0), get_texel_coordinate(1));
}

std::vector<io::Image> render_cube_map(const Sky& sky, const View& view, int face_size) {
    std::vector<io::Image> faces(cube_face_names.size());
    for (std::size_t face = 0; face < faces.size(); ++face) {
        faces[face] = render_cube_face(sky, view, face, face_size);
    }
    return faces;
}

/// Red and green are one period of a sine and a cosine in x; blue increases with y.
io::Image make_wrapping_image(int width, int height) {
    io::Image image(width, height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const double angle = 2 * std::numbers::pi * (x + 0.5) / width;
            image.at(x, y) = {static_cast<std::uint8_t>(128 + 100 * std::sin(angle)),
                              static_cast<std::uint8_t>(128 + 100 * std::cos(angle)),
                              static_cast<std::uint8_t>(40 + 200 * y / height)};
        }
    }
    return image;
}

int compute_max_neighbour_difference(const io::Image& image, int offset_x, int offset_y) {
    int max_difference = 0;
    for (int y = 0; y + offset_y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            max_difference = std::max(
                max_difference, test::compute_max_difference(
                                    image.at(x, y), image.at((x + offset_x) % image.width, y + offset_y)));
        }
    }
    return max_difference;
}

bool is_uniform_row(const io::Image& image, int row) {
    return std::count(&image.at(0, row), &image.at(0, row) + image.width, image.at(0, row)) == image.width;
}

} // namespace

TEST_CASE("Each panorama pixel matches the centre pixel of a view in that direction") {
    ExampleMission mission;
    mission.set_mode(GENERATE(1, 2));
    // Without the ceiling's texture.
    mission.vram = std::make_shared<psx::Vram>();
    const MissionSky sky = mission.make_sky();
    View view{.width = 1, .height = 1, .layers = parse_layers("gradient")};
    view.camera.fov = 1;
    const io::Image image = render_equirect(sky, view, 720, {});
    REQUIRE(image.height == 360);
    for (int y = 3; y < 360; y += 11) {
        for (int x = 0; x < 720; x += 97) {
            view.camera.heading = (x + 0.5) / 2 - 180;
            view.camera.pitch = 90 - (y + 0.5) / 2;
            CAPTURE(x, y);
            CHECK(test::compute_max_difference(image.at(x, y), sky::render(sky, view).at(0, 0)) <= 2);
        }
    }
}

TEST_CASE("A panorama has north at the centre, east to its right, and neither ghosts nor reflection") {
    ExampleMission mission;
    mission.sky.sun_heading = 1024;
    mission.sky.sun_elevation = 512;
    const io::Image image =
        render_equirect(mission.make_sky(), {.layers = parse_layers("sun,flare")}, 720, {});
    CHECK(image.at(539, 90).r == 255);
    int stray_pixel_count = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            stray_pixel_count += image.at(x, y) != io::Rgba{} && std::hypot(x - 540, y - 90) > 45 ? 1 : 0;
        }
    }
    CHECK(stray_pixel_count == 0);
}

TEST_CASE("A panorama has no seam, and its poles are uniform") {
    const io::Image image =
        render_equirect(ExampleMission().make_sky(), {.layers = parse_layers("gradient")}, 512, {});
    CHECK(test::count_black_pixels(image) == 0);
    CHECK(is_uniform_row(image, 0));
    CHECK(is_uniform_row(image, 255));
    io::Image above_ground = image;
    above_ground.height = 136;
    CHECK(compute_max_neighbour_difference(above_ground, 1, 0) <= 3);
}

TEST_CASE("A sun at the zenith has the same extent in every panorama column") {
    ExampleMission mission;
    mission.sky.sun_elevation = 1024;
    const io::Image image = render_equirect(mission.make_sky(), {.layers = parse_layers("sun")}, 1024, {});
    for (int x = 0; x < image.width; x += 16) {
        CHECK(image.at(x, 0).r > 200);
        CHECK(image.at(x, 6).r < 100);
    }
}

TEST_CASE("A cube map sampled by OpenGL's convention matches the panorama") {
    const CylinderSky sky({make_wrapping_layer(make_wrapping_image(256, 128))});
    const std::vector<io::Image> faces = render_cube_map(sky, {}, 128);
    const io::Image image = render_equirect(sky, {}, 256, {});
    int max_error = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const double heading = std::numbers::pi * ((x + 0.5) / 128 - 1);
            const double elevation = std::numbers::pi * (0.5 - (y + 0.5) / 128);
            const Vector direction{std::sin(heading) * std::cos(elevation), std::sin(elevation),
                                   std::cos(heading) * std::cos(elevation)};
            max_error = std::max(
                max_error, test::compute_max_difference(image.at(x, y), sample_cube_map(faces, direction)));
        }
    }
    CHECK(max_error <= 6);
}

TEST_CASE("A cube face of several bands matches a view in its direction") {
    const MissionSky sky = ExampleMission().make_sky();
    constexpr int face_size = 1100;
    const View view = orient_to_face(make_export_view(sky, {}, face_size, face_size / 2.0), 0);
    const io::Image expected =
        render::draw_smooth(project_geometry(sky.build_geometry(view), make_projection(view)));
    const io::BandedImage face = make_cube_face_column(sky, {}, face_size, 0, 1);
    CHECK(face.band_count == 2);
    CHECK(test::compute_mean_difference(io::draw_all_bands(face), expected) < 0.001);
}

TEST_CASE("A panorama of any width has no gaps between its tiles") {
    const CylinderSky sky({make_wrapping_layer(io::Image(64, 16, {200, 100, 56}))});
    const int width = GENERATE(2, 4, 30, 34, 66, 1090);
    CHECK(render_equirect(sky, {}, width, {}) == io::Image(width, width / 2, {200, 100, 56}));
}

TEST_CASE("The twelve edges of a cube map match") {
    const std::vector<io::Image> faces = render_cube_map(ExampleMission().make_sky(), {}, 256);
    for (int edge = 0; edge < 12; ++edge) {
        double sum = 0;
        for (int step = 0; step < 256; ++step) {
            const auto sample_near_edge = [&](double first, double second) {
                Vector direction{(step + 0.5) / 128 - 1, edge % 2 == 0 ? first : -first,
                                 edge % 4 < 2 ? second : -second};
                std::ranges::rotate(direction, direction.begin() + edge / 4);
                return sample_cube_map(faces, direction);
            };
            sum += test::compute_max_difference(sample_near_edge(1, 0.9999), sample_near_edge(0.9999, 1));
        }
        CAPTURE(edge);
        CHECK(sum / 256 < 1.5);
    }
}

TEST_CASE("A cylinder image has no mirroring or seam, and its caps have its edges' mean colours") {
    const CylinderSky sky({make_wrapping_layer(make_wrapping_image(256, 64))});
    const io::Image image = render_equirect(sky, {}, 512, {});
    CHECK(test::compute_max_difference(image.at(256, 128), {127, 28, 140}) <= 2);
    CHECK(test::compute_max_difference(image.at(384, 128), {28, 128, 140}) <= 2);
    CHECK(compute_max_neighbour_difference(image, 1, 0) <= 3);
    CHECK(compute_max_neighbour_difference(image, 0, 1) <= 9);
    CHECK(is_uniform_row(image, 0));
    CHECK(is_uniform_row(image, 255));
    CHECK(test::compute_max_difference(image.at(0, 0), {128, 128, 40}) <= 1);
    CHECK(test::compute_max_difference(image.at(0, 255), {128, 128, 236}) <= 1);
}

TEST_CASE("A cylinder of any aspect ratio covers the viewport from any camera") {
    const auto [width, height] =
        GENERATE(std::pair(1, 1), std::pair(1, 3000), std::pair(9000, 1), std::pair(33, 77));
    const CylinderSky sky({make_wrapping_layer(io::Image(width, height, {200, 100, 56}))});
    for (const Style style : {Style::smooth, Style::console}) {
        for (const double pitch : {-90, -40, 0, 90}) {
            for (const double displacement : {0.0, max_coordinate}) {
                View view{{10, pitch, 20, displacement, 0, displacement}, style, 64, 64};
                view.parallax = 1;
                CAPTURE(width, height, style, pitch, displacement);
                CHECK(test::count_black_pixels(sky::render(sky, view)) == 0);
            }
        }
    }
}

TEST_CASE("Cylinder layers scroll independently and are alpha-blended") {
    io::Image front(4, 1, {0, 0, 0, 0});
    front.at(0, 0) = {255, 255, 255};
    const CylinderSky sky({{.image = make_wrapping_image(256, 8), .left_heading = 0, .scroll_speed = 10},
                           {.image = front, .left_heading = 0, .scroll_speed = 20}});
    const auto render_pixel = [&](double heading, double time) {
        return sky::render(sky, {{.heading = heading, .fov = 1}, Style::smooth, 1, 1, time}).at(0, 0);
    };
    CHECK(render_pixel(45, 0) == io::Rgba{255, 255, 255});
    CHECK(render_pixel(105, 3) == io::Rgba{255, 255, 255});
    CHECK(render_pixel(250, 3) == render_pixel(220, 0));
    CHECK(test::compute_max_difference(render_pixel(270, 0), {28, 128, 127}) <= 2);
}

TEST_CASE("CylinderSky rejects an empty layer list and an empty image") {
    CHECK_THROWS_WITH(CylinderSky(std::vector<CylinderLayer>()), "a cylinder sky needs at least one layer");
    CHECK_THROWS_WITH(CylinderSky(std::vector<CylinderLayer>(1)), "the image of cylinder layer 0 is empty");
}

TEST_CASE("An export stops when it is cancelled") {
    io::Progress progress;
    progress.cancel();
    CHECK_THROWS_AS(render_equirect(ExampleMission().make_sky(), {}, 64, progress), Cancelled);
    CHECK_THROWS_AS(export_gltf(ExampleMission().make_sky(), {}, 64, progress), Cancelled);
}
