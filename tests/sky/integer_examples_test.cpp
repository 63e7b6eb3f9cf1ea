#include "sky/example.hpp"

#include "sky/ceiling.hpp"
#include "sky/effects.hpp"
#include "sky/electrosphere.hpp"
#include "sky/gradient_polygons.hpp"
#include "sky/planet.hpp"
#include "sky/reflection.hpp"
#include "sky/sun.hpp"

#include <catch2/catch.hpp>

#include <ranges>

// The expected values come from an independent specification of the game's integer arithmetic.

using namespace ac3;
using namespace ac3::sky;

namespace {

using ScreenEnds = std::array<GradientPolygons::Point, 2>;

struct IntegerGradientCase {
    render::Camera camera;
    /// Lines 0, 2 and, if it exists, 4.
    std::vector<ScreenEnds> unclipped_lines;
    std::array<GradientPolygons::Vertex, 2> first_band_vertices;
    /// At (160, 40), (160, 200) and (300, 120), with 5 bits per channel.
    std::array<glm::ivec3, 3> pixels;
};

const std::array<IntegerGradientCase, 3> integer_gradient_cases{{
    {{.heading = 90, .altitude = 1200},
     {{{{-240, -158}, {239, -158}}}, {{{-256, -18}, {255, -18}}}, {{{-394, 17}, {393, 17}}}},
     {{{{-160, -120}, {80, 94, 150}}, {{160, -120}, {80, 94, 150}}}},
     {{{15, 16, 20}, {7, 8, 6}, {25, 22, 20}}}},
    {{.heading = -90, .pitch = 11.25, .roll = 22.5, .altitude = 1200},
     {{{{-239, 2}, {170, -167}}}, {{{-223, 136}, {254, -61}}}, {{{-346, 227}, {405, -84}}}},
     {{{{57, -120}, {35, 59, 131}}, {{160, -120}, {63, 84, 151}}}},
     {{{5, 8, 16}, {25, 22, 20}, {23, 20, 19}}}},
    {{.heading = mission::to_degrees(1310), .pitch = -22.5, .altitude = 40000},
     {{{{-507, -103}, {506, -103}}}, {{{-448, 37}, {447, 37}}}},
     {{{{160, -103}, {5, 8, 103}}, {{160, -5}, {168, 160, 184}}}},
     {{{4, 5, 14}, {29, 20, 13}, {21, 19, 21}}}},
}};

/// The example mission, with the camera of the examples after the gradient's.
struct IntegerExample {
    IntegerExample() { context.camera_displacement = {30, 0, 40}; }

    void draw_effect(Effect effect) {
        data.sky.effect = std::to_underlying(effect);
        draw_background_effect(painter, context);
        draw_foreground_effect(painter, context);
    }

    [[nodiscard]] Vec3 compute_particle_offset(Effect effect, int index) const {
        return make_effect_lattice(context, effect)
            .wrap_position(compute_particle_position(context, effect, index));
    }

    MissionSkyData data = test::ExampleMission().make_sky_data();
    FrameContext context{
        data, {.camera = {90, -11.25, 5.625, 1000, 2000, 1200}, .style = Style::console, .time = 10.0 / 30}};
    test::RecordingPainter painter;
};

/// Searches the vertices of quads or lines.
SkyVertex find_vertex_at(const auto& primitives, Vec2 screen, std::optional<double> depth = {}) {
    for (const SkyVertex& vertex : primitives | std::views::join) {
        if (vertex.point.screen == screen && depth.value_or(vertex.point.depth) == vertex.point.depth) {
            return vertex;
        }
    }
    throw std::runtime_error(fmt::format("no vertex at ({}, {})", screen.x, screen.y));
}

std::array<Vec2, 4> get_screen_corners(const SkyQuad& quad) {
    return {quad[0].point.screen, quad[1].point.screen, quad[2].point.screen, quad[3].point.screen};
}

} // namespace

