#include "psx/gpu.hpp"

#include "psx/coverage.hpp"
#include "psx/gpu_span.hpp"

#include <tuple>

namespace ac3::psx {
namespace {

constexpr std::int64_t fixed_point_one = 1 << Interpolator::fraction_bits;

GridPoint to_grid_point(const GpuVertex& vertex) {
    return {vertex.x, vertex.y};
}

PixelRange get_row_range(DrawingArea area) {
    return {area.top, area.bottom + 1};
}

PixelRange get_column_range(DrawingArea area) {
    return {area.left, area.right + 1};
}

/// Interpolates one vertex attribute across a triangle with the hardware's fixed-point rounding.
class AttributePlane {
public:
    AttributePlane() = default;

    /// `triangle_vertices[0]` must be the leftmost vertex, which the hardware uses as the interpolation
    /// origin.
    AttributePlane(const std::array<GpuVertex, 3>& triangle_vertices,
                   int (*get_attribute)(const GpuVertex&)) {
        const auto& [a, b, c] = triangle_vertices;
        const std::int64_t area = compute_double_area(to_grid_point(a), to_grid_point(b), to_grid_point(c));
        const std::int64_t delta_b = get_attribute(b) - get_attribute(a);
        const std::int64_t delta_c = get_attribute(c) - get_attribute(a);
        x_gradient_ = (delta_b * (c.y - a.y) - delta_c * (b.y - a.y)) * fixed_point_one / area;
        y_gradient_ = (delta_c * (b.x - a.x) - delta_b * (c.x - a.x)) * fixed_point_one / area;
        origin_value_ =
            get_attribute(a) * fixed_point_one + fixed_point_one / 2 - x_gradient_ * a.x - y_gradient_ * a.y;
    }

