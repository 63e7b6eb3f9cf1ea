#include "support/builders.hpp"
#include "support/samples.hpp"

#include <ac3/archive/ulz.hpp>
#include <ac3/core/error.hpp>
#include <ac3/psx/vram.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

io::IndexedImage decode_indexed_image(const Bytes& file, std::size_t palette = 0) {
    return std::get<io::IndexedImage>(psx::decode_tim_image(get_or_throw(psx::parse_tim(file)), palette));
}

} // namespace

TEST_CASE("Third-party TIMs decode to their reference pixels") {
    SKIP_WITHOUT_SAMPLES()
    for (const TsvRow& row : read_expected_rows("tim")) {
        const std::string& name = row.at("file");
        INFO(name);
        const Bytes stored = read_bytes(get_sample_path(name.substr(0, name.find('#'))));
        const Bytes file = name.ends_with("#decoded") ? to_bytes(archive::decompress_ulz(stored)) : stored;
        const psx::Tim tim = get_or_throw(psx::parse_tim(file));
        const io::Image image = io::to_rgba(psx::decode_tim_image(tim));
        Bytes rgb;
        for (const io::Rgba pixel : image.pixels) {
            rgb.insert(rgb.end(), {pixel.r, pixel.g, pixel.b});
        }
        CHECK(compute_sha256(rgb) == row.at("sha256"));
        CHECK(std::to_string(tim.get_width()) == row.at("width"));
        CHECK(std::to_string(tim.get_palette_count()) == row.at("palettes"));
        CHECK_THAT(row.at("detail"), Catch::Contains(fmt::format(
                                         "zero={} ", std::ranges::count(image.pixels, 0, &io::Rgba::a))));
    }
}

TEST_CASE("The low bits of a byte are the left pixel, and only the word 0 is transparent") {
    Bytes file = make_tim({});
    store_le<std::uint16_t>(&file[22], 0x8000);
    const io::IndexedImage image = decode_indexed_image(file);
    CHECK(Bytes(image.indices.pixels.begin(), image.indices.pixels.begin() + 4) == Bytes{0, 1, 7, 1});
    CHECK(image.palette[0] == io::Rgba{0, 0, 0, 0});
    CHECK(image.palette[1] == io::Rgba{0, 0, 0, 255});
    CHECK(image.palette[15] == io::Rgba{0x7B, 0, 0, 255});
}

TEST_CASE("Decoding ignores an incorrect length word, unused flag bits and padding") {
    Bytes irregular_tim = make_tim({.length_delta = GENERATE(-8, -4, 1000)});
    irregular_tim[6] = 0x28;
    irregular_tim.insert(irregular_tim.end(), {0xAB, 0xCD});
    CHECK(decode_indexed_image(irregular_tim) == decode_indexed_image(make_tim({})));
}

TEST_CASE("Palettes are stored consecutively for any block dimensions") {
    const auto [width, height, count] =
        GENERATE(table<int, int, std::size_t>({{16, 2, 2}, {48, 1, 3}, {64, 4, 16}, {16, 64, 64}}));
    const Bytes file = make_tim({.palette = {{511, 0, width, height}}});
    const psx::Tim tim = get_or_throw(psx::parse_tim(file));
    CHECK(psx::get_tim_image_count(tim) == count);
    CHECK(tim.get_palette(count - 1)[3].word == 16 * (count - 1) + 3);
    CHECK_THROWS_AS(psx::decode_tim_image(tim, count), FormatError);
}

TEST_CASE("A 4 bpp TIM of odd height with 20 palettes has 20 images of the pixel block's size") {
    const Bytes file = make_tim({.pixels = {0, 0, 3, 7}, .palette = {{0, 0, 16, 20}}});
    CHECK(get_or_throw(psx::parse_tim(file)).get_palette_count() == 20);
    const io::IndexedImage last = decode_indexed_image(file, 19);
    CHECK(std::pair(last.indices.width, last.indices.height) == std::pair(12, 7));
    CHECK(last.palette[0] == psx::to_rgba({19 * 16}));
}

TEST_CASE("A TIM with no palette reports 0 palettes and decodes with a grey ramp") {
    const Bytes file = make_tim({.palette = {}});
    CHECK(get_or_throw(psx::parse_tim(file)).get_palette_count() == 0);
    CHECK(decode_indexed_image(file).palette[1] == io::Rgba{17, 17, 17});
    CHECK(decode_indexed_image(file).palette[15] == io::Rgba{255, 255, 255});
}

TEST_CASE("Pixels and palettes may be in separate TIMs") {
    const Bytes pixels = make_tim({.palette = {}});
    const Bytes palettes = make_tim({.pixels = {}, .palette = {{0, 0, 16, 64}}});
    const io::Image palette_image =
        io::to_rgba(psx::decode_tim_image(get_or_throw(psx::parse_tim(palettes))));
    CHECK(std::pair(palette_image.width, palette_image.height) == std::pair(16, 64));
    CHECK(palette_image.at(1, 2) == psx::to_rgba({33}));
    CHECK(psx::decode_tim_image(get_or_throw(psx::parse_tim(pixels)),
                                get_or_throw(psx::parse_tim(palettes)).get_palette(0)) ==
          decode_indexed_image(make_tim({})));
}

TEST_CASE("A 24 bpp row may end in a padding byte") {
    const Bytes file = make_tim({.depth = 3, .pixels = {0, 0, 2, 2}, .palette = {}});
    const io::Image image = io::to_rgba(psx::decode_tim_image(get_or_throw(psx::parse_tim(file))));
    CHECK(image.pixels == std::vector<io::Rgba>{{0x10, 0x17, 0x1E}, {0x2C, 0x33, 0x3A}});
}

TEST_CASE("A palette at x = 960 wraps around in VRAM") {
    const Bytes file = make_tim({.depth = 1, .palette = {{960, 5, 256, 1}}});
    psx::Vram vram;
    vram.upload(get_or_throw(psx::parse_tim(file)));
    CHECK(vram.at(1023, 5).word == 63);
    CHECK(vram.at(0, 5).word == 64);
}

TEST_CASE("A truncated TIM reports the incomplete block and fails detection") {
    Bytes file = make_tim({});
    file.pop_back();
    CHECK_THROWS_WITH(get_or_throw(psx::parse_tim(file)),
                      "the TIM's pixel block at 0x40 needs 16 bytes, but only 15 remain");
    CHECK_FALSE(psx::parse_tim(file).has_value());
}

} // namespace ac3::test
