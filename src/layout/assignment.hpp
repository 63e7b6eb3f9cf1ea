#pragma once

#include <ac3/layout/field_change.hpp>
#include <ac3/layout/layout.hpp>

namespace ac3::layout {

struct Assignment {
    std::string_view name;
    std::string_view value;
};

/// Splits `FIELD=VALUE`. Throws UsageError if `text` has another form.
[[nodiscard]] Assignment parse_assignment(std::string_view text);

/// Returns the stored value and any interpretation of it, such as `3072 (270°)`.
[[nodiscard]] std::string format_field_value(const Field& field, ByteSpan file);

/// Calls write_field_text() and reports the values before and after.
FieldChange assign_field(const Field& field, MutableByteSpan file, std::string_view value);

} // namespace ac3::layout
