#pragma once

#include "psx/texture_page.hpp"
#include <ac3/core/rgb.hpp>

namespace ac3::psx {

struct GpuVertex {
    int x = 0;
    int y = 0;
    Rgb colour;
    /// The column and row of a texel.
    int u = 0;
    int v = 0;
};

/// Blend equation for foreground pixel F and background pixel B. The first four are hardware modes 0 to 3.
enum class Transparency {
    /// (B + F) / 2
    average,
    add,
    subtract,
    /// B + F / 4
    add_quarter,
    none,
};

/// A texture that is sampled from VRAM without being decoded first.
struct VramTexture {
    /// Null for no texture.
    const Vram* vram = nullptr;
    TexturePage page;
    /// 16 or 256 entries, as the page's depth requires.
    const Colour15* palette = nullptr;
};

struct DrawState {
    /// Null if untextured; otherwise the result of read_texels(). The vertex colour modulates it, and 128 is
    /// neutral. Only texels with the STP bit are blended.
    const Texels* texture = nullptr;
    /// If false, the primitive is flat-shaded with the first vertex's colour.
    bool gouraud = false;
    Transparency transparency = Transparency::none;
    /// For a polygon whose `texture` is null.
    VramTexture vram_texture;
};

/// The mask is bit 15 of a pixel in VRAM.
struct MaskMode {
    /// If false, a drawn pixel's mask is its texel's STP bit.
    bool sets_mask = false;
    /// Skips the pixels whose mask is set.
    bool checks_mask = false;
};

/// All bounds are inclusive.
struct DrawingArea {
    int left = 0;
    int top = 0;
    int right = Vram::width - 1;
    int bottom = Vram::height - 1;
};

struct TextureFlip {
    bool x = false;
    bool y = false;
};

/// A pixel-exact software implementation of the PlayStation GPU.
class Gpu {
public:
    explicit Gpu(Vram& vram) : vram_(&vram) {}

    void set_drawing_area(DrawingArea area);
    /// Affects only lines, and Gouraud-shaded and textured polygons.
    void set_dither(bool enabled) { dither_ = enabled; }
    void set_mask_mode(MaskMode mode) { mask_mode_ = mode; }

    /// Ignores the drawing area.
    void fill_rectangle(int x, int y, int width, int height, Rgb colour);
    /// Draws nothing if two vertices are more than 1023 apart in x or 511 in y.
    void draw_triangle(const DrawState& state, const GpuVertex& a, const GpuVertex& b, const GpuVertex& c);
    /// Vertices are in triangle-strip order.
    void draw_quad(const DrawState& state, const GpuVertex& a, const GpuVertex& b, const GpuVertex& c,
                   const GpuVertex& d);
    /// A Gouraud-shaded line with one pixel for each step of its longer axis, including both ends. It has the
    /// size limit of a triangle.
    void draw_line(Transparency transparency, const GpuVertex& a, const GpuVertex& b);
    /// Maps one texel per pixel. Texture coordinates wrap.
    void draw_rectangle(const DrawState& state, const GpuVertex& top_left, int width, int height,
                        TextureFlip flip = {});

private:
    Vram* vram_;
    DrawingArea area_;
    bool dither_ = false;
    MaskMode mask_mode_;
};

} // namespace ac3::psx
