#pragma once

#include "mission/models/player_aircraft.hpp"

#include <ac3/asset/scene.hpp>
#include <ac3/psx/texture_page.hpp>

#include <map>

namespace ac3::mission {

/// Limit on the texels of one scene's textures: 32 times what VRAM can hold at 4 bpp.
inline constexpr std::size_t max_scene_texel_count = std::size_t{64} << 20;

/// What polygons must have in common to share a material. Each texture is exactly the polygons' UV rectangle,
/// so that filtering cannot sample its neighbours in VRAM.
struct MaterialSource {
    std::uint16_t page = 0;
    std::uint16_t clut = 0;
    /// The inclusive UV rectangle.
    std::uint8_t min_u = 0;
    std::uint8_t min_v = 0;
    std::uint8_t max_u = 0;
    std::uint8_t max_v = 0;
    bool is_lit = false;
    bool is_water = false;
    bool is_semi_transparent = false;

    [[nodiscard]] static MaterialSource make_from_polygon(const Model& model, const Polygon& polygon);
    [[nodiscard]] psx::TexturePage get_page() const;
    [[nodiscard]] psx::TexelRect get_rect() const {
        return {min_u, min_v, max_u - min_u + 1, max_v - min_v + 1};
    }
    /// The palette's position in VRAM.
    [[nodiscard]] int get_palette_x() const { return (clut & 63) * 16; }
    [[nodiscard]] int get_palette_y() const { return clut >> 6 & 511; }

    auto operator<=>(const MaterialSource&) const = default;
};

[[nodiscard]] asset::TexturePtr make_material_texture(const psx::Vram& vram, const MaterialSource& source);

struct MorphTarget {
    std::string name;
    /// Must have the vertex count of its base.
    const Model* model = nullptr;
};

/// Converts models to meshes in world units, which share their materials.
class ModelSceneBuilder {
public:
    /// `vram` must outlive the builder. If it is null, the materials have no textures.
    explicit ModelSceneBuilder(const psx::Vram* vram);

    /// Returns the index in Scene::meshes; it adds no instance. Throws LimitError past max_scene_texel_count.
    std::size_t add_mesh(const Model& model, std::string name,
                         std::span<const MorphTarget> morph_targets = {});

    [[nodiscard]] asset::Scene& get_scene() { return scene_; }
    /// Indexed like Scene::materials.
    [[nodiscard]] const std::vector<MaterialSource>& get_material_sources() const { return sources_; }

private:
    std::size_t intern_material(const MaterialSource& source);

    const psx::Vram* vram_;
    asset::Scene scene_;
    std::vector<MaterialSource> sources_;
    std::map<MaterialSource, std::size_t> material_index_by_source_;
    std::size_t texel_count_ = 0;
};

/// Returns one instance of `model` at the origin. `vram` may be null.
[[nodiscard]] asset::Scene make_model_scene(const Model& model, const std::string& name,
                                            const psx::Vram* vram);
/// Returns the rest pose: one instance for each part, with its morph targets named as in aircraft_parts.
[[nodiscard]] asset::Scene make_aircraft_scene(const ModelTable& parts, const psx::Vram* vram);

} // namespace ac3::mission
