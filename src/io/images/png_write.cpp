#include <ac3/io/png.hpp>

#include "core/ordered_parallel.hpp"
#include "io/images/banded_image.hpp"
#include "io/images/zlib_segments.hpp"
#include <ac3/core/error.hpp>

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>

// Writes the chunks directly, because PNG libraries compress with zlib on one thread. Each band of rows is
// one IDAT chunk. The bands depend only on the image, so the file does not depend on the thread count.
namespace ac3::io {
namespace {

enum class ColourType : std::uint8_t { rgb = 2, indexed = 3, rgba = 6 };
/// PNG filter types; the first byte of each row.
constexpr std::uint8_t no_filter = 0;
constexpr std::uint8_t sub_filter = 1;
constexpr std::uint8_t up_filter = 2;

void append_be(Bytes& out, std::size_t number) {
    append_le(out, std::byteswap(static_cast<std::uint32_t>(number)));
}

void append_chunk(Bytes& file, std::string_view type, ByteSpan data) {
    append_be(file, data.size());
    const std::size_t start = file.size();
    append_bytes(file, as_bytes(type));
    append_bytes(file, data);
    append_be(file, crc32_z(0, &file[start], file.size() - start));
}

Bytes make_png_header(Size size, std::uint8_t bit_depth, ColourType type) {
    if (size.get_area() == 0) {
        throw Error("cannot encode an image with 0 pixels as PNG");
    }
    Bytes header;
    append_be(header, size.width);
    append_be(header, size.height);
    append_bytes(header, Bytes{bit_depth, static_cast<std::uint8_t>(type), 0, 0, 0});
    Bytes file = to_bytes(as_bytes(png_signature));
    append_chunk(file, "IHDR", header);
    return file;
}

void append_palette(Bytes& file, std::span<const Rgba> palette) {
    Bytes colours;
    Bytes alphas;
    colours.reserve(3 * palette.size());
    for (std::size_t i = 0; i < palette.size(); ++i) {
        colours.insert(colours.end(), {palette[i].r, palette[i].g, palette[i].b});
        if (palette[i].a != 255) {
            alphas.resize(i, 255);
            alphas.push_back(palette[i].a);
        }
    }
    append_chunk(file, "PLTE", colours);
    if (!alphas.empty()) {
        append_chunk(file, "tRNS", alphas);
    }
}

/// Writes the IDAT chunks and IEND. `make_scanlines(band_index)` is called on the thread pool.
void write_image_data(std::size_t band_count, const std::function<SharedBytes(std::size_t)>& make_scanlines,
                      const ByteSink& sink) {
    constexpr std::size_t window_size = 64;
    ZlibSegmentJoiner joiner;
    produce_in_order(
        band_count, window_size,
        [&](std::size_t index) {
            return compress_zlib_segment(make_scanlines(index), index + 1 == band_count);
        },
        [&](std::size_t, const ZlibSegment& segment) {
            Bytes data;
            joiner.append_segment(data, segment);
            Bytes chunks;
            append_chunk(chunks, "IDAT", data);
            if (segment.is_last) {
                append_chunk(chunks, "IEND", {});
            }
            sink(chunks);
        });
}

/// Appends the pixels of `raster` to the chunks in `file`. `filter_rows(pixels, width)` returns scanlines.
template <class Pixel, class FilterRows>
Bytes finish_png(Bytes file, const Raster<Pixel>& raster, const FilterRows& filter_rows) {
    // Large enough that restarting the compressor costs little, and small enough to stay in the L2 cache.
    constexpr std::size_t band_byte_count = 512 << 10;
    const std::size_t width = raster.width;
    const std::size_t band_pixel_count = divide_round_up(band_byte_count / sizeof(Pixel), width) * width;
    write_image_data(
        divide_round_up(raster.pixels.size(), band_pixel_count),
        [&](std::size_t index) {
            const std::span rest = std::span(raster.pixels).subspan(index * band_pixel_count);
            return filter_rows(rest.first(std::min(band_pixel_count, rest.size())), width);
        },
        [&](ByteSpan chunks) { append_bytes(file, chunks); });
    return file;
}

/// For each of `row_count` rows, `write_row(y, out)` writes `row_size` bytes and returns their filter type.
template <class WriteRow>
SharedBytes build_scanlines(std::size_t row_count, std::size_t row_size, const WriteRow& write_row) {
    return SharedBytes::make_for_overwrite((1 + row_size) * row_count, [&](MutableByteSpan rows) {
        for (std::size_t y = 0; y < row_count; ++y) {
            std::uint8_t* out = &rows[(1 + row_size) * y];
            *out = write_row(y, out + 1);
        }
    });
}

/// The first row has the Sub filter, so that it does not depend on another band.
template <std::size_t ChannelCount>
SharedBytes filter_truecolour_rows(std::span<const Rgba> pixels, std::size_t width) {
    const std::size_t stride = width * sizeof(Rgba);
    Bytes differences(stride);
    return build_scanlines(
        pixels.size() / width, width * ChannelCount, [&](std::size_t y, std::uint8_t* out) {
            const auto* row = reinterpret_cast<const std::uint8_t*>(&pixels[y * width]);
            const std::size_t unpredicted_size = y == 0 ? sizeof(Rgba) : 0;
            std::uint8_t* predicted = std::copy_n(row, unpredicted_size, differences.data());
            std::transform(row + unpredicted_size, row + stride, y == 0 ? row : row - stride, predicted,
                           std::minus<std::uint8_t>());
            // One 4-byte store for each pixel is faster than 3 bytes; the next store overwrites the excess.
            const std::uint8_t* pixel = differences.data();
            for (const std::uint8_t* last = pixel + stride - sizeof(Rgba); pixel < last;
                 pixel += sizeof(Rgba), out += ChannelCount) {
                std::memcpy(out, pixel, sizeof(Rgba));
            }
            std::memcpy(out, pixel, ChannelCount);
            return y == 0 ? sub_filter : up_filter;
        });
}

SharedBytes pack_8_bit_rows(ByteSpan indices, std::size_t width) {
    return build_scanlines(indices.size() / width, width, [&](std::size_t y, std::uint8_t* out) {
        std::copy_n(&indices[y * width], width, out);
        return no_filter;
    });
}

SharedBytes pack_4_bit_rows(ByteSpan indices, std::size_t width) {
    const auto write_row = [indices, width](std::size_t y, std::uint8_t* out) {
        const std::uint8_t* row = &indices[y * width];
        const std::size_t pair_count = width / 2;
        for (std::size_t i = 0; i < pair_count; ++i) {
            out[i] = static_cast<std::uint8_t>(row[2 * i] << 4 | row[2 * i + 1]);
        }
        if (width % 2 != 0) {
            out[pair_count] = static_cast<std::uint8_t>(row[width - 1] << 4);
        }
        return no_filter;
    };
    return build_scanlines(indices.size() / width, divide_round_up(width, 2), write_row);
}

} // namespace

Bytes encode_png(const Image& image) {
    const bool is_opaque = std::ranges::all_of(image.pixels, [](Rgba pixel) { return pixel.a == 255; });
    return finish_png(
        make_png_header({image.width, image.height}, 8, is_opaque ? ColourType::rgb : ColourType::rgba),
        image, is_opaque ? filter_truecolour_rows<3> : filter_truecolour_rows<4>);
}

Bytes encode_png(const IndexedImage& image) {
    const bool is_4_bit = image.palette.size() <= 16;
    Bytes file =
        make_png_header({image.indices.width, image.indices.height}, is_4_bit ? 4 : 8, ColourType::indexed);
    append_palette(file, image.palette);
    return finish_png(std::move(file), image.indices, is_4_bit ? pack_4_bit_rows : pack_8_bit_rows);
}

Bytes encode_png(const AnyImage& any_image) {
    return std::visit([](const auto& image) { return encode_png(image); }, any_image);
}

void write_png(const BandedImage& image, const ByteSink& sink, std::string_view xmp_packet) {
    Bytes header = make_png_header(image.size, 8, ColourType::rgb);
    if (!xmp_packet.empty()) {
        // The keyword's terminator, two bytes for "uncompressed", an empty language and an empty translation.
        append_chunk(header, "iTXt",
                     as_bytes(std::string("XML:com.adobe.xmp").append(5, '\0').append(xmp_packet)));
    }
    sink(header);
    write_image_data(
        image.band_count,
        [&](std::size_t index) {
            return filter_truecolour_rows<3>(image.draw_band(index).pixels, image.size.width);
        },
        sink);
}

} // namespace ac3::io
