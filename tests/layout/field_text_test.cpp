#include "layout/assignment.hpp"
#include <ac3/core/error.hpp>

#include <catch2/catch.hpp>

namespace ac3::test {
namespace {

using layout::Display;
using layout::FieldType;

layout::Layout make_display_layout() {
    const auto effects = layout::define_enum("Effect", {{"none", 0}, {"rain", 2}});
    const auto flags = layout::define_bit_ranges(
        "Flags", {layout::make_bit_field("mode", 0, 3, "", effects), layout::make_bit_field("stars", 8, 1)});
    const auto point = layout::define_struct("Point", {{0, "x"}, {1, "y"}});
    return layout::Layout(
        {{.offset = 0, .name = "flags", .type = FieldType::u16, .definition = flags},
         {.offset = 2, .name = "heading", .type = FieldType::s16, .display = Display::angle4096},
         {.offset = 4, .name = "gain", .type = FieldType::s16, .display = Display::fixed12},
         {.offset = 6, .name = "tint", .type = FieldType::u16, .display = Display::rgb555},
         {.offset = 8, .name = "effect", .definition = effects},
         {.offset = 9, .name = "tag", .count = 3, .display = Display::characters},
         {.offset = 12, .name = "colours", .type = FieldType::rgbx, .count = 2},
         {.offset = 20, .name = "wide", .type = FieldType::u64},
         layout::make_struct_array(28, "points", point, 2)});
}

std::string assign_and_format(std::string_view text) {
    Bytes bytes(32);
    const auto [name, value] = layout::parse_assignment(text);
    const std::optional<layout::Field> field = make_display_layout().find_field(name);
    if (!field) {
        return "not found";
    }
    layout::write_field_text(*field, bytes, value);
    return layout::format_field_value(*field, bytes);
}

} // namespace

TEST_CASE("An assignment accepts named values and units") {
    CHECK(assign_and_format("stars=on") == "1 (on)");
    CHECK(assign_and_format("flags=0x102") == "258 (mode=rain stars=on)");
    CHECK(assign_and_format("Flags.Mode=RAIN") == "2 (rain)");
    CHECK(assign_and_format("heading=270deg") == "3072 (270°)");
    CHECK(assign_and_format("heading=−22,5°") == "-256 (-22.5°)");
    CHECK(assign_and_format("heading=1e3") == "1000 (87.891°)");
    CHECK(assign_and_format("gain=150%") == "6144 (1.5)");
    CHECK(assign_and_format("tint=#f00") == "31 (#ff0000)");
    CHECK(assign_and_format("tag=ab") == "\"ab\"");
    CHECK(assign_and_format("colours=#f00, #00ff00") == "#ff0000,#00ff00");
    CHECK(assign_and_format("wide=0xFFFFFFFFFFFFFFFF") == "18446744073709551615");
    CHECK(assign_and_format("points[1].y=7") == "7");
    CHECK(assign_and_format("points[2].y=7") == "not found");
}

TEST_CASE("An assignment that cannot be stored exactly is refused") {
    CHECK_THROWS_WITH(assign_and_format("effect=hail"), Catch::Contains("one of none, rain"));
    for (const char* text : {"heading=40000", "heading=28.000", "heading=12,5", "effect=45deg", "mode=8",
                             "tag=abcd", "wide=-1", "points=1", "colours=#f00", "effect="}) {
        INFO(text);
        CHECK_THROWS_AS(assign_and_format(text), UsageError);
    }
}

TEST_CASE("An array of structs is flattened only within the requested byte range") {
    std::vector<std::string> names;
    make_display_layout().visit_flat_fields([&](const layout::Field& field) { names.push_back(field.name); },
                                            27, 31);
    CHECK(names == std::vector<std::string>{"wide", "points[0].x", "points[0].y", "points[1].x"});
}

} // namespace ac3::test
