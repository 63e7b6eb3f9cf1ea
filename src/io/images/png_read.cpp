#include <ac3/io/png.hpp>

#include <ac3/core/error.hpp>

#include <spng.h>

#include <algorithm>

namespace ac3::io {
namespace {

void check_spng_status(int status) {
    if (status != SPNG_OK) {
        throw FormatError("cannot decode PNG: {}", spng_strerror(status));
    }
}

std::vector<Rgba> read_palette(spng_ctx* png) {
    spng_plte colours{};
    check_spng_status(spng_get_plte(png, &colours));
    spng_trns alphas{};
    if (const int status = spng_get_trns(png, &alphas); status != SPNG_ECHUNKAVAIL) {
        check_spng_status(status);
    }
    std::vector<Rgba> palette;
    for (std::uint32_t i = 0; i < colours.n_entries; ++i) {
        const spng_plte_entry& entry = colours.entries[i];
        palette.push_back({entry.red, entry.green, entry.blue,
                           i < alphas.n_type3_entries ? alphas.type3_alpha[i] : std::uint8_t{255}});
    }
    return palette;
}

IndexedImage read_indexed_image(spng_ctx* png, int width, int height, int bit_depth) {
    IndexedImage image{{width, height}, read_palette(png)};
    const auto row_size = static_cast<std::size_t>(divide_round_up(width * bit_depth, 8));
    Bytes rows(row_size * height);
    check_spng_status(spng_decode_image(png, rows.data(), rows.size(), SPNG_FMT_PNG, 0));
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const int bit = x * bit_depth;
            image.indices.at(x, y) =
                rows[y * row_size + bit / 8] >> (8 - bit_depth - bit % 8) & ((1 << bit_depth) - 1);
        }
    }
    if (std::ranges::max(image.indices.pixels) >= image.palette.size()) {
        throw FormatError("cannot decode PNG: a pixel index is out of range for the palette size {}",
                          image.palette.size());
    }
    return image;
}

} // namespace

bool is_png(ByteSpan bytes) {
    return as_text(bytes).starts_with(png_signature);
}

AnyImage decode_png(ByteSpan bytes) {
    if (!is_png(bytes)) {
        throw FormatError("not a PNG file; save the image as PNG");
    }
    const std::unique_ptr<spng_ctx, decltype(&spng_ctx_free)> png(spng_ctx_new(0), spng_ctx_free);
    check_spng_status(spng_set_png_buffer(png.get(), bytes.data(), bytes.size()));
    constexpr std::size_t max_metadata_size = 64 << 20;
    check_spng_status(spng_set_chunk_limits(png.get(), max_metadata_size, max_metadata_size));
    spng_ihdr header{};
    check_spng_status(spng_get_ihdr(png.get(), &header));
    if (header.width > max_png_dimension || header.height > max_png_dimension ||
        std::size_t{header.width} * header.height > max_png_pixels) {
        throw LimitError("PNG size {} x {} exceeds the limit of {} per dimension or {} pixels", header.width,
                         header.height, max_png_dimension, max_png_pixels);
    }
    const auto width = static_cast<int>(header.width);
    const auto height = static_cast<int>(header.height);
    if (header.color_type == SPNG_COLOR_TYPE_INDEXED) {
        return read_indexed_image(png.get(), width, height, header.bit_depth);
    }
    Image image(width, height);
    check_spng_status(spng_decode_image(png.get(), image.pixels.data(), image.pixels.size() * sizeof(Rgba),
                                        SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    return image;
}

} // namespace ac3::io
