#pragma once

#include "sky/projector.hpp"
#include "sky/sky_textures.hpp"

#include <ac3/render/draw_list.hpp>

namespace ac3::sky {

struct SkyVertex {
    ProjectedPoint point;
    /// With a texture it is a tint, and 128 is neutral.
    Colour colour{};
    /// Texture coordinates, in texels.
    Vec2 texel{};
    /// 1 on water, where the sun's reflection appears.
    double reflectivity = 0;
};

/// Both are in the console's Z order: top left, top right, bottom left, bottom right.
using SkyQuad = std::array<SkyVertex, 4>;
using QuadPoints = std::array<ProjectedPoint, 4>;

struct QuadState {
    /// A string literal, which names the quad's object in an export.
    std::string_view name;
    /// Null if untextured.
    const SkyTexture* texture = nullptr;
    asset::BlendMode blend = asset::BlendMode::add;
    /// An untextured quad of one colour, which the console does not dither.
    bool is_flat = false;
    /// Clips the quad to the screen even with exact arithmetic.
    bool is_clipped = false;
    /// In render::Stage::scene, the depth at which the console sorts the quad among the terrain.
    double sort_depth = 0;
};

/// Receives the sky's primitives in drawing order.
class Painter {
public:
    virtual ~Painter() = default;

    /// The first stage is render::Stage::background.
    virtual void begin_stage(render::Stage stage) = 0;
    /// Draws nothing if the quad's texture is blank.
    virtual void draw_quad(const QuadState& state, const SkyQuad& quad) = 0;
    /// An additive line that is one game pixel wide.
    virtual void draw_line(std::string_view name, const SkyVertex& from, const SkyVertex& to) = 0;
    /// An additive game pixel.
    virtual void draw_dot(std::string_view name, const SkyVertex& vertex) = 0;
};

/// The corners of the square from (-1, -1) to (1, 1), in Z order.
inline constexpr std::array<Vec2, 4> square_corners{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

/// Calls `get_point` with each of square_corners.
template <class Function>
[[nodiscard]] QuadPoints make_square_points(const Function& get_point) {
    return {get_point(square_corners[0]), get_point(square_corners[1]), get_point(square_corners[2]),
            get_point(square_corners[3])};
}

[[nodiscard]] SkyQuad make_quad(const QuadPoints& points, Colour colour);
/// Covers the screen.
[[nodiscard]] SkyQuad make_screen_quad(const Projector& projector, Colour colour);
/// Returns `quad` with the texture coordinates of `rect`. With exact arithmetic they address its first and
/// last texels, as on the console, and otherwise its edges.
[[nodiscard]] SkyQuad map_texels(SkyQuad quad, psx::TexelRect rect, Arithmetic arithmetic);
[[nodiscard]] bool has_rejected_vertex(const Projector& projector, const SkyQuad& quad);

} // namespace ac3::sky
