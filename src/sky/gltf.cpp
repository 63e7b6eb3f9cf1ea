#include "sky/gltf.hpp"

#include "asset/bright_tints.hpp"
#include "asset/glb.hpp"
#include "sky/bake.hpp"
#include "sky/cube_map.hpp"

#include <fmt/format.h>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <ranges>

namespace ac3::sky {
namespace {

/// Viewers ignore draw order and sort by depth, so each object is scaled by this ratio to lie inside the
/// previous one.
constexpr double nested_radius_ratio = 0.9;

/// A material whose texture's alpha is blended in an export, and not cut out. `texture` may be null.
asset::Material make_export_material(std::string name, asset::TexturePtr texture) {
    return {.texture = std::move(texture), .blend = asset::BlendMode::add, .name = std::move(name)};
}

/// The quads of one object, keyed by the index of their material.
using QuadsByMaterial = std::map<std::size_t, std::vector<render::Quad>>;

struct QuadGroup {
    std::string_view name;
    bool is_opaque = false;
    QuadsByMaterial quads_by_material;
};

/// Merges identical vertices and winds each triangle to face the camera.
asset::Primitive build_primitive(const std::vector<render::Quad>& quads, std::size_t material_index,
                                 double scale) {
    asset::Primitive primitive{material_index};
    std::map<std::array<float, 8>, std::uint32_t> index_by_vertex;
    const auto add_vertex = [&](asset::Vertex vertex) {
        vertex.position *= scale;
        const glm::vec3 position = vertex.position;
        const glm::vec3 colour = vertex.colour;
        const glm::vec2 uv = vertex.uv;
        const auto [iterator, is_new] = index_by_vertex.try_emplace(
            {position.x, position.y, position.z, colour.x, colour.y, colour.z, uv.x, uv.y},
            static_cast<std::uint32_t>(index_by_vertex.size()));
        if (is_new) {
            primitive.vertices.push_back(vertex);
        }
        primitive.indices.push_back(iterator->second);
    };
    for (const render::Quad& quad : quads) {
        for (const asset::Vertex& apex : {quad[0], quad[3]}) {
            const double winding = glm::dot(apex.position, glm::cross(quad[1].position - apex.position,
                                                                      quad[2].position - apex.position));
            if (winding != 0) {
                add_vertex(apex);
                add_vertex(quad[winding < 0 ? 1 : 2]);
                add_vertex(quad[winding < 0 ? 2 : 1]);
            }
        }
    }
    return primitive;
}

/// Returns one group per mesh name, in draw order. Appends the opaque batches' materials to `materials`,
/// which starts with those of the atlas pages.
std::vector<QuadGroup> group_quads_by_name(const render::QuadList& geometry,
                                           const std::vector<BakedQuad>& baked_quads,
                                           std::vector<asset::Material>& materials) {
    std::vector<QuadGroup> groups;
    const auto find_or_add_group = [&](std::string_view name) -> QuadGroup& {
        const auto iterator = std::ranges::find(groups, name, &QuadGroup::name);
        return iterator != groups.end() ? *iterator : groups.emplace_back(QuadGroup{name});
    };
    for (const render::QuadBatch& batch : geometry.batches) {
        QuadGroup& group = find_or_add_group(batch.name);
        if (batch.material.blend != asset::BlendMode::opaque) {
            continue;
        }
        group.is_opaque = true;
        const asset::Material material =
            make_export_material(std::string(batch.name), batch.material.texture);
        const std::size_t material_index = std::ranges::find(materials, material) - materials.begin();
        if (material_index == materials.size()) {
            materials.push_back(material);
        }
        group.quads_by_material[material_index].append_range(batch.quads);
    }
    for (const BakedQuad& baked_quad : baked_quads) {
        find_or_add_group(baked_quad.name).quads_by_material[baked_quad.page].push_back(baked_quad.quad);
    }
    return groups;
}

/// The minimum and maximum distance of a vertex from the camera.
std::pair<double, double> compute_distance_range(const QuadsByMaterial& quads_by_material) {
    std::pair range(std::numeric_limits<double>::max(), 1.0);
    for (const auto& [material_index, quads] : quads_by_material) {
        for (const render::Quad& quad : quads) {
            for (const asset::Vertex& vertex : quad) {
                const double distance = glm::length(vertex.position);
                range = {std::min(range.first, distance), std::max(range.second, distance)};
            }
        }
    }
    return range;
}

/// The lights are for the user's objects, since the sky is unlit.
void add_lights(asset::Scene& scene, const Lighting& lighting) {
    // Blender's importer divides an illuminance by this, and would otherwise render those objects black.
    constexpr double lumens_per_watt = 683;
    constexpr std::array<const char*, 2> names{"sun light", "second light"};
    for (const auto& [name, light] : std::views::zip(names, lighting.lights)) {
        if (const Vec3 intensity = glm::make_vec3(light.intensity.data()); intensity != Vec3(0)) {
            scene.lights.push_back(
                {name, render::to_unit_vector(light.direction), lumens_per_watt * intensity});
        }
    }
    scene.ambient_intensity = lumens_per_watt * glm::make_vec3(lighting.ambient.data());
}

} // namespace

asset::Scene build_export_scene(const Sky& sky, const View& view, int width, const io::Progress& progress) {
    const View face_view = make_padded_face_view(sky, view, width);
    const render::QuadList geometry = sky.build_geometry(face_view);
    BakedScene baked_scene = bake_blended_quads(geometry, face_view, progress);

    asset::Scene scene{.camera = asset::Camera{.heading = glm::radians(default_view(sky).camera.heading),
                                               .vertical_fov = 2 * std::atan(render::console_size.height /
                                                                             (2 * render::game_focal_length)),
                                               .near_depth = export_radius / 1000,
                                               .far_depth = 2 * export_radius}};
    add_lights(scene, sky.get_lighting());
    for (io::Image& page : baked_scene.pages) {
        scene.materials.push_back(
            make_export_material(fmt::format("blended {}", scene.materials.size() + 1),
                                 std::make_shared<asset::Texture>(std::move(page), asset::WrapMode::clamp,
                                                                  asset::AlphaMode::straight)));
    }
    double available_radius = export_radius;
    for (const QuadGroup& group : group_quads_by_name(geometry, baked_scene.quads, scene.materials)) {
        const auto [min_distance, max_distance] = compute_distance_range(group.quads_by_material);
        const double scale = available_radius / max_distance;
        asset::Mesh mesh{std::string(group.name)};
        for (const auto& [material_index, quads] : group.quads_by_material) {
            if (asset::Primitive primitive = build_primitive(quads, material_index, scale);
                !primitive.indices.empty()) {
                mesh.primitives.push_back(std::move(primitive));
            }
        }
        if (!mesh.primitives.empty()) {
            scene.instances.push_back({mesh.name, scene.meshes.size()});
            scene.meshes.push_back(std::move(mesh));
            available_radius =
                nested_radius_ratio * (group.is_opaque ? min_distance * scale : available_radius);
        }
    }
    progress.throw_if_cancelled();
    return asset::bake_bright_tints(std::move(scene));
}

Bytes export_gltf(const Sky& sky, const View& view, int width, const io::Progress& progress) {
    return asset::write_glb(build_export_scene(sky, view, width, progress));
}

} // namespace ac3::sky
