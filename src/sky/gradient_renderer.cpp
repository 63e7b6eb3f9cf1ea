#include "sky/gradient_renderer.hpp"

#include "sky/gradient_polygons.hpp"

#include <algorithm>
#include <utility>

namespace ac3::sky {
namespace {

using BandPolygon = std::vector<GradientPolygons::Vertex>;

QuadState make_band_state(const GradientBand& band) {
    return {.name = "gradient", .blend = asset::BlendMode::opaque, .is_flat = band.is_flat};
}

SkyVertex make_band_vertex(Vec2 point, Colour colour, bool is_water) {
    return {.point = make_screen_point(point), .colour = colour, .reflectivity = is_water ? 1.0 : 0.0};
}

/// The bands that the game draws, in its order. It skips those whose lines it has dropped.
std::vector<int> select_drawn_bands(const FrameContext& context, const Gradient& gradient,
                                    const GradientPolygons& polygons) {
    std::vector<int> bands;
    const auto add_band = [&](int band, std::initializer_list<int> lines, bool is_enabled = true) {
        if (is_enabled && std::ranges::any_of(lines, [&](int line) { return polygons.is_line_kept(line); })) {
            bands.push_back(band);
        }
    };
    if (context.mode == mission::SkyMode::underground) {
        for (const auto& [band, line] : {std::pair(0, 0), {4, 3}, {1, 0}, {3, 2}}) {
            add_band(band, {line}, gradient.has_ground_fill);
        }
        add_band(2, {1, 2});
        return bands;
    }
    for (int band = 0; band <= 3; ++band) {
        add_band(band, {band - 1, band});
    }
    add_band(4, {3});
    add_band(5, {4}, gradient.has_ground_fill);
    return bands;
}

/// The band whose colour fills the screen if every line is dropped.
std::optional<GradientBand> select_screen_fill(const FrameContext& context, const Gradient& gradient) {
    if (context.mode == mission::SkyMode::underground) {
        return gradient.has_ground_fill ? std::nullopt : std::optional(gradient.bands[2]);
    }
    const double pitch = glm::radians(context.projector.get_projection().orientation.elevation);
    return pitch > std::atan2(-context.altitude, 32767) ? gradient.bands.front() : gradient.bands.back();
}

double compute_polygon_area(const BandPolygon& polygon) {
    std::int64_t double_area = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const GradientPolygons::Point from = polygon[i].point;
        const GradientPolygons::Point to = polygon[(i + 1) % polygon.size()].point;
        double_area += from.x * to.y - to.x * from.y;
    }
    return static_cast<double>(std::abs(double_area)) / 2;
}

} // namespace

GradientRenderer::GradientRenderer(const FrameContext& context, GradientGlare glare) : context_(&context) {
    if (context.mode != mission::SkyMode::sky && context.mode != mission::SkyMode::underground) {
        return;
    }
    const Gradient gradient =
        compute_gradient(context, context.projector.get_projection().orientation.heading, glare);
    if (context.arithmetic.is_exact) {
        add_game_polygons(gradient);
    } else {
        quads_ = build_strips(gradient);
    }
}

