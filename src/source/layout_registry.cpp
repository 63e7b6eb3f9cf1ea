#include "source/layout_registry.hpp"

#include "core/text.hpp"
#include "core/text_file.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/input_file.hpp>
#include <ac3/io/output.hpp>

#include <fmt/format.h>

#include <ranges>

namespace ac3::source {
namespace {

format::Format make_user_format(const layout::Header& header, const std::string& struct_name) {
    return {.name = struct_name,
            .description = fmt::format("struct {} of {}", struct_name, header.get_file_name()),
            .get_layout = [header, struct_name](ByteSpan bytes) {
                return header.make_layout(struct_name, bytes);
            }};
}

/// Returns the predicate of a sentence about a node with `bytes`. `format` may be null.
std::string describe_missing_layout(const format::Format* format, ByteSpan bytes, bool has_headers) {
    if (bytes.empty()) {
        return "is empty";
    }
    const std::string_view remedy =
        has_headers ? "no binding matches its path, so select a struct with option 'struct'"
                    : "describe it in a C header, and pass that with option 'layout'";
    // Content that does not parse as its slot's format has one warning, which names the failed rule.
    const std::vector<std::string> warnings = format != nullptr && format->validate_content
                                                  ? format->validate_content(bytes)
                                                  : std::vector<std::string>();
    return fmt::format("has no built-in layout{}; {}",
                       warnings.empty() ? "" : fmt::format(" ({})", warnings.front()), remedy);
}

std::string read_layout_file(const std::filesystem::path& path) {
    return std::string(as_text(io::read_file(path, layout::max_header_size)));
}

} // namespace

void LayoutRegistry::add_header(const layout::Header& header) {
    headers_.push_back(header);
    for (const layout::Binding& binding : header.get_bindings()) {
        bound_formats_.push_back(
            {io::PathPattern(binding.path_pattern), make_user_format(header, binding.struct_name)});
    }
}

void LayoutRegistry::select_struct(std::string_view struct_name) {
    std::vector<std::string> known_names;
    for (const layout::Header& header : std::views::reverse(headers_)) {
        const std::vector<std::string> names = header.get_struct_names();
        if (struct_name.empty()) {
            if (names.empty()) {
                throw FormatError("{} defines no struct", header.get_file_name());
            }
            if (header.get_bindings().empty()) {
                selected_format_ = make_user_format(header, names.back());
            }
            return;
        }
        if (header.has_struct(struct_name)) {
            selected_format_ = make_user_format(header, std::string(struct_name));
            return;
        }
        known_names.append_range(names);
    }
    if (!struct_name.empty()) {
        throw UsageError("no layout file defines struct {}; the defined structs are: {}", struct_name,
                         fmt::join(known_names, ", "));
    }
}

const format::Format* LayoutRegistry::find_user_format(std::string_view path, bool is_selected) const {
    if (is_selected && selected_format_) {
        return &*selected_format_;
    }
    for (const BoundFormat& bound : std::views::reverse(bound_formats_)) {
        if (bound.pattern.matches(path)) {
            return &bound.format;
        }
    }
    return nullptr;
}

layout::Layout LayoutRegistry::get_layout(const io::NodeInfo& info, ByteSpan bytes, bool is_selected) const {
    const format::Format* const user_format = find_user_format(info.path, is_selected);
    const format::Format* const format = user_format != nullptr ? user_format : info.format;
    return format != nullptr && format->get_layout && !bytes.empty() ? format->get_layout(bytes)
                                                                     : layout::Layout();
}

layout::Layout LayoutRegistry::require_layout(const io::Node& node) const {
    const SharedBytes bytes = node.get_bytes();
    const std::string name = node.get_path().empty() ? "the root" : "node " + node.get_path();
    layout::Layout result = add_error_context(name, [&] { return get_layout(node.get_info(), bytes, true); });
    if (result.empty()) {
        throw FormatError("{} {}", name,
                          describe_missing_layout(node.get_info().format, bytes, !headers_.empty()));
    }
    return result;
}

LayoutRegistry load_layout_files(std::span<const std::filesystem::path> paths) {
    LayoutRegistry registry;
    for (const std::filesystem::path& path : paths) {
        registry.add_header(layout::parse_header(read_layout_file(path), convert_path_to_utf8(path),
                                                 layout::Confidence::user));
    }
    return registry;
}

layout::Binding suggest_binding(const io::NodeInfo& node) {
    std::vector<std::string> components;
    for (const std::string_view name : split_text(node.path, "/")) {
        const std::optional<std::int64_t> slot = parse_integer(name);
        components.push_back(slot ? std::to_string(*slot) : std::string(name));
    }
    const bool is_inside_record = components.size() > 1 && parse_integer(components.front());
    const std::string name =
        fmt::format("{}", fmt::join(std::views::drop(components, is_inside_record ? 1 : 0), "_"));
    if (is_inside_record) {
        components.front() = "*";
    }
    return {layout::make_identifier((is_inside_record ? "Slot" : "Node") + name),
            fmt::format("{}", fmt::join(components, "/"))};
}

void add_field_to_layout_file(const std::filesystem::path& path, const io::Node& node,
                              const layout::NewField& field) {
    const io::NodeInfo& info = node.get_info();
    const std::string file_name = convert_path_to_utf8(path);
    std::error_code error;
    std::string content = std::filesystem::exists(path, error) ? read_layout_file(path) : "";
    const layout::Header header = layout::parse_header(content, file_name);
    LayoutRegistry registry;
    registry.add_header(header);
    const SharedBytes bytes = node.get_bytes();
    layout::Binding binding = suggest_binding(info);
    if (const format::Format* bound = registry.find_user_format(info.path)) {
        binding.struct_name = bound->name;
    } else {
        while (header.has_struct(binding.struct_name)) {
            binding.struct_name += '_';
        }
        if (info.format != nullptr && info.format->required_size &&
            !has_utf16_byte_order_mark(as_bytes(content))) {
            content += (content.empty() ? "" : "\n") +
                       layout::format_header(registry.get_layout(info, bytes), binding);
        }
    }
    io::write_file(path, as_bytes(layout::add_header_field(content, file_name, binding, bytes, field)),
                   {.force = true});
}

} // namespace ac3::source
