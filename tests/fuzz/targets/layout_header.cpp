#include "fuzz/fuzz.hpp"

#include "layout/assignment.hpp"
#include "layout/header_output.hpp"
#include "support/builders.hpp"

namespace ac3::fuzz {

std::vector<Bytes> make_seeds() {
    return {test::make_text_bytes("#pragma ac3 bind S */8\ntypedef struct { u16 a; u8 b, c : 3; } T;\n"
                                  "struct S { u8 n; u8 unknown[7]; T t[n & 3]; PSXRGB rest[]; }; // end"),
            test::make_text_bytes(
                "#define N (1 << 2)\n#if N\n#pragma pack(push, 2)\n#endif\nenum E : u8 { A, B = N };"
                "struct S { enum E e; char t[N]; /* rows */ fixed12 m[2][sizeof(int)]; };"),
            test::make_text_bytes(
                "struct V { u8 n; u8 a[n % 4]; }; struct S { struct { s64 x : 40; }; V v[]; };")};
}

void fuzz_input(ByteSpan input) {
    const layout::Header header = layout::parse_header(as_text(input), "fuzz.h");
    const std::vector<std::string> names = header.get_struct_names();
    if (names.empty() || !header.has_struct(names.back())) {
        return;
    }
    const layout::Layout parsed = header.make_layout(names.back(), input);
    std::size_t field_count = 0;
    parsed.visit_flat_fields([&](const layout::Field& field) {
        if (++field_count > 10'000) {
            throw LimitError("too many fields for one fuzz iteration");
        }
        check_invariant(field.size() == 0 || field.fits_in(input), "every field is inside the node");
        static_cast<void>(layout::format_field_value(field, input));
    });
    static_cast<void>(layout::format_header(parsed, {names.back(), "*/8"}));
    try {
        static_cast<void>(layout::add_header_field(as_text(input), "fuzz.h", {names.back(), "*/8"}, input,
                                                   {2, "added", "u16"}));
    } catch (const UsageError& error) {
        check_invariant(*error.what() != '\0', "a refused edit states its cause");
    }
}

} // namespace ac3::fuzz
