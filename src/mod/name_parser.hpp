#pragma once

#include "mod/node_images.hpp"

/// The inverse of the functions in ac3/mod/file_names.hpp.
namespace ac3::mod {

enum class FileRole {
    node_bytes,
    image,
    /// The output of a conversion that has no inverse, such as a WAV.
    converted,
    /// The extension is missing, or one typing error from one that can be imported.
    mistyped,
    unrelated,
};

struct ParsedFileName {
    /// References the parsed name. It has no suffix such as `.p1`.
    std::string_view stem;
    /// Lower case, including the dot.
    std::string extension;
    FileRole role = FileRole::unrelated;
    ImageAddress address;
};

/// `name` is one path component.
[[nodiscard]] ParsedFileName parse_file_name(std::string_view name);
[[nodiscard]] bool is_converted_file_name(std::string_view name);

/// Accepts decimal digits with optional leading zeros, such as `0005` or `5`.
[[nodiscard]] std::optional<std::size_t> parse_slot(std::string_view name);
/// Also accepts a label after a hyphen, as in `0005-title`.
[[nodiscard]] std::optional<std::size_t> parse_labelled_slot(std::string_view name);
/// Parses the digits at the start of `name`, whatever follows them.
[[nodiscard]] std::optional<std::size_t> find_leading_slot(std::string_view name);

} // namespace ac3::mod
