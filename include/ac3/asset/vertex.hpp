#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

namespace ac3 {

/// Right-handed axes: X east, Y down, Z north.
using Vec3 = glm::dvec3;
using Vec2 = glm::dvec2;
/// sRGB red, green and blue from 0 to 255.
using Colour = glm::dvec3;

namespace asset {

/// The vertex colour that leaves texels unchanged.
inline constexpr Colour neutral_tint{128, 128, 128};

struct Vertex {
    Vec3 position{};
    /// With a texture it multiplies the texels, relative to `neutral_tint`.
    Colour colour{};
    /// (0, 0) is the texture's top left corner and (1, 1) its bottom right corner.
    Vec2 uv{};
};

} // namespace asset
} // namespace ac3
