#include <ac3/render/draw_list.hpp>

#include "psx/coverage.hpp"
#include "render/scene_projection.hpp"
#include "render/smooth_span.hpp"

#include <ac3/core/bytes.hpp>
#include <ac3/core/parallel.hpp>

#include <cmath>
#include <deque>

namespace ac3::render {
namespace {

/// 8 bits of sub-pixel precision, as on GPUs.
constexpr int subpixels_per_pixel = 256;
/// Small enough that one band of a 4K image stays in the cache while its triangles are rasterised.
constexpr int rows_per_band = 16;

/// On a grid whose origin is the centre of the first pixel.
psx::GridPoint snap_to_grid(const ScreenVertex& vertex) {
    constexpr double max_screen_coordinate = 1 << 20;
    const auto snap_coordinate = [](double coordinate) {
        return std::llround(
            std::clamp(coordinate - 0.5, -1.0 * max_screen_coordinate, 1.0 * max_screen_coordinate) *
            subpixels_per_pixel);
    };
    return {snap_coordinate(vertex.x), snap_coordinate(vertex.y)};
}

/// The plane equation of a vertex attribute in screen space.
class AttributePlane {
public:
    AttributePlane() = default;

    AttributePlane(const std::array<psx::GridPoint, 3>& points, const std::array<double, 3>& values) {
        const auto& [a, b, c] = points;
        const double scale = subpixels_per_pixel / static_cast<double>(psx::compute_double_area(a, b, c));
        const double delta_b = values[1] - values[0];
        const double delta_c = values[2] - values[0];
        gradient_x_ =
            (delta_b * static_cast<double>(c.y - a.y) - delta_c * static_cast<double>(b.y - a.y)) * scale;
        gradient_y_ =
            (delta_c * static_cast<double>(b.x - a.x) - delta_b * static_cast<double>(c.x - a.x)) * scale;
        origin_value_ =
            values[0] - (gradient_x_ * static_cast<double>(a.x) + gradient_y_ * static_cast<double>(a.y)) /
                            subpixels_per_pixel;
    }

    [[nodiscard]] Interpolant get_interpolant(int x, int y) const {
        return {static_cast<float>(origin_value_ + gradient_x_ * x + gradient_y_ * y),
                static_cast<float>(gradient_x_)};
    }

private:
    double origin_value_ = 0;
    double gradient_x_ = 0;
    double gradient_y_ = 0;
};

/// The buffers of one band of rows.
struct BandTarget {
    io::Image* image;
    psx::PixelRange rows;
    PixelBounds reflection_bounds;
    io::Raster<float> inverse_depths;
    io::Raster<std::uint8_t> reflection_mask;
};

struct Triangle {
    const asset::Material* material;
    /// Null outside a scene pass.
    const Fog* scene_fog;
    /// Stage::scene only if a scene pass precedes the triangle.
    Stage stage;
    psx::TriangleCoverage coverage;
    std::array<AttributePlane, 3> colour;
    AttributePlane u;
    AttributePlane v;
    AttributePlane inverse_depth;

