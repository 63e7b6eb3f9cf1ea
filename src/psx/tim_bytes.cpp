#include "psx/tim_bytes.hpp"

#include "psx/tim_edit.hpp"

#include <algorithm>

namespace ac3::psx {

void overwrite_range(Bytes& copy, ByteSpan file, ByteSpan range, ByteSpan replacement) {
    std::ranges::copy(replacement, copy.begin() + (range.data() - file.data()));
}

Bytes rebuild_tim(ByteSpan file, const Tim& changed) {
    const ByteSpan last_block = get_or_throw(parse_tim(file)).pixels.data;
    Bytes copy = write_tim(changed);
    append_bytes(copy, file.subspan(last_block.data() - file.data() + last_block.size()));
    constexpr std::size_t flags_offset = 4;
    store_le(&copy[flags_offset], load_le<std::uint32_t>(&copy[flags_offset]) |
                                      (load_le<std::uint32_t>(&file[flags_offset]) & ~0xFU));
    return copy;
}

ByteSpan get_palette_bytes(const Tim& tim, std::size_t palette) {
    return tim.palettes.value_or(TimBlock{}).data.subspan(2 * palette * get_palette_size(tim.depth));
}

Bytes pack_words(std::span<const Colour15> words) {
    Bytes data;
    for (const Colour15 word : words) {
        append_le(data, word.word);
    }
    return data;
}

Bytes pack_indices(const io::Raster<std::uint8_t>& indices, Depth depth) {
    if (depth == Depth::bits8) {
        return indices.pixels;
    }
    Bytes data(indices.pixels.size() / 2);
    for (std::size_t i = 0; i < data.size(); ++i) {
        data[i] = static_cast<std::uint8_t>(indices.pixels[2 * i] | indices.pixels[2 * i + 1] << 4);
    }
    return data;
}

} // namespace ac3::psx
