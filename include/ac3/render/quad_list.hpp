#pragma once

#include <ac3/asset/material.hpp>
#include <ac3/asset/vertex.hpp>

#include <array>
#include <string_view>

namespace ac3::render {

/// In the console's Z order: top left, top right, bottom left, bottom right.
using Quad = std::array<asset::Vertex, 4>;

struct QuadBatch {
    /// A string literal such as `clouds`. Batches with the same name form one object in an export.
    std::string_view name;
    asset::Material material;
    std::vector<Quad> quads;
};

/// Quads in draw order, with positions relative to the camera. They are drawn without a depth test.
struct QuadList {
    std::vector<QuadBatch> batches;

    /// Returns the quads of the last mesh if it matches both arguments; otherwise appends a new mesh.
    [[nodiscard]] std::vector<Quad>& get_or_add_quads(std::string_view name, const asset::Material& material);
};

} // namespace ac3::render