    [[nodiscard]] Interpolator make_row_interpolator(PixelRange columns, int y) const {
        // The gradient can overflow int32 only in a triangle at most one pixel wide, which needs no step.
        return {static_cast<std::int32_t>(origin_value_ + x_gradient_ * columns.first + y_gradient_ * y),
                static_cast<std::int32_t>(columns.size() > 1 ? x_gradient_ : 0)};
    }

private:
    std::int64_t origin_value_ = 0;
    std::int64_t x_gradient_ = 0;
    std::int64_t y_gradient_ = 0;
};

bool is_too_large(const GpuVertex& a, const GpuVertex& b, const GpuVertex& c) {
    const auto compute_extent = [](std::int64_t p, std::int64_t q, std::int64_t r) {
        return std::max({p, q, r}) - std::min({p, q, r});
    };
    return compute_extent(a.x, b.x, c.x) >= Vram::width || compute_extent(a.y, b.y, c.y) >= Vram::height;
}

/// Texel buffer for one span. Thread-local because zero-initialising it costs more than most primitives.
Colour15* get_texel_buffer() {
    thread_local std::array<Colour15, Vram::width> row;
    return row.data();
}

const Colour15* fetch_texels(const Texels& texture, Interpolator u, Interpolator v, int count) {
    Colour15* row = get_texel_buffer();
    const auto last_column = static_cast<unsigned>(texture.width - 1);
    const auto last_row = static_cast<unsigned>(texture.height - 1);
    const Colour15* words = texture.pixels.data();
    for (int i = 0; i < count; ++i) {
        row[i] = words[std::min<unsigned>(v.get_value(i), last_row) * (last_column + 1) +
                       std::min<unsigned>(u.get_value(i), last_column)];
    }
    return row;
}

const Colour15* fetch_texels(const VramTexture& texture, Interpolator u, Interpolator v, int count) {
    Colour15* row = get_texel_buffer();
    // A copy cannot alias `row`, so the test of the page's depth moves out of the loop.
    const auto [vram, page, palette] = texture;
    constexpr int wrap_mask = TexturePage::side - 1;
    for (int i = 0; i < count; ++i) {
        row[i] = read_texel(*vram, page, palette, u.get_value(i) & wrap_mask, v.get_value(i) & wrap_mask);
    }
    return row;
}

int wrap_coordinate(int value, int size) {
    return (value % size + size) % size;
}

} // namespace

void Gpu::set_drawing_area(DrawingArea area) {
    area_ = {std::max(area.left, 0), std::max(area.top, 0), std::min(area.right, Vram::width - 1),
             std::min(area.bottom, Vram::height - 1)};
}

void Gpu::fill_rectangle(int x, int y, int width, int height, Rgb colour) {
    Gpu(*vram_).draw_rectangle({}, {x, y, colour}, width, height);
}

void Gpu::draw_triangle(const DrawState& state, const GpuVertex& a, const GpuVertex& b, const GpuVertex& c) {
    if (is_too_large(a, b, c)) {
        return;
    }
    const TriangleCoverage coverage(to_grid_point(a), to_grid_point(b), to_grid_point(c), 1);
    const PixelRange rows = coverage.get_row_range(get_row_range(area_));
    if (rows.empty()) {
        return;
    }

    std::array triangle_vertices{a, b, c};
    std::swap(triangle_vertices[0], *std::ranges::min_element(triangle_vertices, {}, [](const GpuVertex& p) {
                  return std::pair(p.x, p.y);
              }));
    std::array<AttributePlane, 3> colour;
    if (state.gouraud) {
        colour = {AttributePlane(triangle_vertices, [](const GpuVertex& p) -> int { return p.colour.r; }),
                  AttributePlane(triangle_vertices, [](const GpuVertex& p) -> int { return p.colour.g; }),
                  AttributePlane(triangle_vertices, [](const GpuVertex& p) -> int { return p.colour.b; })};
    }
    const bool textured = state.texture != nullptr || state.vram_texture.vram != nullptr;
    const AttributePlane u = textured
                                 ? AttributePlane(triangle_vertices, [](const GpuVertex& p) { return p.u; })
                                 : AttributePlane();
    const AttributePlane v = textured
                                 ? AttributePlane(triangle_vertices, [](const GpuVertex& p) { return p.v; })
                                 : AttributePlane();

    GpuSpan span{.colour = make_flat_interpolators(a.colour),
                 .dithered = dither_ && (state.gouraud || textured),
                 .transparency = state.transparency,
                 .mask_mode = mask_mode_};
    for (int y = rows.first; y < rows.end; ++y) {
        const PixelRange columns = coverage.get_column_range(y, get_column_range(area_));
        if (columns.empty()) {
            continue;
        }
        std::tie(span.x, span.y, span.pixel_count) = std::tuple(columns.first, y, columns.size());
        if (state.gouraud) {
            span.colour = {colour[0].make_row_interpolator(columns, y),
                           colour[1].make_row_interpolator(columns, y),
                           colour[2].make_row_interpolator(columns, y)};
        }
        if (textured) {
            const Interpolator row_u = u.make_row_interpolator(columns, y);
            const Interpolator row_v = v.make_row_interpolator(columns, y);
            span.texels = state.texture != nullptr
                              ? fetch_texels(*state.texture, row_u, row_v, span.pixel_count)
                              : fetch_texels(state.vram_texture, row_u, row_v, span.pixel_count);
        }
        draw_span(*vram_, span);
    }
}

void Gpu::draw_quad(const DrawState& state, const GpuVertex& a, const GpuVertex& b, const GpuVertex& c,
                    const GpuVertex& d) {
    draw_triangle(state, a, b, c);
    GpuVertex second_triangle_vertex = b;
    second_triangle_vertex.colour = state.gouraud ? b.colour : a.colour;
    draw_triangle(state, second_triangle_vertex, c, d);
}

void Gpu::draw_line(Transparency transparency, const GpuVertex& a, const GpuVertex& b) {
    const auto [top, bottom] = std::minmax(a.y, b.y);
    // The hardware draws from left to right.
    const GpuVertex& from = a.x < b.x || (a.x == b.x && a.y == b.y) ? a : b;
    const GpuVertex& to = &from == &a ? b : a;
    if (is_too_large(a, b, b) || to.x < area_.left || from.x > area_.right || bottom < area_.top ||
        top > area_.bottom) {
        return;
    }
    const int step_count = std::max(to.x - from.x, bottom - top);
    const auto make_interpolator = [&](int first, int last) {
        constexpr int one = fixed_point_one;
        return Interpolator{first * one + one / 2, step_count == 0 ? 0 : (last - first) * one / step_count};
    };
    const std::array colour{make_interpolator(from.colour.r, to.colour.r),
                            make_interpolator(from.colour.g, to.colour.g),
                            make_interpolator(from.colour.b, to.colour.b)};
    // Positions have 32 fraction bits. The bias rounds a tie to the left, and vertically in the line's
    // direction.
    constexpr std::int64_t half_pixel = std::int64_t{1} << 31;
    constexpr std::int64_t tie_bias = 1024;
    const auto compute_step = [&](std::int64_t delta) {
        return step_count == 0
                   ? 0
                   : (2 * half_pixel * delta + (delta < 0 ? 1 - step_count : step_count - 1)) / step_count;
    };
    const GridPoint step{compute_step(to.x - from.x), compute_step(to.y - from.y)};
    const GridPoint start{(2 * from.x + 1) * half_pixel - tie_bias,
                          (2 * from.y + 1) * half_pixel - (step.y < 0 ? tie_bias : 0)};
    thread_local std::array<GpuVertex, Vram::width> pixels;
    std::size_t pixel_count = 0;
    for (int i = 0; i <= step_count; ++i) {
        const auto x = static_cast<int>((start.x + step.x * i) >> 32);
        const auto y = static_cast<int>((start.y + step.y * i) >> 32);
        if (x >= area_.left && x <= area_.right && y >= area_.top && y <= area_.bottom) {
            const auto get_channel = [&](std::size_t channel) {
                return static_cast<std::uint8_t>(colour[channel].get_value(i));
            };
            pixels[pixel_count++] = {x, y, {get_channel(0), get_channel(1), get_channel(2)}};
        }
    }
    draw_scattered_pixels(*vram_,
                          {.dithered = dither_, .transparency = transparency, .mask_mode = mask_mode_},
                          std::span(pixels).first(pixel_count));
}

void Gpu::draw_rectangle(const DrawState& state, const GpuVertex& top_left, int width, int height,
                         TextureFlip flip) {
    const PixelRange columns{std::max(top_left.x, area_.left), std::min(top_left.x + width, area_.right + 1)};
    const PixelRange rows{std::max(top_left.y, area_.top), std::min(top_left.y + height, area_.bottom + 1)};
    if (columns.empty()) {
        return;
    }
    Colour15* row = get_texel_buffer();
    GpuSpan span{.x = columns.first,
                 .pixel_count = columns.size(),
                 .colour = make_flat_interpolators(top_left.colour),
                 .texels = state.texture != nullptr ? row : nullptr,
                 .transparency = state.transparency,
                 .mask_mode = mask_mode_};
    for (span.y = rows.first; span.y < rows.end; ++span.y) {
        if (const Texels* texture = state.texture) {
            const int offset_y = span.y - top_left.y;
            const int v = wrap_coordinate(top_left.v + (flip.y ? -offset_y : offset_y), texture->height);
            for (int i = 0; i < span.pixel_count; ++i) {
                const int offset_x = span.x + i - top_left.x;
                row[i] = texture->at(
                    wrap_coordinate(top_left.u + (flip.x ? 1 - offset_x : offset_x), texture->width), v);
            }
        }
        draw_span(*vram_, span);
    }
}

} // namespace ac3::psx
