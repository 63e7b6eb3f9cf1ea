#include "mission/edit.hpp"

#include "layout/assignment.hpp"
#include <ac3/core/error.hpp>

namespace ac3::mission {
namespace {

/// Adds the 4-byte fields of the Skies article that the table splits: `unknownB` from `unknownB, low half`,
/// and `unknownA` from `unknownA[2..3]`.
layout::Layout add_article_words(const std::vector<layout::Field>& table) {
    std::vector<layout::Field> fields = table;
    for (const layout::Field& field : table) {
        const std::size_t suffix_offset = field.article_name.find_first_of(",[");
        const std::string name = field.article_name.substr(0, suffix_offset);
        if (suffix_offset != std::string::npos && fields.back().name != name) {
            const bool is_array = field.article_name[suffix_offset] == '[';
            fields.push_back({.offset = field.offset,
                              .name = name,
                              .type = is_array ? layout::FieldType::u8 : layout::FieldType::u32,
                              .count = is_array ? 4U : 1U});
        }
    }
    return layout::Layout(std::move(fields));
}

} // namespace

SkyFieldChange assign_field(SkyFiles& files, std::string_view assignment) {
    const auto [name, value] = layout::parse_assignment(assignment);
    if (const std::optional<layout::Field> field = add_article_words(get_sky_fields()).find_field(name)) {
        return {&SkyFiles::sky, layout::assign_field(*field, files.sky, value)};
    }
    const std::optional<layout::Field> field = layout::Layout(get_cloud_fields()).find_field(name);
    if (!field) {
        throw UsageError("unknown field '{}' in the sky and cloud files", name);
    }
    if (files.clouds.empty()) {
        throw FormatError("cannot set {}: this sky has no cloud file; open the mission or its disc",
                          field->name);
    }
    return {&SkyFiles::clouds, layout::assign_field(*field, files.clouds, value)};
}

} // namespace ac3::mission