std::vector<GradientRenderer::BandQuad> GradientRenderer::build_strips(const Gradient& gradient) const {
    const render::Projection& projection = context_->projector.get_projection();
    const double pixel_size = 1 / projection.get_pixel_scale();
    const double screen_radius = glm::length(context_->projector.get_screen_half_size()) + pixel_size;
    const Vec2 down = projection.get_screen_down();
    const Vec2 right = Vec2(down.y, -down.x) * screen_radius;
    std::vector<BandQuad> strips;
    double top = -screen_radius;
    const auto add_strip = [&](std::size_t band_index, const GradientBand& strip, double bottom,
                               bool is_top_water) {
        BandQuad& quad = strips.emplace_back(
            make_band_state(strip),
            SkyQuad{make_band_vertex(down * top - right, strip.top, is_top_water),
                    make_band_vertex(down * top + right, strip.top, is_top_water),
                    make_band_vertex(down * bottom - right, strip.bottom, strip.is_water),
                    make_band_vertex(down * bottom + right, strip.bottom, strip.is_water)},
            band_index >= first_band_over_stars);
        quad.state.is_clipped = true;
        top = bottom;
    };
    double upper_distance = top;
    for (std::size_t i = 0; i < gradient.bands.size(); ++i) {
        const GradientBand& band = gradient.bands[i];
        const bool is_last = i == gradient.lines.size();
        const double distance =
            is_last
                ? screen_radius
                : compute_screen_distance(gradient.lines[i], glm::radians(projection.orientation.elevation));
        // Outside Style::console, a strip of one pixel antialiases the edge of the ground and of its water.
        const bool has_soft_edge =
            !projection.is_console && i + 1 == gradient.lines.size() && std::abs(distance) < screen_radius;
        if (const double bottom = std::min(distance - (has_soft_edge ? pixel_size / 2 : 0), screen_radius);
            bottom > top) {
            const auto get_colour = [&](double position) {
                return band.is_flat ? band.top
                                    : glm::mix(band.top, band.bottom,
                                               (position - upper_distance) / (distance - upper_distance));
            };
            add_strip(i, {get_colour(top), get_colour(bottom), band.is_flat, band.is_water}, bottom,
                      band.is_water);
            if (has_soft_edge) {
                add_strip(i, {band.bottom, gradient.bands.back().top, false, gradient.bands.back().is_water},
                          bottom + pixel_size, false);
            }
        }
        upper_distance = distance;
    }
    return strips;
}

void GradientRenderer::add_game_polygons(const Gradient& gradient) {
    const GradientPolygons polygons(gradient, context_->projector);
    if (const std::optional<GradientBand> fill = select_screen_fill(*context_, gradient);
        fill && std::ranges::none_of(polygons.get_lines(), &GradientPolygons::ProjectedLine::is_kept)) {
        for (SkyVertex& vertex :
             quads_
                 .emplace_back(make_band_state(*fill), make_screen_quad(context_->projector, fill->top),
                               fill != gradient.bands.front())
                 .quad) {
            vertex.reflectivity = fill->is_water ? 1 : 0;
        }
        return;
    }
    double covered_area = 0;
    for (const int band_index : select_drawn_bands(*context_, gradient, polygons)) {
        const GradientBand& band = gradient.bands[band_index];
        const BandPolygon polygon = polygons.build_band_polygon(band_index);
        const auto make_vertex = [&](std::ptrdiff_t i) {
            return make_band_vertex(polygon[i].point, polygon[i].colour, band.is_water);
        };
        // With three vertices left, the quad's first triangle is empty.
        for (std::ptrdiff_t count = std::ssize(polygon); count >= 3; count -= 2) {
            quads_.emplace_back(make_band_state(band),
                                SkyQuad{make_vertex(0), make_vertex(count - 3), make_vertex(count - 1),
                                        make_vertex(count - 2)},
                                std::cmp_greater_equal(band_index, first_band_over_stars) &&
                                    context_->mode == mission::SkyMode::sky);
        }
        covered_area += compute_polygon_area(polygon);
    }
    if (const Vec2 size = context_->projector.get_screen_half_size() * 2.0; covered_area != size.x * size.y) {
        std::vector<BandQuad> strips = build_strips(gradient);
        for (BandQuad& strip : strips) {
            strip.is_over_stars = false;
        }
        quads_.insert_range(quads_.begin(), strips);
    }
}

void GradientRenderer::draw_quads(Painter& painter, bool is_over_stars) const {
    for (const BandQuad& band_quad : quads_) {
        if (band_quad.is_over_stars == is_over_stars) {
            painter.draw_quad(band_quad.state, band_quad.quad);
        }
    }
}

} // namespace ac3::sky
