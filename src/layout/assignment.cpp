#include "layout/assignment.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>

namespace ac3::layout {

Assignment parse_assignment(std::string_view text) {
    const std::size_t equals_offset = text.find('=');
    const std::string_view name = trim_whitespace(text.substr(0, equals_offset));
    if (equals_offset == std::string_view::npos || name.empty()) {
        throw UsageError(
            "invalid assignment '{}': expected FIELD=VALUE, such as zenith=#204080 or sunHeading=1024", text);
    }
    return {name, text.substr(equals_offset + 1)};
}

std::string format_field_value(const Field& field, ByteSpan file) {
    const std::string interpretation = interpret_field_value(field, file);
    if (field.display == Display::characters || interpretation.empty()) {
        return interpretation.empty() ? read_field_text(field, file) : interpretation;
    }
    return fmt::format("{} ({})", read_field_text(field, file), interpretation);
}

FieldChange assign_field(const Field& field, MutableByteSpan file, std::string_view value) {
    const Bytes old_file = to_bytes(file);
    write_field_text(field, file, value);
    return make_field_change(field, old_file, file);
}

} // namespace ac3::layout
