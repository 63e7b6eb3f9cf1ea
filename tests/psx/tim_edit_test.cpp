#include "psx/tim_edit.hpp"

#include "support/process.hpp"
#include "support/random.hpp"
#include "support/samples.hpp"

#include <ac3/core/error.hpp>
#include <ac3/io/png.hpp>

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::psx;
using Catch::Contains;

namespace {

constexpr io::Rgba red{255, 0, 0};
constexpr io::Rgba black{0, 0, 0};

/// 16 x 16 texels; column x has index `x % used_entry_count`. Entries 3 and 4 are equal in palette 0 only.
Bytes make_striped_tim(int palette_count, int used_entry_count, bool stp = false) {
    Bytes colours;
    for (int palette = 0; palette < palette_count; ++palette) {
        for (int i = 0; i < 16; ++i) {
            const int shade = palette == 0 && i == 4 ? 3 : i;
            append_le(colours,
                      i == 0 ? std::uint16_t{0} : Colour15::make_from_channels(palette, shade, 9, stp).word);
        }
    }
    Bytes pixels;
    for (int i = 0; i < 256; i += 2) {
        pixels.push_back(
            static_cast<std::uint8_t>(i % 16 % used_entry_count | (i + 1) % 16 % used_entry_count << 4));
    }
    Tim tim{.pixels = {{576, 256, 4, 16}, pixels}};
    if (palette_count > 0) {
        tim.palettes = {{352, 311, 16, palette_count}, colours};
    }
    return write_tim(tim);
}

io::Image decode_rgba(ByteSpan tim, std::size_t palette = 0) {
    return io::to_rgba(decode_tim_image(get_or_throw(parse_tim(tim)), palette));
}

Colour15 get_texel(ByteSpan file, int x, int y) {
    const Tim tim = get_or_throw(parse_tim(file));
    return tim.get_palette(0)[tim.decode_indices().at(x, y)];
}

io::AnyImage convert_with_imagemagick(const io::AnyImage& image, std::vector<test::CommandArgument> arguments,
                                      const std::string& png_format) {
    const test::TemporaryDirectory temporary_directory;
    arguments.insert(arguments.begin(),
                     {"convert", temporary_directory.write_file("in.png", io::encode_png(image))});
    arguments.emplace_back(png_format + ":out.png");
    test::run_program_checked(arguments, temporary_directory.get_path());
    return io::decode_png(test::read_bytes(temporary_directory / "out.png"));
}

io::Image make_256_colour_image() {
    io::Image image(16, 16);
    for (int i = 0; i < 256; ++i) {
        image.pixels[i] = {static_cast<std::uint8_t>(i % 16 * 16), static_cast<std::uint8_t>(i / 16 * 16),
                           200};
    }
    return image;
}

} // namespace

TEST_CASE("Applying an image re-encoded by ImageMagick leaves the TIM unchanged") {
    Bytes tim = make_striped_tim(GENERATE(0, 1, 4), 12);
    tim[5] = 0x77; // unused flag bits
    tim[8] -= 4;   // incorrect length word
    append_bytes(tim, Bytes{0xAB, 0xCD});
    const std::size_t last_palette = get_tim_image_count(get_or_throw(parse_tim(tim))) - 1;
    for (const char* png_format : {"png", "png8", "png32", "png64"}) {
        for (const std::size_t palette : {std::size_t{0}, last_palette}) {
            const io::AnyImage saved = convert_with_imagemagick(
                decode_tim_image(get_or_throw(parse_tim(tim)), palette), {}, png_format);
            CHECK(apply_image(tim, saved, {.palette = palette}) == tim);
        }
    }
}

TEST_CASE("Third-party TIMs round-trip through decode and apply") {
    SKIP_WITHOUT_SAMPLES();
    for (const auto& entry : test::fs::directory_iterator(test::get_sample_path("tim"))) {
        CAPTURE(entry.path());
        const Bytes tim = test::read_bytes(entry.path());
        CHECK((apply_image(tim, decode_tim_image(get_or_throw(parse_tim(tim)))) == tim));
        CHECK((apply_image(tim, decode_rgba(tim)) == tim));
    }
}

TEST_CASE("Drawing on a four-palette texture preserves the other pixels in every palette") {
    const Bytes tim = make_striped_tim(4, 12);
    const std::size_t palette = GENERATE(0, 2);
    const io::Rgba fill_colour = GENERATE(true, false) ? red : decode_rgba(tim, palette).at(9, 0);
    const Bytes patched = apply_image(
        tim,
        convert_with_imagemagick(decode_tim_image(get_or_throw(parse_tim(tim)), palette),
                                 {"+antialias", "-fill",
                                  fmt::format("rgb({},{},{})", fill_colour.r, fill_colour.g, fill_colour.b),
                                  "-draw", "rectangle 2,5 6,7"},
                                 "png"),
        {.palette = palette});
    CHECK(decode_rgba(patched, palette).at(4, 6) == fill_colour);
    for (std::size_t palette_index = 0; palette_index < 4; ++palette_index) {
        io::Image expected = decode_rgba(tim, palette_index);
        const io::Image actual = decode_rgba(patched, palette_index);
        for (int i = 0; i < 15; ++i) {
            expected.at(2 + i % 5, 5 + i / 5) = actual.at(4, 6);
        }
        CHECK(actual == expected);
    }
    CHECK(get_or_throw(parse_tim(patched)).pixels.rect == get_or_throw(parse_tim(tim)).pixels.rect);
}

