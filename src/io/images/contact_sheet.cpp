#include "io/images/contact_sheet.hpp"

#include "core/encoding.hpp"

#include <ac3/core/error.hpp>
#include <ac3/io/png.hpp>

#define STBTT_STATIC
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace ac3::io {
namespace {

constexpr Rgba sheet_background{24, 26, 31};
/// Grey, so that both black and white text textures are visible on it.
constexpr Rgba image_background{72, 76, 88};
constexpr Rgba label_colour{222, 226, 234};

int compute_gap(int label_height) {
    return label_height / 2;
}

void blend_pixel(Rgba& destination, Rgba source, int alpha) {
    const auto interpolate_channel = [alpha](int from, int to) {
        return static_cast<std::uint8_t>(from + (to - from) * alpha / 255);
    };
    destination = {interpolate_channel(destination.r, source.r), interpolate_channel(destination.g, source.g),
                   interpolate_channel(destination.b, source.b)};
}

class TextRenderer {
public:
    explicit TextRenderer(int height) {
        stbtt_InitFont(&font_, get_label_font().data(), 0);
        scale_ = stbtt_ScaleForPixelHeight(&font_, static_cast<float>(height));
        int ascent = 0;
        stbtt_GetFontVMetrics(&font_, &ascent, nullptr, nullptr);
        baseline_ = static_cast<int>(std::lround(static_cast<float>(ascent) * scale_));
    }

    [[nodiscard]] int measure_text_width(const std::string& text) {
        int total_width = 0;
        for (const char32_t code_point : decode_utf8(text)) {
            total_width += get_glyph(code_point).advance;
        }
        return total_width;
    }

    /// Clips the text at column `right` (exclusive).
    void draw_text(Image& sheet, const std::string& text, int left, int top, int right) {
        for (const char32_t code_point : decode_utf8(text)) {
            const Glyph& glyph = get_glyph(code_point);
            for (int y = 0; y < glyph.coverage.height; ++y) {
                for (int x = 0; x < glyph.coverage.width; ++x) {
                    const int column = left + glyph.left + x;
                    const int row = top + baseline_ + glyph.top + y;
                    if (column >= 0 && column < right && row >= 0 && row < sheet.height) {
                        blend_pixel(sheet.at(column, row), label_colour, glyph.coverage.at(x, y));
                    }
                }
            }
            left += glyph.advance;
        }
    }

private:
    struct Glyph {
        Raster<std::uint8_t> coverage;
        int left = 0;
        int top = 0;
        int advance = 0;
    };

    const Glyph& get_glyph(char32_t code_point) {
        const auto [entry, is_new] = glyphs_.try_emplace(code_point);
        Glyph& glyph = entry->second;
        if (is_new) {
            const auto code = static_cast<int>(code_point);
            int right = 0;
            int bottom = 0;
            stbtt_GetCodepointBitmapBox(&font_, code, scale_, scale_, &glyph.left, &glyph.top, &right,
                                        &bottom);
            glyph.coverage = {right - glyph.left, bottom - glyph.top};
            stbtt_MakeCodepointBitmap(&font_, glyph.coverage.pixels.data(), glyph.coverage.width,
                                      glyph.coverage.height, glyph.coverage.width, scale_, scale_, code);
            stbtt_GetCodepointHMetrics(&font_, code, &glyph.advance, nullptr);
            glyph.advance = static_cast<int>(std::lround(static_cast<float>(glyph.advance) * scale_));
        }
        return glyph;
    }

    stbtt_fontinfo font_{};
    float scale_ = 0;
    int baseline_ = 0;
    std::map<char32_t, Glyph> glyphs_;
};

struct Cell {
    int x = 0;
    int y = 0;
    int width = 0;
};

void draw_image(Image& sheet, const Image& image, const Cell& cell) {
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            Rgba& pixel = sheet.at(cell.x + x, cell.y + y) = image_background;
            blend_pixel(pixel, image.at(x, y), image.at(x, y).a);
        }
    }
}

} // namespace

ByteSpan get_label_font() {
    static constexpr std::uint8_t font[] = {
#embed AC3_LABEL_FONT
    };
    return font;
}

Image make_contact_sheet(std::span<const LabelledImage> images, int width, int label_height) {
    // A label may widen its cell up to this width. Longer labels are clipped, so that large images stay
    // aligned in columns.
    const int max_label_width = 10 * label_height;
    const int gap = compute_gap(label_height);
    TextRenderer text_renderer(label_height);
    for (const LabelledImage& item : images) {
        width = std::max(width, item.image.width + 2 * gap);
    }
    std::vector<Cell> cells;
    Cell next{gap, gap};
    int bottom = 2 * gap;
    for (const LabelledImage& item : images) {
        next.width = std::max(item.image.width, std::min({text_renderer.measure_text_width(item.label),
                                                          max_label_width, width - 2 * gap}));
        if (next.x + next.width + gap > width) {
            next = {gap, bottom, next.width};
        }
        cells.push_back(next);
        bottom = std::max(bottom, next.y + item.image.height + gap / 2 + label_height + gap);
        if (static_cast<std::size_t>(width) * bottom > max_png_pixels) {
            throw LimitError("contact sheet size exceeds the limit of {} pixels; select fewer images",
                             max_png_pixels);
        }
        next.x += next.width + gap;
    }
    Image sheet(width, bottom, sheet_background);
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const Cell& cell = cells[i];
        draw_image(sheet, images[i].image, cell);
        text_renderer.draw_text(sheet, images[i].label, cell.x, cell.y + images[i].image.height + gap / 2,
                                cell.x + cell.width);
    }
    return sheet;
}

int compute_contact_sheet_cell_width(int width, int column_count, int label_height) {
    const int gap = compute_gap(label_height);
    return std::max(1, (width - gap) / column_count - gap);
}

} // namespace ac3::io
