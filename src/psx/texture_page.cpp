#include "psx/texture_page.hpp"

namespace ac3::psx {

PaletteCache read_palette(const Vram& vram, int x, int y) {
    PaletteCache palette;
    for (Colour15& entry : palette) {
        entry = vram.at(x++, y);
    }
    return palette;
}

Texels read_texels(const Vram& vram, TexturePage page, const PaletteCache& palette, TexelRect rect) {
    constexpr int wrap_mask = TexturePage::side - 1;
    Texels texels(rect.width, rect.height);
    for (int y = 0; y < rect.height; ++y) {
        for (int x = 0; x < rect.width; ++x) {
            texels.at(x, y) =
                read_texel(vram, page, palette.data(), (rect.u + x) & wrap_mask, (rect.v + y) & wrap_mask);
        }
    }
    return texels;
}

} // namespace ac3::psx