TEST_CASE("Integer example: the gradient's lines, polygons and pixels") {
    const IntegerGradientCase& expected = integer_gradient_cases[GENERATE(0, 1, 2)];
    const View view{.camera = expected.camera, .style = Style::console, .layers = parse_layers("gradient")};
    const MissionSkyData data = test::ExampleMission().make_sky_data();
    const FrameContext context(data, view);
    const Gradient gradient = compute_gradient(context, expected.camera.heading);
    const GradientPolygons polygons(gradient, context.projector);

    REQUIRE(polygons.get_lines().size() == expected.unclipped_lines.size() + 2);
    for (std::size_t i = 0; i < expected.unclipped_lines.size(); ++i) {
        CHECK(polygons.get_lines()[2 * i].ends == expected.unclipped_lines[i]);
    }
    const std::vector<GradientPolygons::Vertex> polygon = polygons.build_band_polygon(1);
    for (std::size_t i = 0; i < expected.first_band_vertices.size(); ++i) {
        CHECK(polygon.at(i).point == expected.first_band_vertices[i].point);
        CHECK(polygon.at(i).colour == expected.first_band_vertices[i].colour);
    }
    const io::Image image = sky::render(test::ExampleMission().make_sky(), view);
    for (const auto& [pixel, expected_pixel] : std::views::zip(
             std::array{image.at(160, 40), image.at(160, 200), image.at(300, 120)}, expected.pixels)) {
        CHECK(glm::ivec3(pixel.r >> 3, pixel.g >> 3, pixel.b >> 3) == expected_pixel);
    }
}

TEST_CASE("Integer example: the sun's centre and first corner") {
    const std::size_t index = GENERATE(0, 1, 2);
    const MissionSkyData data = test::ExampleMission().make_sky_data();
    const FrameContext context(data,
                               {.camera = integer_gradient_cases[index].camera, .style = Style::console});
    test::RecordingPainter painter;
    SunRenderer(context).draw_disc_and_rays(painter);
    REQUIRE(painter.quads.size() == (index == 0 ? 5 : 0));
    if (index == 0) {
        CHECK(painter.quads[0][0].point.screen == Vec2(129, -74));
        // The last vertex of each quadrant of the rays is the sun's centre.
        CHECK(painter.quads[1][3].point.screen == Vec2(138, -66));
    }
}

TEST_CASE("Integer example: the square root, the division, the view matrix and the depth cue") {
    CHECK(psx::compute_isqrt(20000 * 20000 - 1200 * 1200) == 19960);
    CHECK(psx::project_point({0, 0, 16383}).quotient == 1184);
    CHECK(psx::make_view_matrix(4096, -512, 256).rows ==
          std::array<psx::GteVector, 3>{{{-79, 393, -4077}, {-796, 3997, 401}, {4017, 799, 0}}});
    const psx::DepthCue cue(12000, 28000);
    CHECK(cue.slope == -18162);
    CHECK(cue.offset == 29359865);
}

TEST_CASE_METHOD(IntegerExample, "Integer example: the ceiling") {
    CHECK(get_ceiling_shade(136, 130) == 8);
    draw_ceiling(painter, context);
    CHECK(find_vertex_at(painter.quads, {-52, -93}, 14722).colour == Colour(121, 135, 106));
}

TEST_CASE_METHOD(IntegerExample, "Integer example: the planet") {
    constexpr int angle = 4096 * 11 / 24;
    const PlanetVertex vertex = compute_planet_vertex(context, 7, angle);
    CHECK(vertex.position == Vec3(3434, 1465, 922));
    CHECK(vertex.map_offset == Vec2(214, -58));
    CHECK(vertex.light == 3045);
    CHECK(compute_planet_vertex(context, 8, angle).atmosphere_colour == Colour(68, 80, 123));
    draw_planet(painter, context);
    const SkyVertex drawn_vertex = find_vertex_at(painter.quads, {-69, 69});
    CHECK(drawn_vertex.colour == Colour(121, 126, 146));
    // In the north-east page.
    CHECK(drawn_vertex.texel == Vec2(256 + 214, 255 - 58));
}

