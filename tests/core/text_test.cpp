#include "core/text.hpp"

#include <catch2/catch.hpp>

namespace ac3::io {

TEST_CASE("escape_file_name returns one portable path component") {
    CHECK(escape_file_name("ACE.BPB") == "ACE.BPB");
    CHECK(escape_file_name("..") == ".%2E");
    CHECK(escape_file_name("../x") == "..%2Fx");
    CHECK(escape_file_name("C:\\x") == "C%3A%5Cx");
    CHECK(escape_file_name("nul.txt") == "%6Eul.txt");
    CHECK(escape_file_name("COM1") == "%43OM1");
    CHECK(escape_file_name("a\n\x83") == "a%0A%83");
    CHECK(escape_file_name("%2E") == "%252E");
    CHECK(escape_file_name("") == "%");
}

TEST_CASE("Allocated names are unique despite case and numeric suffix collisions") {
    UniqueNameAllocator names;
    CHECK(names.allocate_name("A") == "A");
    CHECK(names.allocate_name("A~2") == "A~2");
    CHECK(names.allocate_name("a") == "a~3");
    CHECK(names.allocate_name("A~3") == "A~3~2");
}

TEST_CASE("parse_integer accepts only decimal, including leading zeros, and hexadecimal") {
    CHECK(parse_integer("0010") == 10);
    CHECK(parse_integer("-0x1F") == -31);
    CHECK(parse_integer("+7") == 7);
    for (const char* invalid : {"", "-", "--1", "1.5", "1 ", "0x", "0x-1", "99999999999999999999"}) {
        CHECK_FALSE(parse_integer(invalid).has_value());
    }
}

TEST_CASE("A Japanese path round-trips through UTF-8") {
    CHECK(convert_path_to_utf8(convert_utf8_to_path("エース/３.cue")) == "エース/３.cue");
}

} // namespace ac3::io
