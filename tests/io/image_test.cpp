#include "support/process.hpp"
#include "support/random.hpp"

#include "io/images/contact_sheet.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>

#include <cstring>

namespace ac3::test {
namespace {

io::Image make_random_image(Random& random, int width, int height, bool opaque) {
    io::Image image(width, height);
    for (io::Rgba& pixel : image.pixels) {
        const Bytes channels = random.generate_bytes(4);
        pixel = {channels[0], channels[1], channels[2], opaque ? std::uint8_t{255} : channels[3]};
    }
    return image;
}

io::AnyImage make_random_any_image(Random& random, int colour_count, bool opaque) {
    const int width = 1 + static_cast<int>(random.generate_below(40));
    if (colour_count == 0) {
        return make_random_image(random, width, 9, opaque);
    }
    io::IndexedImage image{{width, 9}, make_random_image(random, colour_count, 1, opaque).pixels};
    for (std::uint8_t& index : image.indices.pixels) {
        index = static_cast<std::uint8_t>(random.generate_below(colour_count));
    }
    return image;
}

} // namespace

TEST_CASE("Every encoded PNG colour type round-trips through decode_png and ImageMagick") {
    const int colour_count = GENERATE(0, 1, 16, 17, 256);
    const bool opaque = GENERATE(true, false);
    Random random(colour_count);
    const io::AnyImage any_image = make_random_any_image(random, colour_count, opaque);
    const Bytes png = io::encode_png(any_image);
    CHECK(io::decode_png(png) == any_image);

    const TemporaryDirectory temporary_directory;
    const io::Image expected = io::to_rgba(any_image);
    const std::string imagemagick_pixels = run_program_checked(
        {"convert", temporary_directory.write_file("a.png", png), "-depth", "8", "rgba:-"});
    REQUIRE(imagemagick_pixels.size() == 4 * expected.pixels.size());
    CHECK(std::memcmp(imagemagick_pixels.data(), expected.pixels.data(), imagemagick_pixels.size()) == 0);
}

TEST_CASE("A large image round-trips through PNG") {
    Random random(5);
    io::Image image(1500, 1100, {10, 20, 30});
    const io::Image noise_band = make_random_image(random, 1500, 60, true);
    std::ranges::copy(noise_band.pixels, &image.at(0, 500));
    CHECK(io::decode_png(io::encode_png(image)) == io::AnyImage(image));
}

TEST_CASE("Interlaced, greyscale and 16-bit PNGs decode to the expected colours") {
    const TemporaryDirectory temporary_directory;
    const char* format = GENERATE("PNG8", "PNG24", "PNG48", "PNG");
    run_program_checked({"convert", "-size", "5x3", "xc:#808080", "-interlace", "PNG",
                         fmt::format("{}:{}", format, (temporary_directory / "a.png").string())});
    CHECK(io::to_rgba(io::decode_png(read_bytes(temporary_directory / "a.png"))) ==
          io::Image(5, 3, {128, 128, 128}));
}

TEST_CASE("decode_png rejects truncated and non-PNG data") {
    const Bytes png = io::encode_png(io::Image(8, 8));
    CHECK_THROWS_AS(io::decode_png(ByteSpan(png).first(45)), FormatError);
    CHECK_THROWS_WITH(io::decode_png(as_bytes("BM")), Catch::Contains("not a PNG"));
}

TEST_CASE("A contact sheet contains every image unclipped and renders the labels") {
    const std::vector<io::LabelledImage> images(5, {"0005", io::Image(100, 20, {255, 0, 0})});
    const io::Image sheet = io::make_contact_sheet(images, 250);
    CHECK(sheet.width == 250);
    CHECK(std::ranges::count(sheet.pixels, io::Rgba{255, 0, 0}) == 5 * 100 * 20);
    CHECK(std::ranges::count_if(sheet.pixels, [](io::Rgba pixel) { return pixel.g > 150; }) > 5 * 20);
}

} // namespace ac3::test
