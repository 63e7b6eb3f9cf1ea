#include "ac3view/viewer.hpp"
#include "render/example_scene.hpp"
#include "support/random.hpp"

#include "gl/renderer.hpp"
#include "platform/window.hpp"

#include <catch2/catch.hpp>

using namespace ac3;

TEST_CASE("OpenGL and the software rasteriser agree on a scene of 65,536 instances") {
    test::Random random(11);
    const auto generate_number = [&](std::size_t limit) {
        return static_cast<double>(random.generate_below(limit));
    };
    io::Image texels(2, 2, {250, 200, 40});
    texels.at(1, 0) = {0, 0, 0, 0};
    const auto texture = std::make_shared<asset::Texture>(texels);
    asset::Scene scene{
        .materials = {{}, {texture}, {.double_sided = true, .lit = true}, {.blend = asset::BlendMode::add}},
        .lights = {{"sun", {0.6, 0, -0.8}}},
        .ambient_intensity = Vec3(0.3)};
    for (std::size_t index = 0; index < 500; ++index) {
        scene.meshes.push_back(test::make_square_mesh(
            {generate_number(256), generate_number(256), generate_number(256)}, index % 4));
    }
    for (std::size_t index = 0; index < 65536; ++index) {
        const Vec3 position{generate_number(2000) - 1000, generate_number(60) - 30,
                            generate_number(2000) - 1000};
        scene.instances.push_back(
            {"", index % 500, test::make_transform(position, 3 + generate_number(5), generate_number(1000))});
    }
    render::ScenePass pass{
        std::make_shared<render::PreparedScene>(std::move(scene)), {}, {{90, 120, 200}, 20, 150}, 150};

    const test::VirtualDisplay display;
    const view::Window window(std::nullopt);
    view::gl::Renderer renderer;
    const view::gl::Texture target(240, 135);
    for (const render::Camera& camera :
         {render::Camera{.altitude = 0}, render::Camera{130, -25, 40, 70, -20, 45, 100}}) {
        pass.camera = camera;
        render::DrawList list{240, 135};
        list.add_scene(pass);
        renderer.draw(list, target);
        const io::Image expected = render::draw_smooth(list);
        CHECK(test::compute_mean_error(expected, io::Image(240, 135)) > 30);
        CHECK(test::compute_mean_error(target.read_pixels(), expected) < 0.5);
    }
}
