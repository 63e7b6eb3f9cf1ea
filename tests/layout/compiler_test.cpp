#include "core/text.hpp"
#include "layout/header_output.hpp"
#include "support/process.hpp"
#include "support/random.hpp"
#include "support/samples.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <array>

/// Differential tests: GCC and the header parser read the same header over the same bytes.
namespace ac3::test {
namespace {

constexpr std::size_t compared_byte_count = 1 << 16;

struct GeneratedStruct {
    std::string name;
    /// The C expression of each scalar, relative to the struct. It is generated independently of the parser.
    std::vector<std::string> scalar_paths;
};

class HeaderGenerator {
public:
    explicit HeaderGenerator(std::uint32_t seed) : random_(seed) {}

    std::string text =
        "#include <stdint.h>\n#define TWO (1 << 1)\ntypedef uint16_t Word;\n"
        "enum Plain { A, B = 7 };\ntypedef enum { C = -2, D } Signed;\nenum Small : uint8_t { E };\n";
    std::vector<GeneratedStruct> structs;

    void generate_struct() {
        GeneratedStruct generated{fmt::format("S{}", structs.size())};
        const bool has_pragma = random_.generate_below(3) == 0;
        text += has_pragma ? fmt::format("#pragma pack(push, {})\n", 1 << random_.generate_below(4)) : "";
        text += "typedef struct {\n";
        for (std::size_t i = 0, count = 1 + random_.generate_below(8); i < count; ++i) {
            text += generate_member(fmt::format("m{}", i), generated.scalar_paths);
            text += generate_attribute(12) + ";\n";
        }
        text += fmt::format("}}{} {};\n{}", generate_attribute(6), generated.name,
                            has_pragma ? "#pragma pack(pop)\n" : "");
        structs.push_back(std::move(generated));
    }

private:
    std::string generate_attribute(std::size_t rarity) {
        return random_.generate_below(rarity) == 0 ? " __attribute__((packed))" : "";
    }

    std::string generate_member(const std::string& name, std::vector<std::string>& scalar_paths) {
        static constexpr auto integer_types =
            std::to_array<std::pair<std::string_view, std::size_t>>({{"uint8_t", 8},
                                                                     {"int8_t", 8},
                                                                     {"signed char", 8},
                                                                     {"unsigned char", 8},
                                                                     {"short", 16},
                                                                     {"Word", 16},
                                                                     {"unsigned short int", 16},
                                                                     {"int", 32},
                                                                     {"unsigned", 32},
                                                                     {"int32_t", 32},
                                                                     {"long long", 64},
                                                                     {"uint64_t", 64},
                                                                     {"enum Plain", 32},
                                                                     {"Signed", 32},
                                                                     {"enum Small", 8}});
        const auto [integer_type, bit_count] = integer_types[random_.generate_below(integer_types.size())];
        const std::size_t choice = random_.generate_below(10);
        if (choice < 4) {
            scalar_paths.push_back("." + name);
            const std::size_t padding_bit_count = random_.generate_below(3) * 3;
            const std::string padding = choice == 0 ? fmt::format(": {}, ", padding_bit_count) : "";
            return fmt::format("{} {}{} : {}", integer_type, padding, name,
                               1 + random_.generate_below(bit_count));
        }
        GeneratedStruct element{std::string(integer_type), {""}};
        if (choice < 6 && !structs.empty()) {
            const GeneratedStruct& nested = structs[random_.generate_below(structs.size())];
            element = nested.scalar_paths.size() < 20 ? nested : element;
        }
        const std::size_t dimension_count = random_.generate_below(5) / 2;
        const std::array<std::vector<std::string>, 3> subscripts{
            {{""}, {"[0]", "[1]"}, {"[0][0]", "[0][1]", "[0][2]", "[1][0]", "[1][1]", "[1][2]"}}};
        for (const std::string& subscript : subscripts[dimension_count]) {
            for (const std::string& path : element.scalar_paths) {
                scalar_paths.push_back(fmt::format(".{}{}{}", name, subscript, path));
            }
        }
        return fmt::format("{} {}{}", element.name, name,
                           std::array{"", "[TWO]", "[2][TWO + 1]"}[dimension_count]);
    }

