#pragma once

#include <ac3/psx/tim.hpp>

namespace ac3::psx {

/// The console's video memory. Coordinates are in halfwords and wrap at the edges.
class Vram {
public:
    static constexpr int width = 1024;
    static constexpr int height = 512;

    [[nodiscard]] Colour15& at(int x, int y) { return words_.at(x & (width - 1), y & (height - 1)); }
    [[nodiscard]] const Colour15& at(int x, int y) const {
        return words_.at(x & (width - 1), y & (height - 1));
    }

    void upload(const TimBlock& block);
    /// Uploads the pixel block before the palette block, as the game does.
    void upload(const Tim& tim);

private:
    io::Raster<Colour15> words_{width, height};
};

} // namespace ac3::psx
