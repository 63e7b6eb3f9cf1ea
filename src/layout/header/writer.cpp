#include "core/text.hpp"
#include "layout/header/declarations.hpp"
#include "layout/header_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace ac3::layout {
namespace {

class IdentifierScope {
public:
    /// Returns `name` as an identifier that is neither reserved nor already in this scope.
    std::string allocate_identifier(std::string_view name, std::string_view prefix_if_taken = {}) {
        std::string identifier = make_identifier(name);
        identifier.insert(0, identifiers_.contains(identifier) ? prefix_if_taken : "");
        if (is_reserved_name(identifier)) {
            identifier += '_';
        }
        std::string unique = identifier;
        while (!identifiers_.insert(unique).second) {
            unique = fmt::format("{}_{}", identifier, ++suffix_);
        }
        return unique;
    }

private:
    std::set<std::string> identifiers_;
    std::size_t suffix_ = 1;
};

std::string describe_member(const Field& field) {
    std::string text = field.description;
    if (!field.unit.empty()) {
        text += text.empty() ? std::string(field.unit) : fmt::format(" ({})", field.unit);
    }
    if (field.type != FieldType::structure) {
        for (const Field& bits : field.get_members()) {
            text += fmt::format("{}{}: {} from bit {}", text.empty() ? "" : "; ", bits.name,
                                format_count(bits.bit_count, "bit"), bits.bit_offset);
        }
    }
    return format_line_comment(text);
}

class HeaderWriter {
public:
    std::string write_header(const Layout& layout, const Binding& binding) {
        const std::string name = global_scope_.allocate_identifier(binding.struct_name);
        write_struct(name, layout.get_fields(), 0);
        std::string text = "#include <stdint.h>\n\n";
        if (!binding.path_pattern.empty()) {
            text += format_binding({name, binding.path_pattern}) + "\n";
        }
        text += "#pragma pack(push, 1)\n\n";
        for (const std::string& line : builtin_typedefs_) {
            text += line;
        }
        return text + (builtin_typedefs_.empty() ? "" : "\n") + definitions_ + "#pragma pack(pop)\n";
    }

private:
    void write_struct(const std::string& name, std::span<const Field> fields, std::size_t size) {
        IdentifierScope scope;
        std::string body;
        const auto append_line = [&](const std::string& declaration, const std::string& comment) {
            body += comment.empty() ? fmt::format("    {}\n", declaration)
                                    : fmt::format("    {:<36} {}\n", declaration, comment);
        };
        std::size_t bit_position = 0;
        const auto fill_gap = [&](std::size_t end_bit) {
            if (bit_position % 8 != 0 && end_bit / 8 > bit_position / 8) {
                append_line(fmt::format("uint8_t : {};", 8 - bit_position % 8), "");
                bit_position += 8 - bit_position % 8;
            }
            if (const std::size_t byte_count = (end_bit - bit_position) / 8; byte_count > 0) {
                append_line(fmt::format("uint8_t {}[{}];",
                                        scope.allocate_identifier(format_placeholder_name(bit_position / 8)),
                                        byte_count),
                            "");
            }
            if ((end_bit - bit_position) % 8 != 0) {
                append_line(fmt::format("uint8_t : {};", (end_bit - bit_position) % 8), "");
            }
        };
        for (const Field& field : fields) {
            const std::size_t start_bit = 8 * field.offset + field.bit_offset;
            if (start_bit < bit_position) {
                append_line(format_line_comment(fmt::format("{} at 0x{:X} overlaps the member above",
                                                            field.name, field.offset)),
                            "");
                continue;
            }
            fill_gap(start_bit);
            append_line(format_declaration(field, scope.allocate_identifier(field.name)),
                        describe_member(field));
            bit_position = start_bit + (field.bit_count != 0 ? field.bit_count : 8 * field.size());
        }
        fill_gap(std::max(8 * size, bit_position));
        definitions_ += fmt::format("typedef struct {0} {{\n{1}}} {0};\n\n", name, body);
    }

