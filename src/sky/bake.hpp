#pragma once

#include "sky/view_projection.hpp"

#include <ac3/io/progress.hpp>

namespace ac3::sky {

struct BakedQuad {
    /// Name of the source mesh.
    std::string_view name;
    std::size_t page;
    render::Quad quad;
};

struct BakedScene {
    /// Texture atlas pages, with straight alpha.
    std::vector<io::Image> pages;
    std::vector<BakedQuad> quads;
};

/// Converts the additive and subtractive quads of `geometry` for a renderer that has only alpha blending.
///
/// Each quad gets an atlas patch holding the composited sky colour, opaque wherever the quad contributed. The
/// result is therefore independent of draw order and of the colour space used for blending. `view` must come
/// from make_padded_face_view().
[[nodiscard]] BakedScene bake_blended_quads(const render::QuadList& geometry, const View& view,
                                            const io::Progress& progress);

} // namespace ac3::sky
