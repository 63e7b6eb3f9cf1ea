#include "sky/gradient_polygons.hpp"

#include "psx/coverage.hpp"

namespace ac3::sky {
namespace {

using LineEnds = std::array<GradientPolygons::Point, 2>;

/// Twice the area of the triangle of `ends` and `point`. It is positive if `point` is below the line.
std::int64_t compute_area_below(const LineEnds& ends, GradientPolygons::Point point) {
    return psx::compute_double_area({ends[0].x, ends[0].y}, {ends[1].x, ends[1].y}, {point.x, point.y});
}

/// Cohen-Sutherland clipping, with the game's order and rounding. Stops if the line misses the screen.
LineEnds clip_line_ends(LineEnds ends, GradientPolygons::Point half_size) {
    const auto compute_outcode = [&](GradientPolygons::Point point) {
        return (point.x < -half_size.x ? 1 : 0) | (point.x > half_size.x ? 2 : 0) |
               (point.y < -half_size.y ? 4 : 0) | (point.y > half_size.y ? 8 : 0);
    };
    while (true) {
        const std::array outcodes{compute_outcode(ends[0]), compute_outcode(ends[1])};
        if ((outcodes[0] | outcodes[1]) == 0 || (outcodes[0] & outcodes[1]) != 0) {
            return ends;
        }
        const std::size_t index = outcodes[0] != 0 ? 0 : 1;
        GradientPolygons::Point& end = ends[index];
        const GradientPolygons::Point delta = ends[1 - index] - end;
        const int axis = (outcodes[index] & 3) != 0 ? 0 : 1;
        const std::int64_t edge = end[axis] < 0 ? -half_size[axis] : half_size[axis];
        end[1 - axis] += delta[1 - axis] * (edge - end[axis]) / delta[axis];
        end[axis] = edge;
    }
}

} // namespace

GradientPolygons::GradientPolygons(const Gradient& gradient, const Projector& projector)
    : gradient_(&gradient), half_size_(projector.get_screen_half_size()) {
    const Projector north_projector = projector.copy_with_heading(0);
    for (const GradientLine& line : gradient.lines) {
        const ProjectedPoint left = north_projector.project({-line.half_width, line.y, line.z});
        const ProjectedPoint right = north_projector.project({line.half_width, line.y, line.z});
        if (left.is_valid && right.is_valid) {
            const LineEnds ends{Point(left.screen), Point(right.screen)};
            last_kept_line_ = static_cast<int>(lines_.size());
            lines_.push_back({ends, clip_line_ends(ends, half_size_), true});
        } else {
            lines_.push_back({.ends = {Point(-line.half_width, line.y), Point(line.half_width, line.y)}});
        }
    }
}

bool GradientPolygons::is_line_kept(int line) const {
    return line >= 0 && line <= last_kept_line_ && lines_[line].is_kept;
}

GradientPolygons::Sides GradientPolygons::classify_point(int line, Point point) const {
    if (!is_line_kept(line)) {
        return {.is_above = line > last_kept_line_, .is_below = line < 0};
    }
    const std::int64_t area = compute_area_below(lines_[line].ends, point);
    return {.is_above = area <= 0, .is_below = area >= 0};
}

Colour GradientPolygons::compute_corner_colour(int band, Point corner) const {
    const GradientBand& colours = gradient_->bands[band];
    if (colours.is_flat || !is_line_kept(band - 1)) {
        return colours.top;
    }
    const LineEnds& upper_ends = lines_[band - 1].ends;
    const std::int64_t area = compute_area_below(upper_ends, corner);
    const std::int64_t divisor = compute_area_below(upper_ends, lines_[band].ends[0]) >> 4;
    const std::int64_t weight = area > 0 && divisor != 0 ? (area << 8) / divisor : 0;
    return lerp_colour_fixed(colours.top, colours.bottom, static_cast<double>(weight));
}

std::vector<GradientPolygons::Vertex> GradientPolygons::build_band_polygon(int band) const {
    constexpr Sides above{.is_above = true};
    constexpr Sides below{.is_below = true};
    const std::array corners{-half_size_, half_size_ * Point(1, -1), half_size_, half_size_ * Point(-1, 1)};
    const GradientBand& colours = gradient_->bands[band];
    std::vector<Vertex> polygon;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Sides upper = classify_point(band - 1, corners[i]);
        const Sides lower = classify_point(band, corners[i]);
        if ((upper.is_above || lower.is_above) && (upper.is_below || lower.is_below)) {
            polygon.push_back({corners[i], compute_corner_colour(band, corners[i])});
        }
        const auto add_crossing = [&](int line, Sides from, Sides to, std::size_t end) {
            if (classify_point(line, corners[i]) == from &&
                classify_point(line, corners[(i + 1) % corners.size()]) == to) {
                polygon.push_back(
                    {lines_[line].clipped_ends[end], line == band ? colours.bottom : colours.top});
            }
        };
        add_crossing(band - 1, above, below, 1);
        add_crossing(band, above, below, 1);
        add_crossing(band, below, above, 0);
        add_crossing(band - 1, below, above, 0);
    }
    return polygon;
}

} // namespace ac3::sky
