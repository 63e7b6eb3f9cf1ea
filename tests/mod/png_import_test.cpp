#include "psx/tim_edit.hpp"
#include "support/builders.hpp"

#include <catch2/catch.hpp>

using namespace ac3;
using namespace ac3::test;
using Catch::Contains;

namespace {

io::IndexedImage decode_indexed_tim(ByteSpan tim) {
    return std::get<io::IndexedImage>(psx::decode_tim_image(get_or_throw(psx::parse_tim(tim))));
}

} // namespace

TEST_CASE("Partial alpha and lost transparency are errors that name the pixel") {
    const Bytes tim = make_tim({});
    io::Image image = io::to_rgba(decode_indexed_tim(tim));
    image.at(3, 2).a = 200;
    CHECK_THROWS_WITH(psx::apply_image(tim, image), Contains("pixel at 3, 2 has alpha 200"));
    CHECK(psx::apply_image(tim, image, {.quantise = true}) == tim);
    for (io::Rgba& pixel : image.pixels) {
        pixel.a = 255;
    }
    CHECK_THROWS_WITH(psx::apply_image(tim, image, {.quantise = true}),
                      Contains("pixel at 0, 0 was transparent"));
    CHECK((io::to_rgba(decode_indexed_tim(psx::apply_image(tim, image, {.opaque = true}))) == image));
}

TEST_CASE("An unused palette entry can be recoloured, and painted with") {
    const Bytes tim = make_tim({.pixels = {640, 0, 1, 1}});
    io::IndexedImage image = decode_indexed_tim(tim);
    image.palette[12] = {255, 0, 255};
    image.indices.at(1, 0) = GENERATE(1, 12);
    CHECK((decode_indexed_tim(psx::apply_image(tim, image)) == image));
}

TEST_CASE("Padding that a palette's length word counts does not change the picture") {
    const Bytes tim = make_tim({});
    const std::size_t padding_size = GENERATE(2, 4, 12, 32);
    Bytes padded = tim;
    padded.insert(padded.begin() + 52, padding_size, GENERATE(as<std::uint8_t>(), 0, 0xFF));
    store_le(&padded[8], static_cast<std::uint32_t>(44 + padding_size));
    CHECK((decode_indexed_tim(padded) == decode_indexed_tim(tim)));
    // A length word that is too large without any padding.
    padded = tim;
    store_le(&padded[8], static_cast<std::uint32_t>(44 + padding_size));
    CHECK((decode_indexed_tim(padded) == decode_indexed_tim(tim)));
}
