#include "sky/filter.hpp"
#include "support/random.hpp"

#include <ac3/psx/texture.hpp>
#include <ac3/render/draw_list.hpp>

#include <catch2/catch.hpp>
#include <glm/common.hpp>

using namespace ac3;
using namespace ac3::render;
using asset::BlendMode;
using psx::Colour15;
using sky::Channels;
using sky::to_channels;
using sky::to_pixel;

namespace {

/// The left edge has depth 1 and the right edge `right_depth`.
void add_fullscreen_quad(DrawList& list, const asset::Material& material, float intensity,
                         float right_depth = 1) {
    const auto make_vertex = [&](float u, float v) {
        return ScreenVertex{u * static_cast<float>(list.width),
                            v * static_cast<float>(list.height),
                            u > 0 ? right_depth : 1,
                            u,
                            v,
                            intensity,
                            intensity,
                            intensity};
    };
    list.add_polygon(material,
                     std::array{make_vertex(0, 0), make_vertex(1, 0), make_vertex(1, 1), make_vertex(0, 1)});
}

asset::TexturePtr make_row_texture(const std::vector<Colour15>& words,
                                   asset::WrapMode wrap_mode = asset::WrapMode::clamp) {
    psx::Texels texels(static_cast<int>(words.size()), 1);
    texels.pixels = words;
    return psx::make_texture(texels, wrap_mode);
}

std::vector<int> get_red_channel(const io::Image& image) {
    std::vector<int> values(image.width);
    for (int x = 0; x < image.width; ++x) {
        values[x] = image.at(x, 0).r;
    }
    return values;
}

/// GL_LINEAR with GL_CLAMP_TO_EDGE.
Channels sample_bilinear_reference(const io::Image& image, glm::dvec2 point) {
    Channels sum(0);
    for (int y = -1; y <= image.height; ++y) {
        for (int x = -1; x <= image.width; ++x) {
            const double weight = std::max(0.0, 1 - std::abs(point.x - x - 0.5)) *
                                  std::max(0.0, 1 - std::abs(point.y - y - 0.5));
            sum += weight * to_channels(image.at(std::clamp(x, 0, image.width - 1),
                                                 std::clamp(y, 0, image.height - 1)));
        }
    }
    return sum;
}

constexpr Colour15 opaque_white{0x7FFF};
constexpr Colour15 blended_white{0xFFFF};

} // namespace

TEST_CASE("An opaque texel beside a transparent one has no dark fringe") {
    DrawList list{16, 1};
    add_fullscreen_quad(list, {}, 255);
    add_fullscreen_quad(list, {make_row_texture({opaque_white, {}}), BlendMode::add}, 128);
    CHECK(get_red_channel(draw_smooth(list)) == std::vector(16, 255));
}

TEST_CASE("Texture edges are clamped or repeated without bleeding") {
    const auto render_texture = [](asset::WrapMode wrap_mode) {
        DrawList list{4, 1};
        add_fullscreen_quad(list, {make_row_texture({blended_white, {}}, wrap_mode), BlendMode::add}, 128);
        return get_red_channel(draw_smooth(list));
    };
    CHECK(render_texture(asset::WrapMode::clamp) == std::vector{255, 191, 64, 0});
    CHECK(render_texture(asset::WrapMode::repeat) == std::vector{191, 191, 64, 64});
}

TEST_CASE("Texels are modulated, then added or subtracted with saturation") {
    const auto render_texture = [](BlendMode blend, float tint) {
        DrawList list{1, 1};
        add_fullscreen_quad(list, {}, 100);
        add_fullscreen_quad(list, {make_row_texture({blended_white}), blend}, tint);
        return draw_smooth(list).at(0, 0);
    };
    CHECK(render_texture(BlendMode::add, 32) == io::Rgba{164, 164, 164});
    CHECK(render_texture(BlendMode::add, 255) == io::Rgba{255, 255, 255});
    CHECK(render_texture(BlendMode::subtract, 32) == io::Rgba{36, 36, 36});
    CHECK(render_texture(BlendMode::subtract, 128) == io::Rgba{0, 0, 0});
}

TEST_CASE("The fixed-point rasteriser matches a floating-point reference") {
    test::Random random(3);
    io::Image noise(7, 5);
    for (io::Rgba& pixel : noise.pixels) {
        const Bytes bytes = random.generate_bytes(4);
        pixel = {bytes[0], bytes[1], bytes[2], bytes[3]};
    }
    DrawList list{600, 20};
    add_fullscreen_quad(list, {}, 90);
    add_fullscreen_quad(list, {std::make_shared<asset::Texture>(noise), BlendMode::add}, 150, 3);
    const io::Image image = draw_smooth(list);

    double max_error = 0;
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const double screen_u = (x + 0.5) / image.width;
            const double screen_v = (y + 0.5) / image.height;
            const double inverse_depth = 1 - screen_u + screen_u / 3;
            // Each triangle is interpolated independently, and the diagonal runs from top left to bottom
            // right.
            const double v = screen_u > screen_v ? screen_v / 3 : screen_v - screen_u + screen_u / 3;
            const Channels texel =
                sample_bilinear_reference(noise, {screen_u / 3 / inverse_depth * 7, v / inverse_depth * 5});
            io::Rgba expected = to_pixel(texel * (150.0 / 128) + 90 * (1 - texel.w / 255));
            expected.a = 255;
            const Channels error = glm::abs(to_channels(image.at(x, y)) - to_channels(expected));
            max_error = std::max({max_error, error.x, error.y, error.z, error.w});
        }
    }
    CHECK(max_error <= 2);
}

TEST_CASE("Triangles at sub-pixel positions have no overlaps or gaps") {
    test::Random random(5);
    for (int iteration = 0; iteration < 50; ++iteration) {
        const auto generate_coordinate = [&] {
            return static_cast<float>(random.generate_below(33 * 4)) / 4;
        };
        const ScreenVertex centre{generate_coordinate(), generate_coordinate(), 1, 0, 0, 10};
        std::vector fan{centre};
        for (const auto& [x, y] :
             {std::pair(-0.5F, -0.5F), {33.5F, -0.5F}, {33.5F, 33.5F}, {-0.5F, 33.5F}, {-0.5F, -0.5F}}) {
            fan.push_back({x, y, 1, 0, 0, 10});
        }
        DrawList list{33, 33};
        list.add_polygon({.blend = BlendMode::add}, fan);
        CHECK(draw_smooth(list) == io::Image(33, 33, {10, 0, 0}));
    }
}

TEST_CASE("On the console a quad that spans its texture ends on the last texel") {
    DrawList list{64, 1};
    std::vector<Colour15> words(4, {1});
    words.back() = {31};
    add_fullscreen_quad(list, {make_row_texture(words), BlendMode::opaque, false}, 128);
    // The vertices address texels 0 and 3 and the GPU rounds, so texel 3 covers the last sixth.
    std::vector expected(54, 8);
    expected.resize(64, 255);
    CHECK(get_red_channel(rasterise_with_psx_gpu(list)) == expected);
}
