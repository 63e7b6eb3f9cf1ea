#pragma once

#include <ac3/layout/field.hpp>

#include <algorithm>

/// Shared by the tables of the sky and cloud files.
namespace ac3::mission {

inline constexpr std::string_view height_unit = "world units; negative is higher";

/// Returns the fields of `table` that end within `file_size`, plus a `rest` field for any remaining bytes.
inline std::vector<layout::Field> fit_fields_to_size(std::vector<layout::Field> table,
                                                     std::size_t file_size) {
    std::erase_if(table, [&](const layout::Field& field) { return field.offset + field.size() > file_size; });
    const std::size_t covered_size = table.empty() ? 0 : table.back().offset + table.back().size();
    if (covered_size < file_size) {
        table.push_back({.offset = covered_size,
                         .name = "rest",
                         .description = "bytes after the last whole field",
                         .confidence = layout::Confidence::unread,
                         .count = file_size - covered_size});
    }
    return table;
}

/// The heading of the fields whose names start with one of `name_prefixes`.
struct GroupRule {
    std::string_view group;
    std::vector<std::string_view> name_prefixes;
};

/// Sets the group of each field by the first of `rules` that matches, or else to `fallback_group`.
inline std::vector<layout::Field> assign_groups(std::vector<layout::Field> fields,
                                                std::span<const GroupRule> rules,
                                                std::string_view fallback_group) {
    for (layout::Field& field : fields) {
        const auto rule = std::ranges::find_if(rules, [&](const GroupRule& candidate) {
            return std::ranges::any_of(candidate.name_prefixes, [&](std::string_view prefix) {
                return field.name.starts_with(prefix);
            });
        });
        field.group = rule != rules.end() ? rule->group : fallback_group;
    }
    return fields;
}

inline layout::Field set_display(layout::Field field, layout::Display display) {
    field.display = display;
    return field;
}

inline layout::Field set_definition(layout::Field field, layout::TypeDefinitionPtr definition) {
    field.definition = std::move(definition);
    return field;
}

/// A field that no known game code reads.
inline layout::Field make_unread_field(std::size_t offset, std::string name,
                                       std::string_view article_name = {},
                                       std::string_view description = "unknown") {
    return {offset, std::move(name), description, "", article_name, layout::Confidence::unread};
}

} // namespace ac3::mission
