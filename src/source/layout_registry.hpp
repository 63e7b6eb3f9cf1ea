#pragma once

#include "io/tree/path_pattern.hpp"
#include "layout/header_output.hpp"
#include <ac3/format/format.hpp>

#include <filesystem>

namespace ac3::source {

/// Resolves a node's layout by the user's bindings, and then by the node's own format. A user's struct is a
/// Format that has only `get_layout`, so a bound node keeps its other operations.
class LayoutRegistry {
public:
    /// Adds the bindings of `header`. A later binding takes precedence over an earlier one.
    void add_header(const layout::Header& header);
    /// Selects the struct for the nodes that a command names explicitly: `struct_name`, or if that is empty,
    /// the last struct of the last header if that header has no bindings. Throws UsageError for an unknown
    /// name.
    void select_struct(std::string_view struct_name);

    /// Returns the user's Format for the node at `path`, or null. The selected struct applies if
    /// `is_selected`.
    [[nodiscard]] const format::Format* find_user_format(std::string_view path,
                                                         bool is_selected = false) const;
    /// Returns an empty layout if there is none. Throws FormatError if `bytes` do not fit the layout.
    [[nodiscard]] layout::Layout get_layout(const io::NodeInfo& info, ByteSpan bytes,
                                            bool is_selected = false) const;
    /// Like get_layout() for a selected node, but also throws if the node has no layout.
    [[nodiscard]] layout::Layout require_layout(const io::Node& node) const;

private:
    struct BoundFormat {
        io::PathPattern pattern;
        format::Format format;
    };

    std::vector<layout::Header> headers_;
    std::vector<BoundFormat> bound_formats_;
    std::optional<format::Format> selected_format_;
};

/// Throws Error if a file cannot be read, and FormatError if it does not parse.
[[nodiscard]] LayoutRegistry load_layout_files(std::span<const std::filesystem::path> paths);

/// Returns a struct name and a pattern for `node`. The pattern selects the same slot of every record.
[[nodiscard]] layout::Binding suggest_binding(const io::NodeInfo& node);

/// Adds `field` to the struct that the layout file at `path` binds to `node`, and replaces the file
/// atomically. Creates the file, the struct and its binding as needed; a new struct for a format of fixed
/// size starts with the built-in fields. Throws like layout::add_header_field().
void add_field_to_layout_file(const std::filesystem::path& path, const io::Node& node,
                              const layout::NewField& field);

} // namespace ac3::source
