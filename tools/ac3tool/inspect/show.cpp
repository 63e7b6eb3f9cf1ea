#include "ac3tool/field_output.hpp"
#include "ac3tool/inspect/commands.hpp"
#include "ac3tool/inspect/options.hpp"
#include "ac3tool/json.hpp"
#include "ac3tool/source_command.hpp"
#include "core/text.hpp"
#include "layout/assignment.hpp"

#include <algorithm>

namespace ac3::tool {
namespace {

Json convert_shown_field_to_json(const layout::Field& field, ByteSpan bytes) {
    Json object{{"offset", field.offset},
                {"size", field.size()},
                {"name", field.name},
                {"type", layout::format_type_name(field)},
                {"value", convert_field_value_to_json(field, bytes)}};
    if (field.bit_count != 0) {
        object["bit_offset"] = field.bit_offset;
        object["bit_count"] = field.bit_count;
    }
    if (field.is_colour()) {
        object["channels"] = layout::read_numbers(field, bytes);
    }
    for (const auto& [key, text] :
         {std::pair<const char*, std::string>{"display", layout::interpret_field_value(field, bytes)},
          {"unit", field.unit},
          {"description", field.description}}) {
        if (!text.empty()) {
            object[key] = text;
        }
    }
    object["confidence"] = layout::get_confidence_name(field.confidence);
    return object;
}

/// Shows only the first elements of a long array.
std::string format_shown_value(layout::Field field, ByteSpan bytes) {
    constexpr std::size_t max_element_count = 16;
    if (field.type == layout::FieldType::payload) {
        return "-";
    }
    const bool is_truncated = field.count > max_element_count && field.display != layout::Display::characters;
    field.count = is_truncated ? max_element_count : field.count;
    return layout::format_field_value(field, bytes) + (is_truncated ? " ..." : "");
}

void print_layout(Session& session, const layout::Layout& node_layout, ByteSpan bytes) {
    constexpr std::size_t max_column_width = 32;
    std::size_t type_width = 4;
    std::size_t name_width = 4;
    node_layout.visit_flat_fields([&](const layout::Field& field) {
        type_width = std::max(type_width, layout::format_type_name(field).size());
        name_width = std::clamp(field.name.size(), name_width, max_column_width);
    });
    session.print("{:<10} {:<{}}  {:<{}}  value\n", "offset", "type", type_width, "name", name_width);
    std::size_t end_offset = 0;
    node_layout.visit_flat_fields([&](const layout::Field& field) {
        const std::string offset = fmt::format(
            "0x{:04X}{}", field.offset, field.bit_count != 0 ? fmt::format(".{}", field.bit_offset) : "");
        const std::string comment = field.unit.empty()
                                        ? std::string(field.description)
                                        : fmt::format("{} ({})", field.description, field.unit);
        session.print("{:<10} {:<{}}  {:<{}}  {:<{}}{}{}\n", offset, layout::format_type_name(field),
                      type_width, field.name, name_width, format_shown_value(field, bytes),
                      comment.empty() ? 0 : 18, comment.empty() ? "" : "  // ", trim_whitespace(comment));
        end_offset = std::max(end_offset, field.offset + field.size());
    });
    if (end_offset < bytes.size()) {
        session.print("{:<10} {} after the last field\n", fmt::format("0x{:04X}", end_offset),
                      format_count(bytes.size() - end_offset, "byte"));
    }
}

void write_layout_as_json(Session& session, const io::Node& node, const layout::Layout& node_layout,
                          ByteSpan bytes) {
    session.print(R"({{"path": {}, "size": {}, "fields": )", format_json_string(node.get_path()),
                  bytes.size());
    JsonArrayWriter rows(session);
    node_layout.visit_flat_fields([&](const layout::Field& field) {
        rows.begin_element();
        session.write(format_json(convert_shown_field_to_json(field, bytes)));
    });
    rows.close();
    session.write("}");
}

class ShowCommand final : public SourceCommand {
    cli::Usage build_command_usage() override {
        return {"show",
                "Print a node's fields, by its built-in layout or your C header",
                "Text output shows the first 16 elements of an array, and JSON all of them. With * in PATH, "
                "JSON is an array with one object for each node.",
                {cli::make_positional("PATH", node_path_,
                                      "The node, or a pattern such as */8; optional for a single file"),
                 layout_options_.make_layout_option(), layout_options_.make_struct_option(),
                 cli::make_flag("--header", as_header_,
                                "Print the layout as a C header, as a starting point for --layout")},
                {"ac3tool show game.cue 6/0", "ac3tool show game.cue 6/8 --layout mine.h",
                 "ac3tool show game.cue 6/0 --header > sky.h"}};
    }

    void run_on_source(const source::Source& source, Session& session) override {
        const bool is_pattern = io::has_wildcard(node_path_);
        if (as_header_ && (session.is_json_output() || is_pattern)) {
            throw UsageError("--header requires one node, and does not support --json");
        }
        require_node_path(source, !node_path_.empty());
        const source::LayoutRegistry registry = layout_options_.load_registry();
        const std::vector<io::NodePtr> nodes = io::find_nodes(source.root, node_path_);
        std::vector<io::Diagnostic> diagnostics;
        JsonArrayWriter objects(session);
        for (const io::NodePtr& node : nodes) {
            if (is_pattern && node->get_kind() == io::Kind::empty) {
                continue;
            }
            try {
                const layout::Layout node_layout = registry.require_layout(*node);
                if (!layout_options_.files.empty() &&
                    registry.find_user_format(node->get_path(), true) == nullptr) {
                    session.print_message(fmt::format(
                        "note: no binding matches {}, so its built-in layout is shown; see --struct",
                        node->get_path()));
                }
                if (is_pattern && session.is_json_output()) {
                    objects.begin_element();
                }
                show_node(session, *node, node_layout, is_pattern);
            } catch (const FormatError& error) {
                diagnostics.push_back({"", error.what()});
            }
        }
        if (is_pattern && session.is_json_output()) {
            objects.close();
        }
        session.report_diagnostics(source.path, diagnostics);
    }

    void show_node(Session& session, const io::Node& node, const layout::Layout& node_layout,
                   bool is_pattern) const {
        const SharedBytes bytes = node.get_bytes();
        if (as_header_) {
            layout::Binding binding = source::suggest_binding(node.get_info());
            binding.struct_name =
                node_layout.get_name().empty() ? binding.struct_name : node_layout.get_name();
            session.write(layout::format_header(
                node_layout, node_path_.empty() ? layout::Binding{binding.struct_name} : binding));
        } else if (session.is_json_output()) {
            write_layout_as_json(session, node, node_layout, bytes);
            session.write(is_pattern ? "" : "\n");
        } else {
            session.write(is_pattern ? node.get_path() + '\n' : "");
            print_layout(session, node_layout, bytes);
            session.write(is_pattern ? "\n" : "");
        }
    }

    std::string node_path_;
    LayoutOptions layout_options_;
    bool as_header_ = false;
};

} // namespace

CommandPtr make_show_command() {
    return std::make_unique<ShowCommand>();
}

} // namespace ac3::tool
