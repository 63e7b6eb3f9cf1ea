#include "sky/example.hpp"
#include "support/files.hpp"

#include <catch2/catch.hpp>
#include <fmt/core.h>

using namespace ac3;

namespace {

constexpr std::string_view table_header = "| Offset | Type | Name | Meaning | Article's name | Known by |\n"
                                          "|---|---|---|---|---|---|\n";

std::string format_field_table(const std::vector<layout::Field>& fields) {
    std::string table(table_header);
    for (const layout::Field& field : fields) {
        // The sixteen palette slots have the same layout, so only slot 0 is listed.
        if (field.name.starts_with("slot[") && !field.name.starts_with("slot[0]")) {
            continue;
        }
        table += fmt::format("| 0x{:02X} | `{}` | `{}` | {}{} | {} | {} |\n", field.offset,
                             layout::format_type_name(field), field.name, field.description,
                             field.unit.empty() ? "" : fmt::format(" ({})", field.unit), field.article_name,
                             layout::get_confidence_name(field.confidence));
    }
    return table;
}

} // namespace

TEST_CASE("The field tables in docs/sky.md match the field definitions") {
    const std::filesystem::path file = test::get_project_path("docs/sky.md");
    std::string document = test::read_text(file);
    std::size_t start = 0;
    for (const std::string& table :
         {format_field_table(mission::get_sky_fields()), format_field_table(mission::get_cloud_fields())}) {
        start = document.find(table_header, start);
        REQUIRE(start != std::string::npos);
        const std::size_t size = document.find("\n\n", start) + 1 - start;
        if (test::should_update_references()) {
            io::write_file(file, as_bytes(document.replace(start, size, table)), {.force = true});
        } else {
            INFO("run with AC3_UPDATE_REFERENCES=1 to regenerate the tables in docs/sky.md");
            CHECK(document.substr(start, size) == table);
        }
        ++start;
    }
}
