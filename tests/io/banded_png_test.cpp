#include "support/process.hpp"
#include "support/random.hpp"

#include "io/images/banded_image.hpp"
#include <ac3/core/parallel.hpp>
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>

#include <cstring>

using namespace ac3;

namespace {

/// Band i has i % 3 + 1 rows, which alternate between noise and compressible data.
io::BandedImage make_seeded_bands(int width, std::size_t band_count) {
    const auto get_band_height = [](std::size_t index) { return static_cast<int>(index % 3 + 1); };
    io::BandedImage image{{width, 0}, band_count, [=](std::size_t index) {
                              test::Random random(static_cast<std::uint32_t>(index));
                              io::Image band(width, get_band_height(index));
                              const std::size_t size = 3 * band.pixels.size();
                              const Bytes bytes = index % 2 == 0 ? random.generate_bytes(size)
                                                                 : random.generate_compressible_bytes(size);
                              for (std::size_t i = 0; i < band.pixels.size(); ++i) {
                                  band.pixels[i] = {bytes[3 * i], bytes[3 * i + 1], bytes[3 * i + 2]};
                              }
                              return band;
                          }};
    for (std::size_t index = 0; index < band_count; ++index) {
        image.size.height += get_band_height(index);
    }
    return image;
}

Bytes collect_banded_png(const io::BandedImage& image) {
    Bytes png;
    io::write_png(image, [&](ByteSpan chunk) { append_bytes(png, chunk); });
    return png;
}

} // namespace

TEST_CASE("A PNG written in bands decodes to its pixels, in libspng and in ImageMagick") {
    // The widest noise band overflows the compressor's output buffer.
    const auto [width, band_count] =
        GENERATE(std::pair(1, 1), std::pair(1, 130), std::pair(77, 65), std::pair(9000, 4));
    const io::BandedImage bands = make_seeded_bands(width, band_count);
    const io::Image expected = io::draw_all_bands(bands);
    REQUIRE(Size{expected.width, expected.height} == bands.size);
    const Bytes png = collect_banded_png(bands);
    CHECK(io::decode_png(png) == io::AnyImage(expected));

    const test::TemporaryDirectory directory;
    const std::string pixels = test::run_program_checked(
        {"convert", "-regard-warnings", directory.write_file("a.png", png), "-depth", "8", "rgba:-"});
    REQUIRE(pixels.size() == 4 * expected.pixels.size());
    CHECK(std::memcmp(pixels.data(), expected.pixels.data(), pixels.size()) == 0);
}

TEST_CASE("A PNG's bytes do not depend on the thread count") {
    const io::BandedImage bands = make_seeded_bands(1500, 150);
    const io::Image image = io::draw_all_bands(bands);
    const Bytes streamed_png = collect_banded_png(bands);
    const Bytes encoded_png = io::encode_png(image);
    const ThreadLimit thread_limit(1);
    CHECK(are_bytes_equal(collect_banded_png(bands), streamed_png));
    CHECK(are_bytes_equal(io::encode_png(image), encoded_png));
}

TEST_CASE("Transparent and indexed images of several bands round-trip through PNG") {
    test::Random random(3);
    io::IndexedImage indexed{{1001, 600}, std::vector<io::Rgba>(GENERATE(16, 200), {1, 2, 3, 4})};
    indexed.palette[1] = {9, 8, 7};
    for (std::size_t i = 0; i < indexed.indices.pixels.size(); i += 1 + random.generate_below(50)) {
        indexed.indices.pixels[i] = static_cast<std::uint8_t>(random.generate_below(16));
    }
    CHECK(io::decode_png(io::encode_png(indexed)) == io::AnyImage(indexed));
    const io::Image image = io::to_rgba(indexed);
    CHECK(io::decode_png(io::encode_png(image)) == io::AnyImage(image));
}

TEST_CASE("Writing a PNG streams its first bands before it draws the last") {
    std::atomic<std::size_t> drawn_count = 0;
    const io::BandedImage image{{4, 1000}, 1000, [&](std::size_t) {
                                    ++drawn_count;
                                    return io::Image(4, 1);
                                }};
    std::size_t chunk_count = 0;
    const auto cancel_after_header = [&](ByteSpan) {
        if (++chunk_count > 1) {
            throw Cancelled();
        }
    };
    CHECK_THROWS_AS(io::write_png(image, cancel_after_header), Cancelled);
    CHECK(drawn_count <= 64);
}
