#include "core/text_file.hpp"
#include "core/typed_value.hpp"

#include <catch2/catch.hpp>

namespace ac3::test {

TEST_CASE("A typed number is read as intended or refused") {
    for (const auto& [text, expected] : {std::pair{"0x100", 256.0},
                                         {"12,5", 12.5},
                                         {"1e3", 1000.0},
                                         {"−500", -500.0},
                                         {" +.5 ", 0.5},
                                         {"１２．５", 12.5},
                                         {"0,125", 0.125},
                                         {"1.250", 1.25}}) {
        CHECK(parse_typed_number(text) == expected);
    }
    for (const char* text :
         {"", "1,250", "1,000.5", "1.000,5", "1 000", "+-1", "nan", "inf", "1e999", "45°", "5%"}) {
        INFO(text);
        CHECK_FALSE(parse_typed_number(text).has_value());
    }
    CHECK(parse_typed_number("45°", Quantity::degrees) == 45.0);
    CHECK(parse_typed_number("−22,5 DEG", Quantity::degrees) == -22.5);
    CHECK(parse_typed_number("150 %", Quantity::ratio) == 1.5);
    CHECK(parse_typed_number("2.5s", Quantity::seconds) == 2.5);
    CHECK_THAT(parse_typed_number("28.000", Quantity::distance).error(), Catch::Contains("ambiguous"));
}

TEST_CASE("A typed integer is never truncated or clamped") {
    const auto parse_s16 = [](const char* text) { return parse_typed_integer(text, -32768, 32767); };
    CHECK(parse_s16("0X100") == 256);
    CHECK(parse_s16("1e3") == 1000);
    CHECK(parse_s16("−500") == -500);
    CHECK(parse_s16("12.0") == 12);
    for (const char* text : {"12,5", "28.000", "28,000", "40000", "1e30", ""}) {
        INFO(text);
        CHECK_FALSE(parse_s16(text).has_value());
    }
}

TEST_CASE("Typed sizes and colours accept their usual spellings") {
    for (const char* text :
         {"1920x1080", "1920×1080", "1920 X 1080", "1920*1080", "1920,1080", "1920 1080"}) {
        CHECK(parse_typed_size(text) == std::array{1920, 1080});
    }
    CHECK_FALSE(parse_typed_size("1920").has_value());
    CHECK_FALSE(parse_typed_size("1x2x3").has_value());
    CHECK(parse_typed_colour("#F80") == Bytes{0xFF, 0x88, 0});
    CHECK(parse_typed_colour("10203040") == Bytes{0x10, 0x20, 0x30, 0x40});
    CHECK_FALSE(parse_typed_colour("255").has_value());
}

TEST_CASE("A text file decodes the same with each byte order mark and line ending") {
    using namespace std::string_view_literals;
    for (const std::string_view file : {"a\né"sv, "\uFEFFa\r\né"sv, "a\ré"sv,
                                        "\xFF\xFE\x61\0\r\0\n\0\xE9\0"sv, "\xFE\xFF\0a\0\n\0\xE9"sv}) {
        CHECK(decode_text_file(as_bytes(file)) == "a\né");
    }
    CHECK(decode_text_file(as_bytes("caf\xE9!")) == "caf\uFFFD!");
}

} // namespace ac3::test
