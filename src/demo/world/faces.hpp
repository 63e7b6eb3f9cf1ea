#pragma once

#include "demo/procedural.hpp"
#include "mission/models/model.hpp"

#include <ac3/asset/vertex.hpp>

#include <map>

/// Builds the game's models from faces in world units. X is east, Y down and Z north.
namespace ac3::demo {

inline constexpr Vec3 up_direction{0, -1, 0};

/// A 4 bpp texture in VRAM.
struct TextureRegion {
    /// The top left corner, in halfwords.
    VramPoint position;
    VramPoint palette_position;
    /// The texels used, along each axis.
    int size = 0;
};

/// Encodes a TIM that loads `indices` and 16 `colours` at `region`.
[[nodiscard]] Bytes write_region_tim(const TextureRegion& region, const io::Raster<std::uint8_t>& indices,
                                     std::span<const psx::Colour15> colours);
/// Never transparent.
[[nodiscard]] psx::Colour15 to_colour15(const Colour& colour, bool has_stp = true);

struct Corner {
    Vec3 position{};
    /// From 0 to 1 across the face's texture region.
    Vec2 uv{};
    /// If zero, the face's normal.
    Vec3 normal{};
};

struct Face {
    /// Three or four, in order along the outline, in either direction.
    std::vector<Corner> corners;
    /// Any direction that points out of the front side.
    Vec3 outward{};
    TextureRegion texture;
    std::uint8_t surface = mission::default_surface;
    /// Lit from within at night, like a wall with windows.
    bool is_emissive = false;
};

using Faces = std::vector<Face>;

/// Appends the sides and the top of a solid. `base` and `top` are convex outlines with equal point counts.
void append_prism(Faces& faces, std::span<const Vec3> base, std::span<const Vec3> top,
                  const TextureRegion& sides, const TextureRegion& roof, bool has_emissive_sides = false);

/// The light that is baked into vertex colours. 128 leaves a texel unchanged.
struct BakedLight {
    Vec3 sun_direction = up_direction;
    Colour sun_colour{};
    Colour ambient_colour{};
    /// The minimum colour of emissive faces.
    Colour emissive_colour{};

    [[nodiscard]] Colour shade_normal(const Vec3& normal) const;
};

/// Slot 6, in which equal normals are stored once.
class NormalTable {
public:
    /// Returns the index of the rounded `normal`.
    std::size_t intern_normal(const Vec3& normal);
    [[nodiscard]] const std::vector<glm::i16vec3>& get_normals() const { return normals_; }

private:
    std::vector<glm::i16vec3> normals_;
    std::map<std::array<int, 3>, std::size_t> index_by_normal_;
};

/// Appends `faces` to `model`, reusing its vertices. `normals` receives the collision normals of a tile or
/// object, or the vertex normals of a lit model, which ignores `light`.
void add_faces(mission::Model& model, const Faces& faces, const BakedLight& light, NormalTable& normals);

/// A platform-independent replacement for sin and cos: returns the level unit vector of a compass heading.
[[nodiscard]] Vec3 get_heading_direction(double degrees);

} // namespace ac3::demo