TEST_CASE_METHOD(IntegerExample, "Integer example: the tunnel, the grids and the feedback") {
    CHECK(compute_tunnel_distance(context) == 248);
    const SkyVertex tunnel_vertex = compute_tunnel_vertex(context, 10, 1).value_or(SkyVertex());
    CHECK(tunnel_vertex.point.screen == Vec2(-215, 50));
    CHECK(tunnel_vertex.point.depth == 2033);
    CHECK(tunnel_vertex.colour == Colour(135));
    CHECK(compute_feedback_level(10) == 56);
    CHECK(compute_feedback_level(45) == 99);

    CHECK(compute_grid_position(context, 3, 7, 12) == Vec3(3612, 1021, 1120));
    draw_electrosphere(painter, context);
    CHECK(find_vertex_at(painter.lines, {-86, 31}).colour == Colour(15, 38, 92));
}

TEST_CASE_METHOD(IntegerExample, "Integer example: the reflection") {
    const Reflection reflection = compute_reflection(context).value_or(Reflection());
    CHECK(reflection.mirror_y == 4396);
    CHECK(reflection.half_width == 59);
    CHECK(reflection.centre == Vec2(135, 15));
    CHECK(reflection.highlight == Vec2(139, 15));
    CHECK(reflection.rim[0] == Vec2(146, 99));
    CHECK(reflection.rim[4] == Vec2(187, 9));
}

TEST_CASE_METHOD(IntegerExample, "Integer example: rain") {
    CHECK(compute_particle_offset(Effect::rain, 2) == Vec3(-1837, -1976, -1762));
    draw_effect(Effect::rain);
    REQUIRE(painter.lines.size() == 255);
    const auto& [head, tail] = painter.lines[2];
    CHECK(head.point.screen == Vec2(78, -86));
    CHECK(head.colour == Colour(15, 16, 18));
    CHECK(tail.point.screen == Vec2(43, -88));
}

TEST_CASE_METHOD(IntegerExample, "Integer example: a glowing streak") {
    CHECK(compute_particle_offset(Effect::glowing_streaks, 1) == Vec3(708, -1085, 2367));
    draw_effect(Effect::glowing_streaks);
    REQUIRE(painter.lines.size() == 64);
    const auto& [head, tail] = painter.lines[1];
    CHECK(head.point.screen == Vec2(-85, -33));
    CHECK(head.colour == Colour(45, 59, 73));
    CHECK(tail.point.screen == Vec2(-93, -33));
}

TEST_CASE_METHOD(IntegerExample, "Integer example: snow") {
    CHECK(compute_particle_offset(Effect::snow, 2) == Vec3(-3766, -2985, 3207));
    draw_effect(Effect::snow);
    REQUIRE(painter.quads.size() == 85);
    // A square of side 3 at (-101, -55).
    CHECK(get_screen_corners(painter.quads[2]) ==
          std::array<Vec2, 4>{{{-102, -56}, {-99, -56}, {-102, -53}, {-99, -53}}});
    CHECK(painter.quads[2][0].colour == Colour(110));
}

TEST_CASE_METHOD(IntegerExample, "Integer example: a speed streak") {
    CHECK(compute_particle_offset(Effect::speed_streaks, 6) == Vec3(5353, -806, -1868));
    draw_effect(Effect::speed_streaks);
    // From (57, -38) with width 5 to (6, -33) with width 4. A speed of 2240 gives the full tint.
    CHECK(std::ranges::contains(
        painter.quads, std::array<Vec2, 4>{{{61, -44}, {62, -34}, {1, -37}, {2, -29}}}, get_screen_corners));
    CHECK(find_vertex_at(painter.quads, {61, -44}).colour == Colour(15));
}