TEST_CASE("Image indices are reused if the palette is unchanged") {
    const Bytes tim = make_striped_tim(4, 12);
    auto image = std::get<io::IndexedImage>(decode_tim_image(get_or_throw(parse_tim(tim))));
    image.indices.at(3, 0) = 4;
    CHECK(get_or_throw(parse_tim(apply_image(tim, image))).decode_indices().at(3, 0) == 4);
    // A used entry moves, so pixels are matched by colour.
    std::swap(image.palette[11], image.palette[15]);
    std::ranges::replace(image.indices.pixels, 11, 15);
    CHECK(apply_image(tim, image) == tim);
}

TEST_CASE("Recolouring changes one palette and no index") {
    const Bytes tim = make_striped_tim(4, 16);
    auto image = std::get<io::IndexedImage>(decode_tim_image(get_or_throw(parse_tim(tim)), 1));
    image.palette[7] = red;
    for (const io::AnyImage& edited : {io::AnyImage(image), io::AnyImage(io::to_rgba(image))}) {
        const Bytes patched = apply_image(tim, edited, {.palette = 1});
        CHECK(decode_rgba(patched, 1) == io::to_rgba(image));
        CHECK(decode_rgba(patched, 2) == decode_rgba(tim, 2));
    }
}

TEST_CASE("A new colour inherits the replaced or majority STP bit, and black stays visible") {
    const bool stp = GENERATE(false, true);
    const Bytes tim = make_striped_tim(1, 8, stp);
    io::Image image = decode_rgba(tim);
    image.at(1, 1) = red;
    image.at(0, 1) = {0, 255, 0}; // over a transparent texel
    image.at(2, 1) = black;
    image.at(3, 1) = {9, 9, 9, 0};
    const Bytes patched = apply_image(tim, image);
    CHECK(get_texel(patched, 1, 1) == Colour15::make_from_channels(31, 0, 0, stp));
    CHECK(get_texel(patched, 0, 1) == Colour15::make_from_channels(0, 31, 0, stp));
    CHECK(get_texel(patched, 2, 1).word == 0x8000);
    CHECK(get_texel(patched, 3, 1).word == 0);
}

TEST_CASE("Only a TIM with one palette is re-indexed to free palette entries") {
    const auto decode_with_red_pixel = [](const Bytes& tim) {
        io::Image image = decode_rgba(tim);
        image.at(5, 2) = red;
        return image;
    };
    const Bytes one_palette_tim = make_striped_tim(1, 16);
    CHECK(decode_rgba(apply_image(one_palette_tim, decode_with_red_pixel(one_palette_tim))) ==
          decode_with_red_pixel(one_palette_tim));
    const Bytes four_palette_tim = make_striped_tim(4, 16);
    CHECK_THROWS_WITH(
        apply_image(four_palette_tim, decode_with_red_pixel(four_palette_tim)),
        "the image has 1 new colour (the first is #ff0000 at 5, 2) but the free palette entry count "
        "is 0; a TIM with 4 palettes is never re-indexed, so use only its existing colours, or "
        "use option 'quantise' to select the nearest");
    const Bytes no_palette_tim = make_striped_tim(0, 8);
    CHECK_THROWS_WITH(apply_image(no_palette_tim, decode_with_red_pixel(no_palette_tim)),
                      Contains("no palette is never re-indexed"));

    io::Raster<std::uint8_t> indices =
        get_or_throw(parse_tim(apply_image(four_palette_tim, decode_with_red_pixel(four_palette_tim),
                                           {.quantise = true})))
            .decode_indices();
    indices.at(5, 2) = 5;
    CHECK(indices == get_or_throw(parse_tim(four_palette_tim)).decode_indices());
}

TEST_CASE("Palette overflow throws unless quantise is set") {
    const Bytes tim = make_striped_tim(1, 16, true);
    io::Image image = make_256_colour_image();
    image.at(8, 8).a = 0;
    CHECK_THROWS_WITH(apply_image(tim, image), Contains("option 'quantise'"));
    const Bytes patched = apply_image(tim, image, {.quantise = true});
    const io::Image actual = decode_rgba(patched);
    int error_sum = 0;
    for (int i = 0; i < 256; ++i) {
        REQUIRE(actual.pixels[i].a == image.pixels[i].a);
        error_sum += std::abs(actual.pixels[i].r - image.pixels[i].r) +
                     std::abs(actual.pixels[i].g - image.pixels[i].g);
    }
    CHECK(error_sum / 512 < 20); // an even grid of 4 x 4 colours gives 16
    CHECK(get_texel(patched, 3, 3).has_stp());
}