    Random random_;
};

/// Returns a line `name=value` for each scalar of each struct.
std::string read_with_compiler(const std::string& header, const std::vector<GeneratedStruct>& structs,
                               const Bytes& bytes) {
    std::string program =
        header + fmt::format("\n#include <stdio.h>\nint main(void) {{ _Alignas(16) static char b[{}];"
                             "fread(b, 1, sizeof b, fopen(\"data\", \"rb\"));\n",
                             bytes.size());
    for (const GeneratedStruct& generated : structs) {
        for (const std::string& path : generated.scalar_paths) {
            program +=
                fmt::format("printf(\"{0}{1}=%lld\\n\", (long long)(*({0}*)b){1});\n", generated.name, path);
        }
    }
    const TemporaryDirectory directory;
    directory.write_file("data", bytes);
    directory.write_file("main.c", program + "}\n");
    run_program_checked({"gcc", "-std=gnu23", "-w", "main.c", "-o", "main"}, directory.get_path());
    return run_program_checked({directory / "main"}, directory.get_path());
}

std::string read_with_parser(const layout::Layout& parsed, const Bytes& bytes) {
    std::string lines;
    for (const layout::Field& field : parsed.get_flat_fields()) {
        for (std::size_t i = 0; i < field.count; ++i) {
            const layout::Field element = field.get_element(i);
            for (std::size_t channel = 0; channel < (field.is_colour() ? 4U : 1U); ++channel) {
                lines += fmt::format("{}.{}{}={}\n", parsed.get_name(), element.name,
                                     field.is_colour() ? std::string{'.', "rgbx"[channel]} : "",
                                     layout::read_number(element, bytes, channel));
            }
        }
    }
    return lines;
}

void require_equal_lines(const std::string& actual, const std::string& expected) {
    const std::vector<std::string_view> actual_lines = split_text(actual, "\n");
    const std::vector<std::string_view> expected_lines = split_text(expected, "\n");
    const auto [actual_line, expected_line] = std::ranges::mismatch(actual_lines, expected_lines);
    REQUIRE((actual_line == actual_lines.end() ? "" : std::string(*actual_line)) ==
            (expected_line == expected_lines.end() ? "" : std::string(*expected_line)));
}

} // namespace

TEST_CASE("Random structs give the same values as GCC") {
    const std::uint32_t seed = GENERATE(1, 2);
    HeaderGenerator generator(seed);
    for (int i = 0; i < 150; ++i) {
        generator.generate_struct();
    }
    const Bytes bytes = Random(seed).generate_bytes(compared_byte_count);
    const layout::Header header = layout::parse_header(generator.text, "random.h");
    std::string values;
    for (const GeneratedStruct& generated : generator.structs) {
        values += read_with_parser(header.make_layout(generated.name, bytes), bytes);
    }
    require_equal_lines(values, read_with_compiler(generator.text, generator.structs, bytes));
}

TEST_CASE("GCC reads a generated header as the layout that it came from") {
    HeaderGenerator generator(3);
    std::string members;
    GeneratedStruct all{"All"};
    for (int i = 0; i < 40; ++i) {
        generator.generate_struct();
        members += fmt::format("S{0} n{0};", i);
        for (const std::string& path : generator.structs.back().scalar_paths) {
            all.scalar_paths.push_back(fmt::format(".n{}{}", i, path));
        }
    }
    const Bytes bytes = Random(3).generate_bytes(compared_byte_count);
    const layout::Layout parsed =
        layout::parse_header(generator.text + "struct All {" + members + "};", "all.h")
            .make_layout("All", bytes);
    require_equal_lines(read_with_parser(parsed, bytes),
                        read_with_compiler(layout::format_header(parsed, {"All", "6/2/*"}), {all}, bytes));
}

TEST_CASE("The Skies article's struct gives the same values as GCC") {
    SKIP_WITHOUT_SAMPLES();
    const std::string article = read_text(get_sample_path("../articles/ac3-skies.txt"));
    const std::size_t start = article.find("// PlayStation color");
    const std::string text =
        article.substr(start, article.find("};", article.find("struct SkyboxFile")) + 2 - start);
    const Bytes bytes = Random(4).generate_bytes(312);
    const std::string values =
        read_with_parser(layout::parse_header(text, "article.h").make_layout("SkyboxFile", bytes), bytes);
    GeneratedStruct sky{"SkyboxFile"};
    for (const std::string_view line : split_text(values, "\n")) {
        sky.scalar_paths.emplace_back(line.substr(line.find('.'), line.find('=') - line.find('.')));
    }
    CHECK(sky.scalar_paths.size() == 45);
    // The article's struct is C++, in which a tag is also a type name.
    const std::string prefix =
        "#include <stdint.h>\ntypedef struct PSXRGB PSXRGB;\ntypedef struct SkyboxFile SkyboxFile;\n";
    require_equal_lines(values, read_with_compiler(prefix + text, {sky}, bytes));
}

} // namespace ac3::test
