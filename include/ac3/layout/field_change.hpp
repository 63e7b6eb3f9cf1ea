#pragma once

#include <ac3/layout/field.hpp>

namespace ac3::layout {

/// The value of one field before and after an edit.
struct FieldChange {
    /// Its offset is 0, so that it describes `old_bytes` and `new_bytes`.
    Field field;
    Bytes old_bytes;
    Bytes new_bytes;

    /// Such as `sunHeading: 1024 (90°) -> 3072 (270°)`.
    [[nodiscard]] std::string to_string() const;
};

/// `field` must fit in both files.
[[nodiscard]] FieldChange make_field_change(const Field& field, ByteSpan old_file, ByteSpan new_file);

} // namespace ac3::layout
