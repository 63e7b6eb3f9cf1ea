#include "world/map.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/trigonometric.hpp>

#include <cmath>

namespace ac3::world {
namespace {

constexpr Rgb marker_outline_colour{16, 16, 16};
constexpr Rgb player_colour{255, 255, 255};
constexpr Rgb area_colour{255, 160, 32};
constexpr Rgb route_colour{255, 255, 255};

/// Draws antialiased shapes. Positions are in world units, and radii in multiples of the line width.
class MarkerPainter {
public:
    MarkerPainter(io::Image& image, const MapTransform& transform)
        : image_(&image), transform_(transform),
          line_width_(std::max(1.5, std::max(image.width, image.height) / 800.0)) {}

    void draw_polyline(std::span<const Vec3> points, Rgb colour) {
        for (std::size_t i = 1; i < points.size(); ++i) {
            draw_segment(transform_.convert_to_pixel(points[i - 1]), transform_.convert_to_pixel(points[i]),
                         0.5, colour);
        }
    }

    /// A disc, with a line towards `heading_degrees` if that is set.
    void draw_marker(const Vec3& position, std::optional<double> heading_degrees, Rgb colour) {
        const Vec2 centre = transform_.convert_to_pixel(position);
        const double heading = glm::radians(heading_degrees.value_or(0));
        const Vec2 tip =
            centre + Vec2(std::sin(heading), -std::cos(heading)) * (heading_degrees ? 7 * line_width_ : 0);
        for (const auto& [margin, layer_colour] :
             {std::pair(0.6, marker_outline_colour), std::pair(0.0, colour)}) {
            draw_segment(centre, tip, 0.6 + margin, layer_colour);
            draw_segment(centre, centre, 2.2 + margin, layer_colour);
        }
    }

private:
    /// Splits the segment, so that the time is proportional to its length and not to its bounding box.
    void draw_segment(Vec2 from, Vec2 to, double relative_radius, Rgb colour) {
        constexpr double max_piece_length = 64;
        const double radius = relative_radius * line_width_;
        const Vec2 margin(radius + 1);
        const Vec2 minimum = glm::max(glm::min(from, to) - margin, 0.0);
        const Vec2 maximum = glm::min(glm::max(from, to) + margin, Vec2(image_->width, image_->height));
        if (minimum.x >= maximum.x || minimum.y >= maximum.y) {
            return;
        }
        const Vec2 step = to - from;
        if (glm::length(step) > max_piece_length) {
            draw_segment(from, from + step / 2.0, relative_radius, colour);
            draw_segment(from + step / 2.0, to, relative_radius, colour);
            return;
        }
        for (auto y = static_cast<int>(minimum.y); y < maximum.y; ++y) {
            for (auto x = static_cast<int>(minimum.x); x < maximum.x; ++x) {
                const Vec2 offset = Vec2(x, y) + 0.5 - from;
                const double fraction =
                    std::clamp(glm::dot(offset, step) / std::max(glm::dot(step, step), 1e-9), 0.0, 1.0);
                blend_pixel(image_->at(x, y), colour,
                            std::min(radius + 0.5 - glm::distance(offset, step * fraction), 1.0));
            }
        }
    }

    static void blend_pixel(io::Rgba& pixel, Rgb colour, double coverage) {
        if (coverage <= 0) {
            return;
        }
        const double alpha = std::lerp(pixel.a / 255.0, 1.0, coverage);
        const glm::u8vec3 result = glm::mix(Colour(pixel.r, pixel.g, pixel.b),
                                            Colour(colour.r, colour.g, colour.b), coverage / alpha) +
                                   0.5;
        pixel = {result.x, result.y, result.z, static_cast<std::uint8_t>(std::lround(255 * alpha))};
    }

    io::Image* image_;
    MapTransform transform_;
    /// In pixels.
    double line_width_;
};

} // namespace

void draw_map_markers(io::Image& image, const World& world, const MapTransform& transform) {
    const mission::ScriptVariant* variant = world.get_variant();
    if (variant == nullptr) {
        return;
    }
    MarkerPainter painter(image, transform);
    if (const std::optional<mission::MissionArea> area = mission::get_mission_area(*variant)) {
        const auto& [west, east, south, north] = *area;
        painter.draw_polyline(std::array{Vec3(west, 0, south), Vec3(east, 0, south), Vec3(east, 0, north),
                                         Vec3(west, 0, north), Vec3(west, 0, south)},
                              area_colour);
    }
    for (const mission::Route& route : mission::get_routes(*variant)) {
        painter.draw_polyline(route.points, route_colour);
    }
    for (const mission::Unit& unit : world.get_units()) {
        if (unit.has_position()) {
            painter.draw_marker(unit.pose.position,
                                unit.is_aircraft ? std::optional(unit.pose.heading_degrees) : std::nullopt,
                                get_side_colour(unit.side));
        }
    }
    if (const std::optional<render::Camera> start = world.get_start_camera()) {
        painter.draw_marker({start->east, 0, start->north}, start->heading, player_colour);
    }
}

Rgb get_side_colour(mission::Side side) {
    switch (side) {
    case mission::Side::friendly: return {64, 160, 255};
    case mission::Side::enemy: return {255, 64, 56};
    case mission::Side::neutral: return {255, 224, 64};
    }
    return {176, 176, 176};
}

} // namespace ac3::world
