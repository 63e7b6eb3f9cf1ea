#include <ac3/psx/vram.hpp>

namespace ac3::psx {

void Vram::upload(const TimBlock& block) {
    std::size_t index = 0;
    for (int y = 0; y < block.rect.height; ++y) {
        for (int x = 0; x < block.rect.width; ++x) {
            at(block.rect.x + x, block.rect.y + y) = block.get_word(index++);
        }
    }
}

void Vram::upload(const Tim& tim) {
    upload(tim.pixels);
    if (tim.palettes) {
        upload(*tim.palettes);
    }
}

} // namespace ac3::psx
