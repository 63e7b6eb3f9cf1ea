#include "sky/foreground.hpp"

#include "sky/filter.hpp"
#include "sky/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace ac3::sky {
namespace {

/// The size of one of the game's terrain tiles.
constexpr double grid_cell_size = 2048;
constexpr double min_altitude = 8;
constexpr Colour block_colour{176, 176, 176};
constexpr double max_fog_end = 16 * grid_cell_size;
/// Cells beyond one period of the layout on each side. They reach `max_fog_end` in a field of view of 120°.
constexpr int margin_cell_count = 32;

/// The block layout repeats with this period, in cells, so that blocks are visible from any position.
constexpr int block_period = 12;

struct Block {
    int column;
    int row;
    double height;
};

constexpr std::array<Block, 7> blocks{
    {{1, 4, 2400}, {2, 5, 1200}, {4, 0, 1800}, {5, 10, 900}, {7, 2, 2700}, {8, 8, 1500}, {10, 6, 700}}};

/// A square of `colour` with brighter edges, which form the grid lines.
asset::TexturePtr make_cell_texture(Colour colour) {
    constexpr int side = 32;
    io::Image image(side, side);
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const bool is_edge = x % (side - 1) == 0 || y % (side - 1) == 0;
            image.at(x, y) = to_pixel({colour + (is_edge ? 16.0 : 0.0), 255});
        }
    }
    return std::make_shared<asset::Texture>(std::move(image));
}

/// The front of `quad` is the side from which its vertices are in Z order.
void add_face(asset::Primitive& primitive, const render::Quad& quad) {
    const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
    primitive.vertices.append_range(quad);
    primitive.indices.append_range(std::array{first, first + 2, first + 1, first + 1, first + 2, first + 3});
}

asset::Mesh make_cell_mesh(std::string name, double brightness) {
    asset::Primitive primitive;
    add_face(primitive, make_parallelogram({0, 0, grid_cell_size}, {grid_cell_size, 0, 0},
                                           {0, 0, -grid_cell_size}, asset::neutral_tint * brightness));
    return {std::move(name), {std::move(primitive)}};
}

asset::Mesh make_block_mesh(double height, std::size_t material_index) {
    const Vec3 half_extent(grid_cell_size / 4, height / 2, grid_cell_size / 4);
    const Vec3 centre(grid_cell_size / 2, -height / 2, grid_cell_size / 2);
    asset::Primitive primitive{material_index};
    for (const Vec3& normal :
         {Vec3(1, 0, 0), Vec3(-1, 0, 0), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0, 0, -1)}) {
        const Vec3 tangent(normal.z, normal.x, normal.y);
        add_face(primitive, make_centred_quad(centre + normal * half_extent, tangent * half_extent,
                                              glm::cross(tangent, normal) * half_extent, block_colour));
        primitive.normals.resize(primitive.vertices.size(), normal);
    }
    return {"block", {std::move(primitive)}};
}

asset::Scene build_foreground_scene(const Lighting& lighting) {
    const auto to_vector = [](const std::array<double, 3>& values) {
        return Vec3(values[0], values[1], values[2]);
    };
    asset::Scene scene{
        .materials = {{.texture = make_cell_texture(to_colour(lighting.ground)), .name = "ground"},
                      {.lit = true, .name = "block"}},
        .meshes = {make_cell_mesh("light cell", 1.06), make_cell_mesh("dark cell", 0.94)},
        .ambient_intensity = to_vector(lighting.ambient)};
    for (const Lighting::DirectionalLight& light : lighting.lights) {
        scene.lights.push_back(
            {"light", render::to_unit_vector(light.direction), to_vector(light.intensity)});
    }
    const std::size_t first_block_mesh = scene.meshes.size();
    for (const Block& block : blocks) {
        scene.meshes.push_back(make_block_mesh(block.height, 1));
    }
    for (int row = -margin_cell_count; row < block_period + margin_cell_count; ++row) {
        for (int column = -margin_cell_count; column < block_period + margin_cell_count; ++column) {
            const asset::Transform transform{.translation = Vec3(column, 0, row) * grid_cell_size};
            scene.instances.push_back({"cell", (row + column) % 2 == 0 ? 0U : 1U, transform});
            for (std::size_t i = 0; i < blocks.size(); ++i) {
                if ((column - blocks[i].column) % block_period == 0 &&
                    (row - blocks[i].row) % block_period == 0) {
                    scene.instances.push_back({"block", first_block_mesh + i, transform});
                }
            }
        }
    }
    return scene;
}

} // namespace

render::ScenePass make_foreground_pass(const Lighting& lighting, const View& view) {
    // Consecutive frames share one scene, so that OpenGL uploads it once.
    thread_local Lighting cached_lighting;
    thread_local render::PreparedScenePtr cached_scene;
    if (!cached_scene || cached_lighting != lighting) {
        cached_scene = std::make_shared<render::PreparedScene>(build_foreground_scene(lighting));
        cached_lighting = lighting;
    }
    render::Camera camera = view.camera;
    // A scene pass derives its default field of view from the frame's height, which is wrong for a PAL frame.
    camera.fov = glm::degrees(2 * std::atan(get_frame_size(view).width / (2 * get_focal_length(view))));
    camera.east = glm::mod(camera.east, block_period * grid_cell_size);
    camera.north = glm::mod(camera.north, block_period * grid_cell_size);
    camera.altitude = std::max(camera.altitude, min_altitude);
    const double fog_end = std::clamp(lighting.fog_end, 2 * grid_cell_size, max_fog_end);
    const double fog_start = std::clamp(lighting.fog_start, 0.0, fog_end - grid_cell_size);
    return {cached_scene, camera, {to_colour(lighting.fog), fog_start, fog_end}, fog_end};
}

} // namespace ac3::sky
