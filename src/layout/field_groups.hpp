#pragma once

#include <ac3/layout/field.hpp>

namespace ac3::layout {

/// The fields that have the same Field::group.
struct FieldGroup {
    /// Empty for the fields without a group.
    std::string_view name;
    std::vector<const Field*> fields;

    /// Whether one of `fields` has Confidence::unread.
    [[nodiscard]] bool has_unread_field() const;
};

/// Returns the groups in the order of their first fields, except that those with an unread field come last.
/// The result refers to `fields`.
[[nodiscard]] std::vector<FieldGroup> group_fields(std::span<const Field> fields);

} // namespace ac3::layout
