#pragma once

#include "mission/records/record_io.hpp"

#include <glm/ext/vector_int3_sized.hpp>
#include <glm/vec3.hpp>

#include <array>

/// Terrain tiles, objects and LOD models. X is east, Y down and Z north; a model's nose is at +Z.
namespace ac3::mission {

/// Selects the file layout. The slot that holds a model determines it.
enum class ModelFormat {
    /// Slot 2.
    tile,
    /// Slot 5.
    object,
    /// Slots 3 and 4, and the parts of a player aircraft.
    lod,
};

enum class Shading {
    /// Polygons have colours. All tiles and objects are prelit.
    prelit,
    /// Polygons have normal indices.
    lit,
    /// No polygons: the vertices replace those of another model.
    morph_target,
};

enum class PolygonShape : std::uint8_t { planar_quad, triangle, non_planar_quad };

inline constexpr std::uint8_t water_surface = 1;
inline constexpr std::uint8_t default_surface = 3;
/// The length of a unit normal.
inline constexpr int normal_scale = 4096;
/// The largest vertex counts that the game's buffers hold.
inline constexpr std::size_t max_static_vertex_count = 33;
inline constexpr std::size_t max_lod_vertex_count = 165;

struct TexelCoordinate {
    std::uint8_t u = 0;
    std::uint8_t v = 0;

    bool operator==(const TexelCoordinate&) const = default;
};

/// A textured triangle (0, 1, 2), or a quad of that and (1, 3, 2). Both are clockwise from the front. In a
/// triangle, corner 3 of each array repeats corner 2.
struct Polygon {
    std::array<std::uint8_t, 4> indices{};
    std::array<TexelCoordinate, 4> uvs{};
    /// The GPU's CLUT word and texture page word.
    std::uint16_t clut = 0;
    std::uint16_t page = 0;
    /// 128 leaves the texel unchanged, and is the value in a lit model.
    std::array<Rgb, 4> colours{{{128, 128, 128}, {128, 128, 128}, {128, 128, 128}, {128, 128, 128}}};
    /// Into Model::normals, in a lit model.
    std::array<std::uint8_t, 4> normal_indices{};
    bool is_triangle = false;
    /// False only in the flat list of a tile or object, where all corners have the same colour.
    bool is_gouraud = true;
    /// Bit 1 of the GPU command. No retail polygon is known to set it.
    bool is_semi_transparent = false;

    // Collision data, in tiles and objects only.
    std::uint8_t surface = default_surface;
    PolygonShape shape = PolygonShape::planar_quad;
    /// Byte offsets in slot 6.
    std::array<std::uint16_t, 2> normal_offsets{};

    bool operator==(const Polygon&) const = default;
};

/// In a parsed model, every vertex index and normal index is in range.
struct Model {
    ModelFormat format = ModelFormat::object;
    Shading shading = Shading::prelit;
    /// Vertex units for each world unit: 4 in a LOD model with three vertex blocks, otherwise 1.
    int vertex_scale = 1;
    std::vector<glm::i16vec3> vertices;
    /// Outward, of length normal_scale. Empty unless the model is lit.
    std::vector<glm::i16vec3> normals;
    /// In file order: the flat list before the Gouraud list, or triangles before quads.
    std::vector<Polygon> polygons;

    /// Returns vertex `index` in world units.
    [[nodiscard]] glm::vec3 get_position(std::size_t index) const {
        return glm::vec3(vertices[index]) / static_cast<float>(vertex_scale);
    }

    bool operator==(const Model&) const = default;
};

[[nodiscard]] ParseResult<Model> parse_model(ByteSpan bytes, ModelFormat format, ParseLog* log = nullptr);
/// Derives the offsets, radius, bounds and coarser vertex blocks.
[[nodiscard]] Bytes write_model(const Model& model);
/// Recognises a model outside its slot: the signature must match, and the sections must fill `bytes` exactly.
[[nodiscard]] bool is_model(ByteSpan bytes, ModelFormat format);

/// Slot 6: the collision normals of all tiles and objects.
[[nodiscard]] ParseResult<std::vector<glm::i16vec3>> parse_normals(ByteSpan bytes, ParseLog* log = nullptr);
[[nodiscard]] Bytes write_normals(std::span<const glm::i16vec3> normals);

} // namespace ac3::mission
