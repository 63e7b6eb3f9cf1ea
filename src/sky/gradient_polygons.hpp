#pragma once

#include "sky/gradient.hpp"

namespace ac3::sky {

/// The game's integer construction of the polygon that each band of a gradient covers on the screen.
class GradientPolygons {
public:
    using Point = glm::vec<2, std::int64_t>;

    struct ProjectedLine {
        /// The left and right ends. If the line is dropped, they are its x and y before projection.
        std::array<Point, 2> ends{};
        std::array<Point, 2> clipped_ends{};
        /// False if an end is invalid, in which case the game drops the line.
        bool is_kept = false;
    };

    struct Vertex {
        Point point{};
        Colour colour{};

        bool operator==(const Vertex&) const = default;
    };

    /// `projector` must use exact arithmetic. `gradient` must outlive this object.
    GradientPolygons(const Gradient& gradient, const Projector& projector);

    [[nodiscard]] std::span<const ProjectedLine> get_lines() const { return lines_; }
    /// False for an index outside the gradient's lines.
    [[nodiscard]] bool is_line_kept(int line) const;
    /// The vertices are clockwise from the screen's top left corner.
    [[nodiscard]] std::vector<Vertex> build_band_polygon(int band) const;

private:
    /// A point on a line is on both sides of it.
    struct Sides {
        bool is_above = false;
        bool is_below = false;

        bool operator==(const Sides&) const = default;
    };

    [[nodiscard]] Sides classify_point(int line, Point point) const;
    [[nodiscard]] Colour compute_corner_colour(int band, Point corner) const;

    const Gradient* gradient_;
    Point half_size_;
    std::vector<ProjectedLine> lines_;
    int last_kept_line_ = -1;
};

} // namespace ac3::sky
