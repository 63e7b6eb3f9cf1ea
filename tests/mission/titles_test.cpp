#include <ac3/mission/titles.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {

TEST_CASE("Titles may be a numbered list or UTF-16") {
    const mission::Titles expected{{5, "Dawn"}};
    std::vector<std::string> warnings;
    for (const char* text : {"5. Dawn", "5) Dawn", "05: Dawn", "5 - Dawn", "5=Dawn", "5.0\tDawn", "５\tDawn",
                             "5\tDawn\ta remark", "# list\n\nRecord;Title\n5;Dawn\n;"}) {
        CHECK(mission::parse_titles(text, &warnings) == expected);
    }
    CHECK(mission::parse_titles({"\xFF\xFE"
                                 "5\0 \0D\0a\0w\0n\0\r\0\n\0",
                                 18},
                                &warnings) == expected);
    CHECK(warnings.empty());
}

TEST_CASE("An unreadable title line is reported with its number and cause") {
    std::vector<std::string> warnings;
    CHECK(mission::parse_titles("5 Dawn\r\n\r\n6 Caf\xE9\r\nNoon\r\n8", &warnings).size() == 1);
    CHECK(warnings == std::vector<std::string>{
                          "TITLES.TXT: line 3 is ignored: it is not valid text; save the file as UTF-8",
                          "TITLES.TXT: line 4 is ignored: it does not start with a record number",
                          "TITLES.TXT: line 5 is ignored: it has no title"});
}

} // namespace ac3::test
