#include "core/encoding.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include "layout/header/declarations.hpp"
#include "layout/header_output.hpp"
#include <ac3/core/error.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace ac3::layout {
namespace {

std::string_view detect_line_ending(std::string_view text) {
    return text.contains("\r\n") ? "\r\n" : text.contains('\r') ? "\r" : "\n";
}

/// Returns the offset at which the line of `offset` starts.
std::size_t find_line_start(std::string_view text, std::size_t offset) {
    return text.substr(0, offset).find_last_of("\r\n") + 1;
}

/// Inserts one field into the text of a struct.
class FieldInserter {
public:
    FieldInserter(const Header& header, const StructType& type, const Layout& layout, const Field& field)
        : text_(header.get_declarations().source.text), type_(type), start_(field.offset),
          end_(field.offset + field.size()) {
        for (const Field& existing : layout.get_fields()) {
            const std::size_t existing_end = existing.offset + existing.size();
            const Member* const member = find_member(existing);
            const bool is_open_ended = member != nullptr && member->type.is_flexible();
            if (existing_end <= start_ && !is_open_ended) {
                gap_start_ = std::max(gap_start_, existing_end);
            } else if (existing.offset < end_) {
                add_replaced_member(existing, member);
            } else if (next_member_ == nullptr) {
                next_member_ = member;
            }
        }
    }

    /// `declaration` is the field's line, without indentation.
    [[nodiscard]] std::string insert_declaration(const std::string& declaration) const {
        std::vector<std::string> lines;
        if (gap_start_ < start_) {
            lines.push_back(format_placeholder(gap_start_, std::to_string(start_ - gap_start_)));
        }
        lines.push_back(declaration);
        const bool is_open_ended = !replaced_.empty() && replaced_.back()->type.is_flexible();
        if (is_open_ended || end_ < gap_end_) {
            lines.push_back(format_placeholder(end_, is_open_ended ? "" : std::to_string(gap_end_ - end_)));
        }
        return replaced_.empty() ? insert_lines(lines) : replace_members(lines);
    }

private:
    [[nodiscard]] const Member* find_member(const Field& field) const {
        const auto found =
            std::ranges::find(type_.members, field.name.substr(0, field.name.find('[')), &Member::name);
        return found == type_.members.end() ? nullptr : &*found;
    }

    void add_replaced_member(const Field& existing, const Member* member) {
        if (member == nullptr || existing.confidence != Confidence::unread) {
            throw UsageError("the selected bytes overlap the field {}; edit it in the layout file",
                             existing.name);
        }
        if (member->bit_count || (member->type.is_variable() && !member->type.is_flexible()) ||
            std::ranges::count(type_.members, member->declaration_start, &Member::declaration_start) > 1) {
            throw UsageError(
                "cannot split {}, which is a bit field, has a variable count or shares its declaration; "
                "edit it in the layout file",
                existing.name);
        }
        replaced_.push_back(member);
        gap_end_ = existing.offset + existing.size();
    }

    [[nodiscard]] std::string format_placeholder(std::size_t offset, std::string_view count) const {
        std::string name = format_placeholder_name(offset);
        const auto is_name_taken = [&](const Member& member) {
            return member.name == name && !std::ranges::contains(replaced_, &member);
        };
        while (std::ranges::any_of(type_.members, is_name_taken)) {
            name += '_';
        }
        return fmt::format("{} {}[{}];", text_.contains("uint8_t") ? "uint8_t" : "u8", name, count);
    }

    /// Returns a line ending and the indentation of the struct's members.
    [[nodiscard]] std::string get_line_separator() const {
        std::string_view indentation;
        if (!type_.members.empty()) {
            indentation = text_.substr(find_line_start(text_, type_.members.back().declaration_start));
            indentation = indentation.substr(0, indentation.find_first_not_of(" \t"));
        }
        return fmt::format("{}{}", detect_line_ending(text_), indentation.empty() ? "    " : indentation);
    }

    /// Inserts after the previous member's line, so that each comment stays with its member.
    [[nodiscard]] std::string insert_lines(const std::vector<std::string>& lines) const {
        const std::size_t limit =
            next_member_ != nullptr ? next_member_->declaration_start : type_.closing_brace_offset;
        const std::string separator = get_line_separator();
        const std::string inserted = fmt::format("{}{}", separator, fmt::join(lines, separator));
        std::size_t offset = limit;
        if (next_member_ != nullptr && next_member_ != &type_.members.front()) {
            offset = std::min(text_.find_first_of("\r\n", std::prev(next_member_)->declaration_end), limit);
            offset = text_.substr(offset, limit - offset).contains("*/") ? limit : offset;
        }
        if (offset == limit) {
            offset = text_.substr(0, limit).find_last_not_of(" \t\r\n") + 1;
        }
        const bool ends_line = text_[offset] == '\r' || text_[offset] == '\n';
        return fmt::format("{}{}{}{}", text_.substr(0, offset), inserted,
                           ends_line ? "" : detect_line_ending(text_), text_.substr(offset));
    }

