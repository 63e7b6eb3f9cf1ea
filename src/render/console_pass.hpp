#pragma once

#include "psx/gpu.hpp"

#include <deque>
#include <memory>

namespace ac3::render {

/// Projected primitives for the console's GPU, which is set to dither.
struct ConsolePass {
    struct Primitive {
        enum class Shape : std::uint8_t { triangle, quad, line, dot };

        /// The sort key in Stage::scene, in world units.
        float depth = 0;
        Shape shape = Shape::triangle;
        psx::DrawState state;
        /// The sun's reflection appears on the pixels whose mask is clear.
        psx::MaskMode mask_mode;
        /// As many as `shape` has.
        std::array<psx::GpuVertex, 4> vertices;
    };

    /// In drawing order, by decreasing depth.
    std::vector<Primitive> primitives;
    // These own what Primitive::state points to.
    std::shared_ptr<const void> texture_owner;
    std::deque<std::vector<psx::Colour15>> palettes;
};

[[nodiscard]] psx::Transparency to_transparency(asset::BlendMode blend);

} // namespace ac3::render
