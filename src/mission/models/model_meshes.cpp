#include "mission/models/model_meshes.hpp"

#include <algorithm>
#include <ranges>

namespace ac3::mission {
namespace {

constexpr double world_units_per_metre = 5;

void append_polygon(asset::Primitive& primitive, const Model& model, const Polygon& polygon,
                    const std::array<Vec2, 4>& uvs, std::span<const MeshSource::MorphTarget> morph_targets) {
    const auto first_index = static_cast<std::uint32_t>(primitive.vertices.size());
    for (std::size_t corner = 0; corner < (polygon.is_triangle ? 3U : 4U); ++corner) {
        const Vec3 position(model.get_position(polygon.indices[corner]));
        const Rgb colour = polygon.colours[corner];
        primitive.vertices.push_back({position, Colour(colour.r, colour.g, colour.b), uvs[corner]});
        if (model.shading == Shading::lit) {
            primitive.normals.push_back(get_corner_normal(model, polygon, corner));
        }
        for (const auto& [offsets, target] : std::views::zip(primitive.morph_offsets, morph_targets)) {
            offsets.push_back(Vec3(target.model->get_position(polygon.indices[corner])) - position);
        }
    }
    // The game's front faces are clockwise, and a Scene's are anticlockwise.
    constexpr std::array<std::uint32_t, 6> corners{0, 2, 1, 1, 2, 3};
    for (const std::uint32_t corner : std::span(corners).first(polygon.is_triangle ? 3 : 6)) {
        primitive.indices.push_back(first_index + corner);
    }
}

AtlasKind select_atlas(const Polygon& polygon, PaletteRows animated_rows) {
    const std::optional<std::size_t> row = TextureSource::make_from_polygon(polygon).get_fog_block_row();
    return row && animated_rows[*row] ? AtlasKind::animated : AtlasKind::constant;
}

asset::Material make_polygon_material(const Model& model, const Polygon& polygon) {
    const TextureSource source = TextureSource::make_from_polygon(polygon);
    const bool is_static = model.format != ModelFormat::lod;
    asset::Material material{.lit = model.shading == Shading::lit,
                             .fogged = source.get_fog_block_row().has_value(),
                             .depth_cued = is_static,
                             .reflective = polygon.surface == water_surface};
    material.name = material.reflective ? "water"
                    : is_static         ? "terrain"
                    : material.lit      ? "lit model"
                                        : "model";
    if (source.transparency != psx::Transparency::none) {
        material.blend = source.transparency == psx::Transparency::subtract ? asset::BlendMode::subtract
                                                                            : asset::BlendMode::add;
    }
    return material;
}

/// Returns the index of the material, which is added unless it exists. There are at most a few dozen.
std::size_t intern_material(ModelMeshes& meshes, const asset::Material& material, AtlasKind kind) {
    std::vector<asset::Material>& materials = meshes.scene.materials;
    for (std::size_t index = 0; index < materials.size(); ++index) {
        if (meshes.textures.atlas_kinds[index] == kind && materials[index] == material) {
            return index;
        }
    }
    materials.push_back(material);
    meshes.textures.atlas_kinds.push_back(kind);
    return materials.size() - 1;
}

void append_mesh(ModelMeshes& meshes, const MeshSource& source, PaletteRows animated_rows) {
    asset::Mesh mesh{source.name};
    mesh.morph_target_names.append_range(source.morph_targets |
                                         std::views::transform(&MeshSource::MorphTarget::name));
    // At equal depth the game shows the Gouraud list, so it comes first.
    for (const bool is_gouraud : {true, false}) {
        for (const Polygon& polygon : source.model->polygons) {
            if (polygon.is_gouraud != is_gouraud) {
                continue;
            }
            const AtlasKind kind = select_atlas(polygon, animated_rows);
            const std::size_t material_index =
                intern_material(meshes, make_polygon_material(*source.model, polygon), kind);
            auto primitive =
                std::ranges::find(mesh.primitives, material_index, &asset::Primitive::material_index);
            if (primitive == mesh.primitives.end()) {
                primitive = mesh.primitives.insert(primitive, asset::Primitive{material_index});
                primitive->morph_offsets.resize(source.morph_targets.size());
            }
            append_polygon(*primitive, *source.model, polygon,
                           meshes.textures.atlases[std::to_underlying(kind)].get_uvs(polygon),
                           source.morph_targets);
        }
    }
    meshes.scene.meshes.push_back(std::move(mesh));
}

} // namespace

void ModelTextures::assign_texture(std::span<asset::Material> materials, const psx::Vram& vram,
                                   AtlasKind kind) const {
    const asset::TexturePtr texture = atlases[std::to_underlying(kind)].make_texture(vram);
    for (const auto& [material, material_kind] : std::views::zip(materials, atlas_kinds)) {
        if (material_kind == kind) {
            material.texture = texture;
        }
    }
}

void ModelTextures::assign_textures(std::span<asset::Material> materials, const psx::Vram& vram) const {
    assign_texture(materials, vram, AtlasKind::constant);
    assign_texture(materials, vram, AtlasKind::animated);
}

ModelMeshes build_meshes(std::span<const MeshSource> sources, PaletteRows animated_rows) {
    std::array<std::vector<const Polygon*>, 2> polygons_by_kind;
    for (const MeshSource& source : sources) {
        for (const Polygon& polygon : source.model->polygons) {
            polygons_by_kind[std::to_underlying(select_atlas(polygon, animated_rows))].push_back(&polygon);
        }
    }
    ModelMeshes meshes;
    meshes.scene.metres_per_unit = 1 / world_units_per_metre;
    for (const std::vector<const Polygon*>& polygons : polygons_by_kind) {
        meshes.textures.atlases.emplace_back(polygons);
    }
    for (const MeshSource& source : sources) {
        append_mesh(meshes, source, animated_rows);
    }
    return meshes;
}

Vec3 get_corner_normal(const Model& model, const Polygon& polygon, std::size_t corner) {
    return Vec3(model.normals[polygon.normal_indices[corner]]) / double{normal_scale};
}

} // namespace ac3::mission
