#include <ac3/layout/field_change.hpp>

#include "layout/assignment.hpp"

#include <fmt/format.h>

namespace ac3::layout {

std::string FieldChange::to_string() const {
    return fmt::format("{}: {} -> {}", field.name, format_field_value(field, old_bytes),
                       format_field_value(field, new_bytes));
}

FieldChange make_field_change(const Field& field, ByteSpan old_file, ByteSpan new_file) {
    FieldChange change{field, to_bytes(old_file.subspan(field.offset, field.size())),
                       to_bytes(new_file.subspan(field.offset, field.size()))};
    change.field.offset = 0;
    return change;
}

} // namespace ac3::layout