    void rasterise_band(SpanRasteriser& rasteriser, BandTarget& target) const {
        io::Image& image = *target.image;
        const PixelBounds bounds = stage == Stage::mask || stage == Stage::reflection
                                       ? target.reflection_bounds
                                       : PixelBounds{0, 0, image.width, image.height};
        const psx::PixelRange rows =
            coverage.get_row_range({std::clamp(bounds.top, target.rows.first, target.rows.end),
                                    std::clamp(bounds.bottom, target.rows.first, target.rows.end)});
        const std::optional<SceneShading> shading =
            scene_fog != nullptr ? std::optional(SceneShading(*material, *scene_fog)) : std::nullopt;
        for (int y = rows.first; y < rows.end; ++y) {
            const psx::PixelRange columns = coverage.get_column_range(y, {bounds.left, bounds.right});
            if (columns.empty()) {
                continue;
            }
            const int x = columns.first;
            const SmoothSpan span{&image.at(x, y),
                                  columns.size(),
                                  {colour[0].get_interpolant(x, y), colour[1].get_interpolant(x, y),
                                   colour[2].get_interpolant(x, y)},
                                  u.get_interpolant(x, y),
                                  v.get_interpolant(x, y),
                                  inverse_depth.get_interpolant(x, y)};
            const int row = y - target.rows.first;
            if (shading) {
                rasteriser.draw_scene_span(*shading, span, &target.inverse_depths.at(x, row),
                                           &target.reflection_mask.at(x, row));
            } else if (stage == Stage::scene) {
                rasteriser.draw_depth_tested_span(*material, span, &target.inverse_depths.at(x, row));
            } else if (stage == Stage::mask) {
                rasteriser.draw_span_to_mask(*material, span, &target.reflection_mask.at(x, row));
            } else if (stage == Stage::reflection) {
                rasteriser.draw_masked_span(span, &target.reflection_mask.at(x, row));
            } else {
                rasteriser.draw_span(*material, span);
            }
        }
    }
};

/// Empty if the triangle covers none of the rows 0 to `height - 1`.
std::optional<Triangle> set_up_triangle(const asset::Material& material, const Fog* scene_fog, Stage stage,
                                        const ScreenVertex* vertices, int height) {
    const std::array points{snap_to_grid(vertices[0]), snap_to_grid(vertices[1]), snap_to_grid(vertices[2])};
    const psx::TriangleCoverage coverage(points[0], points[1], points[2], subpixels_per_pixel);
    if (coverage.get_row_range({0, height}).empty()) {
        return std::nullopt;
    }
    const auto make_plane = [&](const auto& get_attribute) {
        return AttributePlane(
            points, {get_attribute(vertices[0]), get_attribute(vertices[1]), get_attribute(vertices[2])});
    };
    // Outside a scene pass, add 0.5 so that the float-to-integer conversion in `SpanRasteriser` rounds to
    // nearest.
    const auto make_colour_plane = [&](float ScreenVertex::* channel) {
        return make_plane([=](const ScreenVertex& vertex) {
            return scene_fog != nullptr ? double{vertex.*channel} / vertex.depth : vertex.*channel + 0.5;
        });
    };
    const auto make_perspective_plane = [&](float ScreenVertex::* axis) {
        return make_plane([=](const ScreenVertex& vertex) { return double{vertex.*axis} / vertex.depth; });
    };
    return Triangle{&material,
                    scene_fog,
                    stage,
                    coverage,
                    {make_colour_plane(&ScreenVertex::r), make_colour_plane(&ScreenVertex::g),
                     make_colour_plane(&ScreenVertex::b)},
                    make_perspective_plane(&ScreenVertex::u),
                    make_perspective_plane(&ScreenVertex::v),
                    make_plane([](const ScreenVertex& vertex) { return 1.0 / vertex.depth; })};
}

/// A frame's triangles, binned by the bands of rows that they cover.
struct BinnedFrame {
    std::vector<std::vector<std::size_t>> bands;
    std::vector<Triangle> triangles;
    /// Owns the materials of the scene passes' triangles.
    std::deque<DrawList> projected_scenes;

    void add_list(const DrawList& list, const Fog* scene_fog) {
        triangles.reserve(triangles.size() + list.vertices.size() / 3);
        for (const Batch& batch : list.batches) {
            if (const auto& pass = batch.scene_pass) {
                add_list(
                    projected_scenes.emplace_back(project_for_depth_test(*pass, {list.width, list.height})),
                    &pass->fog);
            }
            const Stage stage =
                batch.stage == Stage::scene && projected_scenes.empty() ? Stage::background : batch.stage;
            for (std::size_t i = 0; i + 2 < batch.vertex_count; i += 3) {
                if (const auto triangle =
                        set_up_triangle(batch.material, scene_fog, stage,
                                        &list.vertices[batch.first_vertex + i], list.height)) {
                    const psx::PixelRange rows = triangle->coverage.get_row_range({0, list.height});
                    for (int band = rows.first / rows_per_band; band * rows_per_band < rows.end; ++band) {
                        bands[band].push_back(triangles.size());
                    }
                    triangles.push_back(*triangle);
                }
            }
        }
    }
};

} // namespace

io::Image draw_smooth(const DrawList& list) {
    BinnedFrame frame;
    frame.bands.resize(divide_round_up(list.height, rows_per_band));
    frame.add_list(list, nullptr);

    const PixelBounds reflection_bounds = list.compute_reflection_bounds();
    io::Image image(list.width, list.height);
    parallel_for(frame.bands.size(), [&](std::size_t band) {
        const int top = static_cast<int>(band) * rows_per_band;
        SpanRasteriser rasteriser;
        const bool has_scene = !frame.projected_scenes.empty();
        const bool has_reflection =
            top < reflection_bounds.bottom && top + rows_per_band > reflection_bounds.top;
        BandTarget target{
            &image,
            {top, std::min(top + rows_per_band, list.height)},
            reflection_bounds,
            io::Raster<float>(list.width, has_scene ? rows_per_band : 0),
            io::Raster<std::uint8_t>(list.width, has_scene || has_reflection ? rows_per_band : 0)};
        for (const std::size_t index : frame.bands[band]) {
            frame.triangles[index].rasterise_band(rasteriser, target);
        }
    });
    return image;
}

} // namespace ac3::render