TEST_CASE("A size mismatch throws unless resize is set") {
    const Bytes tim = make_striped_tim(4, 12);
    const io::AnyImage wider =
        convert_with_imagemagick(decode_rgba(tim), {"-background", "none", "-extent", "24x8"}, "png32");
    CHECK_THROWS_WITH(
        apply_image(tim, wider),
        "image size 24 x 8 differs from TIM size 16 x 16; keep the size, or use option 'resize'");
    const Bytes patched = apply_image(tim, wider, {.resize = true});
    CHECK(get_or_throw(parse_tim(patched)).pixels.rect == io::Rect{576, 256, 6, 8});
    CHECK(decode_rgba(patched, 3).at(4, 7) == decode_rgba(tim, 3).at(4, 7));
    CHECK_THROWS_WITH(apply_image(tim, io::Image(18, 4), {.resize = true}), Contains("a multiple of 4"));
    CHECK_THROWS_WITH(apply_image(tim, io::Image(4, 513), {.resize = true}),
                      Contains("does not fit in VRAM"));
}

TEST_CASE("Editing a palette-only TIM modifies its palette block") {
    const Bytes source = make_striped_tim(4, 16, true);
    const Bytes tim = write_tim({.palettes = get_or_throw(parse_tim(source)).palettes});
    io::Image image = decode_rgba(tim);
    CHECK(apply_image(tim, image) == tim);
    image.at(5, 2) = red;
    CHECK(get_or_throw(parse_tim(apply_image(tim, image))).get_palette(2)[5] ==
          Colour15::make_from_channels(31, 0, 0, true));
}

TEST_CASE("Random representable images round-trip at every depth") {
    test::Random random(6);
    for (int iteration = 0; iteration < 200; ++iteration) {
        const auto depth = static_cast<Depth>(iteration % 4);
        const auto make_random_tim = [&] {
            const Bytes pixels = random.generate_bytes(2 * 5 * 7);
            const Bytes colours = random.generate_compressible_bytes(2 * get_palette_size(depth));
            Tim tim{.depth = depth, .pixels = {{0, 0, 5, 7}, pixels}};
            if (!colours.empty()) {
                tim.palettes = {{0, 0, static_cast<int>(get_palette_size(depth)), 1}, colours};
            }
            return write_tim(tim);
        };
        const Bytes tim = make_random_tim();
        const io::Image expected = decode_rgba(make_random_tim());
        REQUIRE(apply_image(tim, decode_rgba(tim)) == tim);
        REQUIRE(decode_rgba(apply_image(tim, expected, {.quantise = true})) == expected);
        REQUIRE(decode_rgba(make_tim(expected, {.depth = depth})) == expected);
    }
}

TEST_CASE("A new TIM has the minimum depth for the image, and ImageMagick reads it") {
    const Bytes source = make_striped_tim(1, 12);
    const Bytes tim = make_tim(decode_tim_image(get_or_throw(parse_tim(source))),
                               {.pixels = {576, 256}, .palette = {352, 311}});
    CHECK(tim == source);
    CHECK(make_tim(decode_tim_image(get_or_throw(parse_tim(source))),
                   {.pixels = {576, 256}, .palette = {352, 311}, .blended = true}) ==
          make_striped_tim(1, 12, true));
    CHECK(get_or_throw(parse_tim(make_tim(io::Image(3, 3)))).depth == Depth::bits16);

    const Bytes tim_8bpp = make_tim(make_256_colour_image());
    CHECK(get_or_throw(parse_tim(tim_8bpp)).depth == Depth::bits8);
    const test::TemporaryDirectory temporary_directory;
    const std::string png =
        test::run_program_checked({"convert", temporary_directory.write_file("a.tim", tim_8bpp), "png24:-"});
    CHECK(apply_image(tim_8bpp, io::decode_png(as_bytes(png))) == tim_8bpp);
}

TEST_CASE("Moving a TIM or replacing its palettes preserves all other bytes") {
    Bytes tim = make_striped_tim(1, 12);
    tim[8] -= 4;
    const Bytes moved = move_tim(tim, {.x = 64}, {.y = 7});
    CHECK(get_or_throw(parse_tim(moved)).pixels.rect == io::Rect{64, 256, 4, 16});
    CHECK(move_tim(moved, {.x = 576}, {.y = 311}) == tim);
    CHECK_THROWS_AS(move_tim(tim, {.y = 512}, {}), UsageError);
    CHECK_THROWS_WITH(move_tim(make_striped_tim(0, 4), {}, {.x = 0}),
                      "cannot set the palette position: the TIM has no palette block");

    const Bytes four_palette_tim = make_striped_tim(4, 12);
    CHECK(copy_palettes(make_striped_tim(0, 12), get_or_throw(parse_tim(four_palette_tim))) ==
          four_palette_tim);
    CHECK(copy_palettes(moved, get_or_throw(parse_tim(four_palette_tim))) ==
          move_tim(four_palette_tim, {.x = 64}, {.y = 7}));
    CHECK(decode_rgba(set_palette(four_palette_tim, 2, std::vector{red, black}), 2).at(1, 0) == black);
    CHECK_THROWS_WITH(set_palette(four_palette_tim, 0, std::vector(17, red)),
                      "colour count 17 exceeds the palette size 16");
}