    /// Removes only the declarations, so that the comments around them stay.
    [[nodiscard]] std::string replace_members(const std::vector<std::string>& lines) const {
        std::string text(text_);
        for (std::size_t i = replaced_.size(); i-- > 0;) {
            const Member& member = *replaced_[i];
            std::string replacement;
            if (i == 0) {
                const std::string_view rest = text_.substr(member.declaration_end);
                const bool needs_line_break =
                    lines.back().contains("//") &&
                    !trim_whitespace(rest.substr(0, rest.find_first_of("\r\n"))).empty();
                replacement = fmt::format("{}{}", fmt::join(lines, get_line_separator()),
                                          needs_line_break ? get_line_separator() : "");
            }
            text.replace(member.declaration_start, member.declaration_end - member.declaration_start,
                         replacement);
        }
        return text;
    }

    std::string_view text_;
    const StructType& type_;
    std::size_t start_;
    std::size_t end_;
    /// The bytes that the new members must fill, if they extend beyond the field.
    std::size_t gap_start_ = 0;
    std::size_t gap_end_ = 0;
    std::vector<const Member*> replaced_;
    const Member* next_member_ = nullptr;
};

std::string format_new_declaration(const Header& header, const StructType& type, const NewField& field) {
    const std::size_t natural =
        header.get_declarations().find_type(field.type_name).value_or(Type()).get_alignment();
    const std::size_t alignment = type.is_packed            ? 1
                                  : type.max_alignment != 0 ? std::min(natural, type.max_alignment)
                                                            : natural;
    const std::string comment = format_line_comment(field.comment);
    return fmt::format(
        "{} {}{}{};{}{}", field.type_name, field.name, field.count ? fmt::format("[{}]", *field.count) : "",
        field.offset % alignment != 0 ? " __attribute__((packed))" : "", comment.empty() ? "" : " ", comment);
}

/// Macros, padding bits and `#if` can defeat a textual edit, so the result is parsed again.
void verify_edit(const std::string& text, const Header& old_header, const Layout& old_layout,
                 std::string_view struct_name, ByteSpan bytes, const Field& added) {
    std::vector<Field> expected_fields{added};
    std::ranges::copy_if(old_layout.get_fields(), std::back_inserter(expected_fields),
                         [](const Field& field) { return field.confidence != Confidence::unread; });
    try {
        const Layout layout = parse_header(text, old_header.get_file_name()).make_layout(struct_name, bytes);
        for (const Field& expected : expected_fields) {
            const std::optional<Field> found = layout.find_field(expected.name);
            if (!found || found->offset != expected.offset || found->bit_offset != expected.bit_offset) {
                throw FormatError("{} would not be at offset {}", expected.name, expected.offset);
            }
        }
    } catch (const FormatError& error) {
        throw UsageError("cannot add {}: {}", added.name, error.what());
    }
}

} // namespace

std::string add_header_field(std::string_view file_content, const std::string& file_name,
                             const Binding& binding, ByteSpan bytes, const NewField& field) {
    if (field.name != make_identifier(field.name)) {
        throw UsageError(
            "the field name '{}' must consist of letters, digits and _, and not start with a digit",
            field.name);
    }
    if (is_reserved_name(field.name)) {
        throw UsageError("the field name '{}' is a C keyword or a type", field.name);
    }
    Header header = parse_header(file_content, file_name);
    if (!header.has_struct(binding.struct_name)) {
        const std::string& text = header.get_declarations().source.text;
        const std::string_view newline = detect_line_ending(text);
        header = parse_header(
            fmt::format("{0}{1}{3}{2}struct {4} {{{2}}};{2}", text, text.empty() ? "" : newline, newline,
                        (text.empty() || text.ends_with(newline) ? "" : std::string(newline)) +
                            format_binding(binding),
                        binding.struct_name),
            file_name);
    }
    const Layout layout = header.make_layout(binding.struct_name, bytes);
    const Field added = header.make_field(field.offset, field.name, field.type_name, field.count);
    if (added.size() == 0 || !added.fits_in(bytes)) {
        throw UsageError("{} needs {} at offset {}, but the node has {}", field.name,
                         format_count(added.size(), "byte"), field.offset, bytes.size());
    }
    const StructType& type = *header.get_declarations().find_struct(binding.struct_name);
    std::string text = FieldInserter(header, type, layout, added)
                           .insert_declaration(format_new_declaration(header, type, field));
    verify_edit(text, header, layout, binding.struct_name, bytes, added);
    return has_utf16_byte_order_mark(as_bytes(file_content)) ? from_utf8(text, "UTF-16").value_or(text)
                                                             : text;
}

} // namespace ac3::layout
