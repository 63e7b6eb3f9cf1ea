#include "doom/image.hpp"

#include "core/reader.hpp"
#include "io/images/quantise.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/png.hpp>

#include <algorithm>
#include <array>
#include <bit>

namespace ac3::doom {
namespace {

// A patch is u16 width, height, two offsets that only sprites use, and a u32 offset for each column.
// A column is a list of posts (u8 top, u8 length, a padding byte, the pixels, a padding byte) terminated by
// 0xFF.
constexpr std::size_t patch_header_size = 8;
constexpr std::size_t post_overhead = 4;
constexpr std::uint8_t end_of_column = 0xFF;

/// Returns the number of bytes read.
std::size_t draw_column(const Reader& reader, std::uint64_t start_offset, Texels& texels, int x) {
    std::uint64_t offset = start_offset;
    std::int64_t top = -1;
    for (std::uint8_t top_delta = 0;
         (top_delta = reader.read<std::uint8_t>(offset, "a column of the patch")) != end_of_column;) {
        // Tall patches address rows past 254: a top_delta that does not exceed the previous top is relative
        // to it.
        top = top_delta <= top ? top + top_delta : top_delta;
        const ByteSpan pixels =
            reader.get_slice(offset + 3, reader.read<std::uint8_t>(offset + 1, "a post"), "a post's pixels");
        const auto visible_count = std::min<std::int64_t>(std::ssize(pixels), texels.height - top);
        for (int i = 0; i < visible_count; ++i) {
            texels.at(x, static_cast<int>(top) + i) = pixels[i];
        }
        offset += pixels.size() + post_overhead;
    }
    return offset - start_offset;
}

Texels decode_png_patch(ByteSpan png, const Palette& palette) {
    const io::Image image = io::to_rgba(io::decode_png(png));
    const io::IndexedImage mapped = io::map_to_palette(image, palette);
    Texels texels(image.width, image.height);
    std::ranges::transform(
        image.pixels, mapped.indices.pixels, texels.pixels.begin(),
        [](io::Rgba pixel, std::uint16_t index) { return pixel.a < 128 ? transparent_texel : index; });
    return texels;
}

int read_png_dimension(const Reader& reader, std::size_t offset) {
    const std::uint32_t dimension = std::byteswap(reader.read<std::uint32_t>(offset, "the PNG's header"));
    return static_cast<int>(std::min<std::uint32_t>(dimension, std::numeric_limits<int>::max()));
}

} // namespace

void check_size(Size size) {
    if (size.width <= 0 || size.height <= 0) {
        throw FormatError("invalid image size {} x {}", size.width, size.height);
    }
    if (size.width > max_dimension || size.height > max_dimension || size.get_area() > max_area) {
        throw FormatError("image size {} x {} exceeds the limit of {} per dimension or {} pixels", size.width,
                          size.height, max_dimension, max_area);
    }
}

Palette parse_palette(ByteSpan playpal) {
    Palette palette(256);
    const std::uint8_t* rgb = Reader(playpal).get_slice(0, 3 * palette.size(), "the palette").data();
    for (io::Rgba& colour : palette) {
        colour = {rgb[0], rgb[1], rgb[2]};
        rgb += 3;
    }
    return palette;
}

Size get_flat_size(std::size_t lump_size) {
    constexpr Size standard_size{64, 64};
    for (Size square{8, 8}; square.get_area() <= max_area; square = {2 * square.width, 2 * square.height}) {
        if (lump_size == square.get_area()) {
            return square;
        }
    }
    if (lump_size < standard_size.get_area()) {
        throw FormatError("truncated flat: expected {} bytes, found {}", standard_size.get_area(), lump_size);
    }
    // Heretic and Hexen append extra rows to scrolling flats.
    return standard_size;
}

Texels parse_flat(ByteSpan lump) {
    const Size size = get_flat_size(lump.size());
    Texels texels(size.width, size.height);
    std::ranges::copy(lump.first(size.get_area()), texels.pixels.begin());
    return texels;
}

Size parse_patch_size(ByteSpan prefix) {
    const Reader reader(prefix);
    const Size size = io::is_png(prefix)
                          ? Size{read_png_dimension(reader, 16), read_png_dimension(reader, 20)}
                          : Size{reader.read<std::int16_t>(0, "the patch's header"),
                                 reader.read<std::int16_t>(2, "the patch's header")};
    check_size(size);
    return size;
}

Texels parse_patch(ByteSpan lump, const Palette& palette) {
    const Size size = parse_patch_size(lump);
    if (io::is_png(lump)) {
        return decode_png_patch(lump, palette);
    }
    const Reader reader(lump);
    const ByteSpan offsets =
        reader.get_slice(patch_header_size, 4 * size.width, "the patch's column offset table");
    Texels texels(size.width, size.height, transparent_texel);
    // Columns may share posts, so the lump size alone does not bound the decoding time.
    const std::uint64_t max_bytes_read = lump.size() + 8 * size.get_area();
    std::uint64_t bytes_read = 0;
    for (int x = 0; x < size.width; ++x) {
        bytes_read += draw_column(reader, load_le<std::uint32_t>(&offsets[4 * x]), texels, x);
        if (bytes_read > max_bytes_read) {
            throw FormatError("patch column data exceeds the limit for height {}", size.height);
        }
    }
    return texels;
}

Bytes write_patch(const io::Raster<std::uint8_t>& indices) {
    Bytes lump(patch_header_size + 4 * indices.width);
    store_le(&lump[0], static_cast<std::uint16_t>(indices.width));
    store_le(&lump[2], static_cast<std::uint16_t>(indices.height));
    for (int x = 0; x < indices.width; ++x) {
        store_le(&lump[patch_header_size + 4 * x], static_cast<std::uint32_t>(lump.size()));
        // The padding bytes duplicate the adjacent pixels, because engines sample one texel beyond each end
        // of a post.
        append_bytes(lump, Bytes{0, static_cast<std::uint8_t>(indices.height), indices.at(x, 0)});
        for (int y = 0; y < indices.height; ++y) {
            lump.push_back(indices.at(x, y));
        }
        append_bytes(lump, Bytes{lump.back(), end_of_column});
    }
    return lump;
}

io::AnyImage convert_texels_to_image(const Texels& texels, const Palette& palette) {
    constexpr io::Rgba transparent_colour{0, 0, 0, 0};
    std::array<bool, transparent_texel + 1> is_used{};
    for (const std::uint16_t texel : texels.pixels) {
        is_used[texel] = true;
    }
    const auto unused_index =
        static_cast<std::uint8_t>(std::find(is_used.begin(), is_used.begin() + 255, false) - is_used.begin());
    if (is_used[transparent_texel] && is_used[unused_index]) {
        io::Image image(texels.width, texels.height);
        std::ranges::transform(texels.pixels, image.pixels.begin(), [&](std::uint16_t texel) {
            return texel == transparent_texel ? transparent_colour : palette[texel];
        });
        return image;
    }
    io::IndexedImage image{{texels.width, texels.height}, palette};
    std::ranges::transform(texels.pixels, image.indices.pixels.begin(), [unused_index](std::uint16_t texel) {
        return texel == transparent_texel ? unused_index : static_cast<std::uint8_t>(texel);
    });
    if (is_used[transparent_texel]) {
        image.palette[unused_index] = transparent_colour;
    }
    return image;
}

} // namespace ac3::doom
