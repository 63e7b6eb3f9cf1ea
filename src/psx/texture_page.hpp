#pragma once

#include <ac3/psx/texture.hpp>
#include <ac3/psx/vram.hpp>

#include <array>

namespace ac3::psx {

/// 256 × 256 texels of VRAM whose top left halfword is at (x, y).
struct TexturePage {
    static constexpr int side = 256;

    int x = 0;
    int y = 0;
    Depth depth = Depth::bits4;
};

/// Part of a page, in texels.
struct TexelRect {
    int u = 0;
    int v = 0;
    int width = TexturePage::side;
    int height = TexturePage::side;
};

/// The GPU's CLUT cache: later VRAM writes do not update it.
using PaletteCache = std::array<Colour15, 256>;

/// `u` and `v` are in [0, 255]. `palette` has 16 or 256 entries, as the page's depth requires.
[[nodiscard]] inline Colour15 read_texel(const Vram& vram, TexturePage page, const Colour15* palette, int u,
                                         int v) {
    switch (page.depth) {
    case Depth::bits4: return palette[vram.at(page.x + (u >> 2), page.y + v).word >> 4 * (u & 3) & 15];
    case Depth::bits8: return palette[vram.at(page.x + (u >> 1), page.y + v).word >> 8 * (u & 1) & 255];
    default: return vram.at(page.x + u, page.y + v);
    }
}

[[nodiscard]] PaletteCache read_palette(const Vram& vram, int x, int y);
[[nodiscard]] Texels read_texels(const Vram& vram, TexturePage page, const PaletteCache& palette,
                                 TexelRect rect = {});

} // namespace ac3::psx