    std::string format_declaration(const Field& field, std::string declarator) {
        declarator += field.is_array() ? fmt::format("[{}]", field.count) : "";
        const std::span<const Field> members = field.get_members();
        if (field.type == FieldType::structure && members.size() == 1 && members.front().name.empty()) {
            return format_declaration(members.front(), declarator);
        }
        if (field.type == FieldType::u24 && !field.is_array()) {
            return fmt::format("uint32_t {} : 24;", declarator);
        }
        if (field.type == FieldType::u24 || field.type == FieldType::rgb) {
            return fmt::format("uint8_t {}[3];", declarator);
        }
        return fmt::format("{} {}{};", declare_type(field), declarator,
                           field.bit_count != 0 ? fmt::format(" : {}", field.bit_count) : "");
    }

    /// Returns the name of the field's element type, and writes its definition on first use.
    std::string declare_type(const Field& field) {
        const bool is_struct = field.type == FieldType::structure;
        if (!is_struct && (!field.definition || field.definition->values.empty())) {
            return declare_builtin_type(field);
        }
        const auto [entry, is_new] = type_names_.try_emplace({field.definition.get(), field.type});
        std::string& name = entry->second;
        if (is_new) {
            name = global_scope_.allocate_identifier(field.definition->name.empty() ? field.name + "Type"
                                                                                    : field.definition->name);
            is_struct ? write_struct(name, field.definition->members, field.definition->size)
                      : write_enum(name, field);
        }
        return name;
    }

    void write_enum(const std::string& name, const Field& field) {
        definitions_ += fmt::format("typedef enum {} : {} {{\n", name,
                                    get_builtin_type_name(field.type, Display::number));
        for (const NamedValue& named : field.definition->values) {
            definitions_ += fmt::format(
                "    {} = {},\n", global_scope_.allocate_identifier(named.name, name + '_'), named.value);
        }
        definitions_ += fmt::format("}} {};\n\n", name);
    }

    std::string declare_builtin_type(const Field& field) {
        if (field.display == Display::characters && field.get_element_size() == 1) {
            return "char";
        }
        const FieldType scalar = field.type == FieldType::payload ? FieldType::u8 : field.type;
        const std::string_view plain_name = get_builtin_type_name(scalar, Display::number);
        // A C bool holds only 0 and 1, whereas a flag is on for any other value too.
        const std::string_view name =
            field.display == Display::flag ? plain_name : get_builtin_type_name(scalar, field.display);
        if (scalar == FieldType::rgbx) {
            builtin_typedefs_.insert("typedef struct { uint8_t r, g, b, x; } PSXRGB;\n");
        } else if (name != plain_name) {
            builtin_typedefs_.insert(fmt::format("typedef {} {};\n", plain_name, name));
        }
        return std::string(name);
    }

    IdentifierScope global_scope_;
    std::map<std::pair<const TypeDefinition*, FieldType>, std::string> type_names_;
    std::set<std::string> builtin_typedefs_;
    std::string definitions_;
};

} // namespace

std::string make_identifier(std::string_view name) {
    std::string identifier;
    bool needs_separator = false;
    for (const char c : name) {
        const bool is_digit = c >= '0' && c <= '9';
        if (!is_digit && c != '_' && (c < 'a' || c > 'z') && (c < 'A' || c > 'Z')) {
            needs_separator = !identifier.empty();
            continue;
        }
        identifier += std::exchange(needs_separator, false) || (is_digit && identifier.empty()) ? "_" : "";
        identifier += c;
    }
    return identifier.empty() ? "field" : identifier;
}

std::string format_line_comment(std::string_view text) {
    // A final backslash would extend the comment over the next line.
    text = text.substr(0, text.find_last_not_of("\\ \t\r\n") + 1);
    return text.empty() ? ""
                        : "// " + replace_control_characters(
                                      fmt::format("{}", fmt::join(split_text(text, "\r\n\t"), " ")));
}

std::string format_binding(const Binding& binding) {
    std::string pattern = replace_control_characters(binding.path_pattern);
    // For a C compiler, `/*` starts a comment. Dots also separate slots.
    if (pattern.contains("/*") && pattern.find_first_not_of("0123456789/*") == std::string::npos) {
        std::ranges::replace(pattern, '/', '.');
    }
    return fmt::format("#pragma ac3 bind {} {}", binding.struct_name, pattern);
}

std::string format_header(const Layout& layout, const Binding& binding) {
    return HeaderWriter().write_header(layout, binding);
}

} // namespace ac3::layout
