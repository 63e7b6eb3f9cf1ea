#pragma once

#include "layout/header.hpp"

/// Generates and edits the text of layout files.
namespace ac3::layout {

/// Returns a C header with a struct that has the offsets and values of `layout`. Array counts become
/// constants. The struct is named `binding.struct_name`, and is bound if `binding.path_pattern` is not empty.
[[nodiscard]] std::string format_header(const Layout& layout, const Binding& binding);

/// Returns `name` with `_` in place of each run of characters that a C identifier cannot have.
[[nodiscard]] std::string make_identifier(std::string_view name);
/// Returns the `#pragma ac3 bind` line, without a line ending.
[[nodiscard]] std::string format_binding(const Binding& binding);

struct NewField {
    std::size_t offset = 0;
    std::string name;
    /// A built-in type, or one that the header declares.
    std::string type_name;
    /// Set for an array.
    std::optional<std::size_t> count;
    std::string comment;
};

/// Returns `file_content` with `field` added to the struct `binding.struct_name`, whose variable counts come
/// from `bytes`. A missing struct is appended, with `binding`. The field may replace members named `unk...`
/// or `unused...`; all other text, including comments, line endings and the encoding, is preserved. Throws
/// UsageError if the field is invalid or overlaps a named member, and FormatError if `file_content` does not
/// parse.
[[nodiscard]] std::string add_header_field(std::string_view file_content, const std::string& file_name,
                                           const Binding& binding, ByteSpan bytes, const NewField& field);

} // namespace ac3::layout
