#pragma once

#include <ac3/render/prepared_scene.hpp>

#include <span>

/// A frame as a list of screen-space triangles and scene passes, in drawing order. The triangles have no
/// culling, and no depth test outside Stage::scene.
///
/// Every full-colour back end follows these rules, given with their OpenGL names. Colours are in [0, 1].
///
/// 1. The target has 8 bits per channel and is cleared to black. There is no gamma conversion, dithering or
///    multisampling. Each triangle's result is clamped and rounded to the nearest level.
/// 2. Pixel (i, j) is covered and shaded at (i + 0.5, j + 0.5). Triangles that share an edge have no overlap
///    and no gap.
/// 3. Colour is interpolated in screen space (`noperspective`); u and v in perspective, with `depth` as w.
/// 4. Without a texture the source is `colour / 255`, with alpha 1 for BlendMode::opaque and 0 otherwise.
/// 5. With one, let T be Texture::get_premultiplied_image() at (u, v): GL_LINEAR, no mipmaps,
///    GL_CLAMP_TO_EDGE, but GL_REPEAT along u for WrapMode::repeat. The source is
///    `min(T.rgb * colour / 128, 1)`, with alpha T.a.
/// 6. BlendMode::opaque and BlendMode::add store `source + target * (1 - alpha)`: GL_FUNC_ADD with GL_ONE and
///    GL_ONE_MINUS_SRC_ALPHA. BlendMode::subtract stores `target - source`: GL_FUNC_REVERSE_SUBTRACT with
///    GL_ONE and GL_ONE; its textures contain no opaque texels. The target's alpha is unspecified.
/// 7. A scene pass interpolates colour in perspective too, and tests depth with GL_LESS against a buffer that
///    the frame's passes share. BlendMode::opaque discards alpha below 0.5, divides by alpha and writes
///    depth; the other modes are drawn afterwards and do not write it. Fog is applied for each pixel.
/// 8. The reflection mask starts at 0. An opaque fragment of a scene pass stores 1 minus its fog fraction if
///    its material is reflective, and otherwise 0. A fragment of Stage::mask adds or subtracts the greatest
///    channel of its source, multiplied by reflection_mask_gain. The mask is clamped to [0, 1].
namespace ac3::render {

struct ConsolePass;

inline constexpr int reflection_mask_gain = 8;

/// How screen-space triangles interact with the passes that precede them. In drawing order.
enum class Stage {
    background,
    /// ScreenVertex::depth is in world units, and nearer geometry of a pass hides the triangle.
    scene,
    /// Drawn to the reflection mask instead of the image.
    mask,
    /// Additive, untextured, and multiplied by the reflection mask.
    reflection,
    overlay,
};

struct ScreenVertex {
    /// Pixels from the top left corner of the image. Always finite, and may lie outside it.
    float x = 0;
    float y = 0;
    /// Positive. Outside a scene pass and Stage::scene, only its ratios within a triangle matter.
    float depth = 1;
    /// Normalised texture coordinates: (0, 0) is the top left edge and (1, 1) the bottom right edge.
    float u = 0;
    float v = 0;
    /// 0 to 255. With a texture it is a tint, and 128 is neutral.
    float r = 0;
    float g = 0;
    float b = 0;
};

/// A range of DrawList::vertices, three per triangle, or a scene pass.
struct Batch {
    asset::Material material;
    std::size_t first_vertex = 0;
    std::size_t vertex_count = 0;
    Stage stage = Stage::background;
    /// If one of these is set, the material and the vertex range are unused.
    std::shared_ptr<const ScenePass> scene_pass;
    /// Only rasterise_with_psx_gpu() draws it. Consecutive passes of Stage::scene are merged by depth.
    std::shared_ptr<const ConsolePass> console_pass;
};

/// `right` and `bottom` are exclusive. The default is empty.
struct PixelBounds {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
};

struct DrawList {
    int width = 0;
    int height = 0;
    std::vector<ScreenVertex> vertices;
    std::vector<Batch> batches;
    /// The stage of the polygons that are added next.
    Stage stage = Stage::background;

    /// Triangulates a convex `polygon`, given in perimeter order, as a fan from its first vertex.
    void add_polygon(const asset::Material& material, std::span<const ScreenVertex> polygon);
    void add_scene(ScenePass pass);
    /// Inserts `batch` after the last batch of Stage::background.
    void insert_after_background(Batch batch);
    /// The pixels that the triangles of Stage::reflection can cover. The mask is not needed elsewhere.
    [[nodiscard]] PixelBounds compute_reflection_bounds() const;
};

/// Rasterises `list` at 8 bits per channel, by the rules above.
[[nodiscard]] io::Image draw_smooth(const DrawList& list);

/// Rasterises `list` as the console's GPU does: integer vertex positions, nearest-texel affine mapping and
/// 15-bit colour. Each scene pass is sorted instead of depth-tested, and textures have 17 levels of fog.
/// Throws UsageError if the frame is larger than VRAM.
[[nodiscard]] io::Image rasterise_with_psx_gpu(const DrawList& list);

} // namespace ac3::render
