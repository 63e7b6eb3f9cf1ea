#include "layout/assignment.hpp"
#include "layout/header_output.hpp"
#include "support/random.hpp"
#include <ac3/core/error.hpp>

#include <catch2/catch.hpp>

#include <numeric>

namespace ac3::test {
namespace {

using Catch::Contains;

/// Formats each flat field of the last struct as `offset name=value`.
std::string format_flat_fields(std::string_view text, const Bytes& bytes) {
    const layout::Header header = layout::parse_header(text, "a.h");
    std::string result;
    for (const layout::Field& field :
         header.make_layout(header.get_struct_names().back(), bytes).get_flat_fields()) {
        result += fmt::format("{}{} {}={}", result.empty() ? "" : "; ", field.offset, field.name,
                              layout::format_field_value(field, bytes));
    }
    return result;
}

Bytes make_counting_bytes(std::size_t size) {
    Bytes bytes(size);
    std::ranges::iota(bytes, 0);
    return bytes;
}

std::string add_field_to_struct(std::string_view text, const layout::NewField& field) {
    return layout::add_header_field(text, "a.h", {"S", "*/8"}, Bytes(32), field);
}

} // namespace

TEST_CASE("Array counts come from earlier fields or the size of the node") {
    CHECK(format_flat_fields("struct S { u8 n; u8 a[n * 2]; u16 rest[]; };", {1, 7, 8, 0, 1, 1, 9}) ==
          "0 n=1; 1 a=7,8; 4 rest=257");
    CHECK(format_flat_fields("typedef struct { u8 n; u8 a[n]; } T; struct S { T items[]; };",
                             {1, 5, 2, 6, 7}) ==
          "0 items[0].n=1; 1 items[0].a=5; 2 items[1].n=2; 3 items[1].a=6,7");
    CHECK(format_flat_fields("struct H { u8 size[2]; }; struct S { H h; u8 m[h.size[0]][h.size[1]]; };",
                             {2, 1, 8, 9}) == "0 h.size=2,1; 2 m[0]=8; 3 m[1]=9");
}

TEST_CASE("Built-in types display with their units, also if the file declares them") {
    const std::string body =
        "enum E { A = 1 << 3, B }; struct S { PSXRGB c; fixed12 f; angle16384 a; char t[4]; enum E e; };";
    const Bytes bytes{1, 2, 3, 4, 0, 0x18, 0, 0x10, 'h', 'i', 0, 0, 9, 0, 0, 0};
    const std::string expected = "0 c=#010203; 4 f=6144 (1.5); 6 a=4096 (90°); 8 t=\"hi\"; 12 e=9 (B)";
    CHECK(format_flat_fields(body, bytes) == expected);
    CHECK(format_flat_fields("typedef short fixed12; struct PSXRGB { uint8_t r, g, b, x; };" + body, bytes) ==
          expected);
    CHECK(format_flat_fields("struct S { SVECTOR v; };", Bytes(8)) ==
          "0 v.vx=0; 2 v.vy=0; 4 v.vz=0; 6 v.pad=0");
}

TEST_CASE("An unused pointer typedef, as in a header from Ghidra, is accepted") {
    CHECK(format_flat_fields("typedef unsigned char undefined; typedef struct Foo Foo, *PFoo; struct Foo { "
                             "undefined field0_0x0; };",
                             {7}) == "0 field0_0x0=7");
}

TEST_CASE("Directives, bindings and comments are read") {
    const layout::Header header = layout::parse_header(R"(#ifndef A_H
#define A_H
#include <stdint.h>
#pragma ac3 bind S 6/2/*  // not a block comment
#define COUNT 1 + 1
#if defined(__cplusplus) || COUNT > 2
extern "C" {
#endif
struct S {
    /* above */
    u8 a[COUNT * 3];
    u8 b, // first
       c; /**< second */
    // detached

    u8 unk_06;
};
static_assert(sizeof(struct S) == 7, "size");
#endif
)",
                                                       "a.h", layout::Confidence::user);
    REQUIRE(header.get_bindings().size() == 1);
    CHECK(header.get_bindings()[0].path_pattern == "6/2/*");
    const std::vector<layout::Field> fields = header.make_layout("s", Bytes(7)).get_flat_fields();
    REQUIRE(fields.size() == 4);
    CHECK(fields[0].count == 4);
    CHECK(fields[0].description + fields[1].description + fields[2].description + fields[3].description ==
          "abovefirstsecond");
    CHECK(fields[0].confidence == layout::Confidence::user);
    CHECK(fields[3].confidence == layout::Confidence::unread);
}

TEST_CASE("A layout file reads the same with other line endings, letter case and byte order marks") {
    const auto make_text = [](std::string_view newline) {
        return fmt::format("#define N 2{0}{0}struct S {{ // caf\xE9{0} unsigned char a[N];{0}}};", newline);
    };
    std::string utf16 = "\xFF\xFE";
    for (const char c : make_text("\r\n")) {
        utf16 += {c, '\0'};
    }
    for (const std::string& text :
         {make_text("\n"), make_text("\r\n"), make_text("\r"), "\uFEFF" + make_text("\n"), utf16,
          std::string("#DEFINE N 2\nSTRUCT S {\u00A0U8 a[N]; };")}) {
        CHECK(format_flat_fields(text, {1, 2}) == "0 a=1,2");
    }
    CHECK_THROWS_WITH(format_flat_fields("\uFEFF\r\n\rstruct S { /* é */ x y; };", {}),
                      Contains("a.h:3:20: "));
}

TEST_CASE("An invalid or unsupported header is refused with its position and cause") {
    const auto [text, expected] = GENERATE(table<std::string, std::string>({
        {"struct S {\n  u8 a\n};", "a.h:3:1: expected ';', but found '}'"},
        {"struct S { u8 a;", "expected a type, but found the end of the file"},
        {"struct S { Foo a; };", "a.h:1:12: expected a type, but found 'Foo'"},
        {"struct S { union { u8 a; } u; };", "'union' is not supported"},
        {"struct S { float a; };", "'float' is not supported"},
        {"struct S { u8* a; };", "pointers are not supported"},
        {"typedef u8* P; struct S { P a; };", "a.h:1:27: pointers are not supported"},
        {"int f(void);", "functions are not supported"},
        {"#define F(x) x", "macros with parameters are not supported"},
        {"#pragma scalar_storage_order big-endian", "#pragma scalar_storage_order is not supported"},
        {"struct S { u8 a __attribute__((aligned(4))); };", "attribute 'aligned' is not supported"},
        {"#pragma ac3 bind T */8", "a.h:1:18: expected a struct"},
        {"struct S { u8 a; }; /*", "expected '*/'"},
        {"struct S { u8 a; struct S s; };", "recursive"},
        {"struct T; struct S { struct T t; }; struct T { struct S s; };", "recursive"},
        {"struct S { u8 a, a; };", "'a' is already a member"},
        {"struct S { u8 a : 9; };", "width"},
        {"struct S { u8 a[]; u8 b; };", "must be the last member"},
        {"struct S { u8 a[b]; u8 b; };", "an earlier member, but found 'b'"},
        {"struct S { u8 a[1 / 0]; };", "divides by zero"},
        {"struct S { u8 a[-1]; };", "negative count"},
        {"struct S { u32 a[4000000000][4000000000]; };", "too large"},
        {"struct S { u8 a[2000000000][0]; };", "exceeds the limit"},
        {"struct S { u8 pad[3], n; u32 a[n]; };",
         "'a' overruns the node: as u32[3] at offset 4 it needs 16 bytes, but the node has 8"},
        {"struct S { u8 a" + std::string("[") + std::string(100, '(') + "]; };", "nested too deeply"},
    }));
    CHECK_THROWS_WITH(format_flat_fields(text, make_counting_bytes(8)), Contains(expected));
}

TEST_CASE("Exponential macros and structs are refused") {
    std::string macros = "#define M0\n";
    std::string structs = "struct S0 { u8 a[0]; };";
    for (int i = 1; i < 31; ++i) {
        macros += fmt::format("#define M{0} M{1} M{1}\n", i, i - 1);
        structs += fmt::format("struct S{} {{ S{} a, b; }};", i, i - 1);
    }
    CHECK_THROWS_WITH(format_flat_fields(macros + "M30", {}), Contains("macros expand"));
    CHECK_THROWS_WITH(format_flat_fields(structs, {}), Contains("exceeds the limit"));
}

TEST_CASE("A generated header reproduces the layout") {
    const std::string text =
        "enum E { A, B }; struct P { s8 x; s16 y; };"
        "struct S { u8 a : 3, : 7, b : 2; P p[2]; enum E e; angle4096 m[2][2]; PSXRGB c; u8 rest[]; };";
    const Bytes bytes = Random(1).generate_bytes(40);
    const std::string generated =
        layout::format_header(layout::parse_header(text, "a.h").make_layout("S", bytes), {"S", "6/2/*"});
    CHECK_THAT(generated, Contains("#pragma ac3 bind S 6.2.*\n"));
    const layout::Layout copy = layout::parse_header(generated, "b.h").make_layout("S", bytes);
    for (const layout::Field& field :
         layout::parse_header(text, "a.h").make_layout("S", bytes).get_flat_fields()) {
        CHECK(layout::format_field_value(copy.find_field(field.name).value_or(layout::Field()), bytes) ==
              layout::format_field_value(field, bytes));
    }
}

TEST_CASE("Adding a field preserves the text of the header") {
    CHECK(add_field_to_struct("", {4, "speed", "u16", {}, "in knots\\"}) ==
          "#pragma ac3 bind S */8\nstruct S {\n    u8 unknown00[4];\n    u16 speed; // in knots\n};\n");
    CHECK(add_field_to_struct("// caf\xE9\r\nstruct S {\r\n\tu8 a; // mine\r\n};", {1, "b", "u8", 2}) ==
          "// caf\xE9\r\nstruct S {\r\n\tu8 a; // mine\r\n\tu8 b[2];\r\n};");
    CHECK(add_field_to_struct("struct S {\n  u8 unk[8]; // why?\n  u8 z;\n};", {1, "b", "s16"}) ==
          "struct S {\n  u8 unknown00[1];\n  s16 b __attribute__((packed));\n  u8 unknown03[5]; // why?\n  "
          "u8 z;\n};");
    CHECK(add_field_to_struct("struct S {\n  u8 a;\n  // about z\n  u32 z;\n};", {1, "b", "u8"}) ==
          "struct S {\n  u8 a;\n  u8 b;\n  // about z\n  u32 z;\n};");
    CHECK(add_field_to_struct("struct S { u8 unknown[]; };", {0, "b", "u8", {}, "note"}) ==
          "struct S { u8 b; // note\n    u8 unknown01[]; };");
}

TEST_CASE("Adding an invalid or overlapping field is refused") {
    const std::string text = "struct S { u16 a; };";
    CHECK_THROWS_WITH(add_field_to_struct(text, {1, "b", "u8"}), Contains("overlap the field a"));
    for (const layout::NewField& field : {layout::NewField{2, "a", "u8"},
                                          {2, "b; u8 c", "u8"},
                                          {2, "int", "u8"},
                                          {2, "b", "float"},
                                          {31, "b", "u16"}}) {
        INFO(field.name);
        CHECK_THROWS_AS(add_field_to_struct(text, field), UsageError);
    }
}

TEST_CASE("Fields added in any order end at their offsets") {
    Random random(3);
    std::string text;
    std::vector<layout::NewField> added_fields;
    for (std::size_t i = 0; i < 8; ++i) {
        const std::size_t offset = i * 5 % 8 * 4 + random.generate_below(3);
        added_fields.push_back({offset, fmt::format("f{}", i), "u16", {}, fmt::format("comment {}", i)});
        text = add_field_to_struct(text, added_fields.back());
    }
    const layout::Layout result = layout::parse_header(text, "a.h").make_layout("S", Bytes(32));
    for (const layout::NewField& added : added_fields) {
        const layout::Field field = result.find_field(added.name).value_or(layout::Field());
        CHECK(field.offset == added.offset);
        CHECK(std::string(field.description) == added.comment);
    }
}

} // namespace ac3::test
