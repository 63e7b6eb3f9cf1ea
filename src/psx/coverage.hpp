#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace ac3::psx {

struct GridPoint {
    std::int64_t x = 0;
    std::int64_t y = 0;
};

/// The half-open range [first, end).
struct PixelRange {
    int first = 0;
    int end = 0;

    [[nodiscard]] bool empty() const { return first >= end; }
    [[nodiscard]] int size() const { return end - first; }
};

/// Twice the signed area of a triangle; positive for clockwise winding in screen space.
[[nodiscard]] constexpr std::int64_t compute_double_area(GridPoint a, GridPoint b, GridPoint c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

/// Triangle coverage with pixel (x, y) sampled at grid point (x, y) × `pixel_size`. Uses the top-left fill
/// rule, so adjacent triangles have no overlap and no gap.
class TriangleCoverage {
public:
    TriangleCoverage(GridPoint a, GridPoint b, GridPoint c, std::int64_t pixel_size) {
        const std::int64_t area = compute_double_area(a, b, c);
        if (area < 0) {
            std::swap(b, c);
        }
        edges_ = {Edge(a, b, pixel_size), Edge(b, c, pixel_size), Edge(c, a, pixel_size)};
        if (area != 0) {
            top_ = -divide_floor(-std::min({a.y, b.y, c.y}), pixel_size);
            bottom_ = -divide_floor(-std::max({a.y, b.y, c.y}), pixel_size);
        }
    }

    [[nodiscard]] PixelRange get_row_range(PixelRange clip_range) const {
        return clamp_range(top_, bottom_, clip_range);
    }

    /// `y` must be in get_row_range(), which already applies the horizontal edges.
    [[nodiscard]] PixelRange get_column_range(int y, PixelRange clip_range) const {
        std::int64_t first = clip_range.first;
        std::int64_t end = clip_range.end;
        for (const Edge& edge : edges_) {
            const std::int64_t edge_value = edge.origin_value + edge.row_increment * y;
            if (edge.column_decrement > 0) {
                end = std::min(end, divide_floor(edge_value, edge.column_decrement) + 1);
            } else if (edge.column_decrement < 0) {
                first = std::max(first, -divide_floor(edge_value, -edge.column_decrement));
            }
        }
        return clamp_range(first, end, clip_range);
    }

private:
    /// An edge function: linear, and non-negative inside the triangle.
    struct Edge {
        Edge() = default;
        Edge(GridPoint from, GridPoint to, std::int64_t pixel_size)
            : origin_value(compute_double_area(from, to, {}) - (to.y > from.y ? 1 : 0)),
              row_increment((to.x - from.x) * pixel_size), column_decrement((to.y - from.y) * pixel_size) {}

        std::int64_t origin_value = 0;
        std::int64_t row_increment = 0;
        std::int64_t column_decrement = 0;
    };

    static std::int64_t divide_floor(std::int64_t value, std::int64_t divisor) {
        return value / divisor - (value % divisor < 0 ? 1 : 0);
    }

    static PixelRange clamp_range(std::int64_t first, std::int64_t end, PixelRange clip_range) {
        return {static_cast<int>(
                    std::min<std::int64_t>(std::max<std::int64_t>(first, clip_range.first), clip_range.end)),
                static_cast<int>(
                    std::max<std::int64_t>(std::min<std::int64_t>(end, clip_range.end), clip_range.first))};
    }

    std::array<Edge, 3> edges_;
    std::int64_t top_ = 0;
    std::int64_t bottom_ = 0;
};

} // namespace ac3::psx
