#include "layout/header/parser.hpp"

#include <fmt/core.h>

#include <utility>

namespace ac3::layout {
namespace {

constexpr std::size_t max_dimension_count = 8;

} // namespace

Type DeclarationParser::parse_struct() {
    const bool is_packed = parse_attributes();
    const std::string tag = parse_tag();
    const bool has_body = cursor_.peek_token().text == "{";
    if (!has_body && !declarations_.tags.contains(tag) && (tag == "PSXRGB" || tag == "SVECTOR")) {
        return declarations_.find_type(tag).value_or(Type());
    }
    if (tag.empty() || !declarations_.tags.contains(tag)) {
        StructType& created = declarations_.structs.emplace_back(StructType{.name = tag});
        declarations_.tags[tag] = {.structure = &created};
        undefined_structs_[tag] = &created;
    }
    const Type type = declarations_.tags[tag];
    declarations_.tags.erase("");
    if (has_body) {
        const auto undefined = undefined_structs_.extract(tag);
        if (!undefined) {
            cursor_.throw_error(fmt::format("'{}' is already defined", tag));
        }
        undefined.mapped()->is_packed = is_packed;
        parse_struct_body(*undefined.mapped());
    }
    return has_body ? type : keep_builtin_display(tag, type);
}

void DeclarationParser::parse_struct_body(StructType& type) {
    cursor_.expect_token("{");
    MemberIndices indices;
    const MemberIndices* const outer_indices = std::exchange(member_indices_, &indices);
    while (cursor_.peek_token().text != "}") {
        if (!cursor_.accept_token(";")) {
            parse_members(type, indices);
        }
    }
    member_indices_ = outer_indices;
    type.closing_brace_offset = cursor_.peek_token().offset;
    type.max_alignment = cursor_.read_token().max_alignment;
    type.is_packed |= parse_attributes();
    if (type.name.empty() && is_in_typedef_ && depth_ == 1) {
        type.name = cursor_.peek_token().text;
    }
    complete_struct(declarations_, type);
    if (depth_ == 1 && !type.name.empty()) {
        declarations_.top_level_structs.push_back(&type);
    }
}

void DeclarationParser::parse_members(StructType& type, MemberIndices& indices) {
    const Token& first_token = cursor_.peek_token();
    const Type base_type = parse_type();
    const std::size_t first_index = type.members.size();
    if (cursor_.peek_token().text != ";") {
        do {
            type.members.push_back(parse_member(type, base_type));
            const Member& member = type.members.back();
            if (!member.name.empty() && !indices.emplace(member.name, type.members.size() - 1).second) {
                declarations_.source.throw_error(member.name_offset,
                                                 fmt::format("'{}' is already a member", member.name));
            }
        } while (cursor_.accept_token(","));
    } else if (base_type.structure != nullptr && base_type.structure->name.empty()) {
        type.members.push_back({.type = base_type, .name_offset = first_token.offset});
    } else if (cursor_.get_previous_token().text != "}") {
        cursor_.throw_expected("a member name");
    }
    const Token& semicolon = cursor_.expect_token(";");
    const std::string description = get_comment_text(
        semicolon.trailing_comment.empty() ? first_token.leading_comment : semicolon.trailing_comment);
    for (Member& member : std::span(type.members).subspan(first_index)) {
        member.description = member.description.empty() ? description : member.description;
        member.declaration_start = first_token.offset;
        member.declaration_end = semicolon.offset + 1;
    }
}

Member DeclarationParser::parse_member(const StructType& parent, const Type& base_type) {
    Member member{.type = base_type, .name_offset = cursor_.peek_token().offset};
    if (cursor_.peek_token().text != ":") {
        member.name = parse_declarator(member.type, "a member name");
    }
    if (const StructType* inner = member.type.structure;
        inner != nullptr && inner != &parent && !inner->definition) {
        declarations_.source.throw_error(
            member.name_offset,
            fmt::format("struct {} is incomplete here: define it first; a struct cannot be recursive",
                        inner->name));
    }
    if (cursor_.accept_token(":")) {
        member.bit_count = static_cast<std::size_t>(parse_constant());
    }
    member.is_packed = parse_attributes();
    const Token& separator = cursor_.peek_token();
    member.description = get_comment_text(separator.text == "," && !separator.trailing_comment.empty()
                                              ? separator.trailing_comment
                                              : cursor_.get_previous_token().trailing_comment);
    return member;
}

std::string DeclarationParser::parse_declarator(Type& type, std::string_view description) {
    if (cursor_.peek_token().text == "*" || cursor_.peek_token(1).text == "*") {
        cursor_.throw_error(pointer_error_message);
    }
    std::string name(cursor_.expect_identifier(description).text);
    if (cursor_.peek_token().text == "(") {
        cursor_.throw_error("functions are not supported");
    }
    for (std::ptrdiff_t i = 0; cursor_.accept_token("["); ++i) {
        const bool is_flexible = i == 0 && cursor_.peek_token().text == "]";
        if (type.dimensions.size() == max_dimension_count ||
            (!type.dimensions.empty() && type.dimensions.back().empty() && i == 0)) {
            cursor_.throw_error(fmt::format(
                "an array has at most {} dimensions, and only the first may be []", max_dimension_count));
        }
        type.dimensions.insert(type.dimensions.begin() + i,
                               is_flexible ? Expression() : parse_operands(member_indices_));
        cursor_.expect_token("]");
    }
    return name;
}

} // namespace ac3::layout
