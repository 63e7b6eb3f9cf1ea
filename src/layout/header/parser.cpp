#include "layout/header/parser.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

namespace ac3::layout {
namespace {

constexpr std::string_view integer_keywords = " signed unsigned char short int long ";
constexpr std::size_t max_type_depth = 32;

} // namespace

void DeclarationParser::parse_file() {
    while (!cursor_.is_at_end()) {
        if (accept_keyword("typedef")) {
            parse_typedef();
        } else if (cursor_.peek_token().text == "static_assert" ||
                   cursor_.peek_token().text == "_Static_assert") {
            parse_static_assertion();
        } else if (cursor_.peek_token().text != ";") {
            static_cast<void>(parse_type());
            const std::string_view after_name = cursor_.peek_token(1).text;
            if (cursor_.peek_token().text == "*" ||
                (after_name.size() == 1 && std::string_view("(=[;,").contains(after_name))) {
                cursor_.throw_error("variables and functions are not supported; declare only types");
            }
        }
        cursor_.expect_token(";");
    }
}

std::string DeclarationParser::peek_keyword() const {
    const std::string_view text = cursor_.peek_token().text;
    const Token& next = cursor_.peek_token(1);
    const bool is_name = declarations_.typedefs.contains(text) || declarations_.tags.contains(text) ||
                         (next.kind != TokenKind::identifier && next.text != "{");
    return is_name ? std::string(text) : to_lower(text);
}

bool DeclarationParser::accept_keyword(std::string_view keyword) {
    return peek_keyword() == keyword && cursor_.accept_token(cursor_.peek_token().text);
}

void DeclarationParser::skip_qualifiers() {
    while (accept_keyword("const") || accept_keyword("volatile")) {
    }
}

bool DeclarationParser::parse_attributes() {
    bool is_packed = false;
    while (cursor_.accept_token("__attribute__")) {
        cursor_.expect_token("(");
        cursor_.expect_token("(");
        is_packed = cursor_.accept_token("packed") || cursor_.accept_token("__packed__");
        if (!is_packed) {
            cursor_.throw_error(fmt::format("attribute '{}' is not supported", cursor_.peek_token().text));
        }
        cursor_.expect_token(")");
        cursor_.expect_token(")");
    }
    return is_packed;
}

Type DeclarationParser::parse_type() {
    skip_qualifiers();
    const std::string keyword = peek_keyword();
    if (is_word_in_list(keyword,
                        " union float double void class namespace template using extern static inline "
                        "constexpr alignas _Alignas _Atomic _Complex _BitInt typeof __declspec ")) {
        cursor_.throw_error(fmt::format("'{}' is not supported", keyword));
    }
    if (++depth_ > max_type_depth) {
        cursor_.throw_error(fmt::format("types are nested more than {} deep", max_type_depth));
    }
    Type type = accept_keyword("struct")                     ? parse_struct()
                : accept_keyword("enum")                     ? parse_enum()
                : is_word_in_list(keyword, integer_keywords) ? parse_integer_type()
                                                             : parse_type_name();
    --depth_;
    skip_qualifiers();
    return type;
}

Type DeclarationParser::parse_type_name() {
    if (pointer_typedefs_.contains(cursor_.peek_token().text)) {
        cursor_.throw_error(pointer_error_message);
    }
    const Token& name = cursor_.expect_identifier("a type");
    std::optional<Type> type = declarations_.find_type(name.text);
    if (!type) {
        declarations_.source.throw_error(
            name.offset, fmt::format("expected a type, but found '{}', which is not declared", name.text));
    }
    return keep_builtin_display(name.text, std::move(*type));
}

Type DeclarationParser::parse_integer_type() {
    std::map<std::string, int> counts;
    for (; is_word_in_list(peek_keyword(), integer_keywords); cursor_.read_token()) {
        ++counts[peek_keyword()];
    }
    if (cursor_.peek_token().text == "double") {
        cursor_.throw_error("'double' is not supported");
    }
    const int bit_count = counts["char"] > 0 ? 8 : counts["short"] > 0 ? 16 : counts["long"] > 1 ? 64 : 32;
    const bool is_plain_char = bit_count == 8 && counts["signed"] + counts["unsigned"] == 0;
    const std::string name = fmt::format("{}{}", counts["unsigned"] > 0 ? 'u' : 's', bit_count);
    return find_builtin_type(is_plain_char ? "char" : name).value_or(Type());
}

std::string DeclarationParser::parse_tag() {
    const bool has_tag = cursor_.peek_token().text != "{" && cursor_.peek_token().text != ":";
    return has_tag ? std::string(cursor_.expect_identifier("a name or '{'").text) : "";
}

void DeclarationParser::parse_typedef() {
    is_in_typedef_ = true;
    const Type base_type = parse_type();
    is_in_typedef_ = false;
    do {
        // Ghidra declares a pointer typedef with every struct. Only its use is an error.
        if (cursor_.accept_token("*")) {
            pointer_typedefs_.emplace(cursor_.expect_identifier("the name of the typedef").text);
            continue;
        }
        Type type = base_type;
        const std::string name = parse_declarator(type, "the name of the typedef");
        if (type.named_values && type.named_values->name.empty()) {
            type.named_values = define_enum(name, type.named_values->values);
        }
        declarations_.typedefs[name] = std::move(type);
    } while (cursor_.accept_token(","));
}

Type DeclarationParser::parse_enum() {
    bool is_packed = parse_attributes();
    const std::string tag = parse_tag();
    if (const auto found = declarations_.tags.find(tag);
        found != declarations_.tags.end() && cursor_.peek_token().text != "{") {
        return found->second;
    }
    const std::optional<Type> underlying =
        cursor_.accept_token(":") ? std::optional(parse_type()) : std::nullopt;
    if (declarations_.tags.contains(tag) || (underlying && !underlying->is_integer())) {
        cursor_.throw_error(fmt::format("enum {} is already defined, or its type is not an integer", tag));
    }
    cursor_.expect_token("{");
    std::vector<NamedValue> values;
    for (std::uint64_t next = 0; cursor_.peek_token().text != "}";) {
        const std::string name(cursor_.expect_identifier("an enumerator").text);
        constants_[name] = cursor_.accept_token("=") ? parse_constant() : static_cast<std::int64_t>(next);
        values.push_back({name, constants_[name]});
        next = static_cast<std::uint64_t>(constants_[name]) + 1;
        if (!cursor_.accept_token(",")) {
            break;
        }
    }
    cursor_.expect_token("}");
    is_packed |= parse_attributes();
    const FieldType scalar = underlying ? underlying->scalar : select_enum_type(values, is_packed ? 1 : 4);
    Type type{.scalar = scalar, .named_values = define_enum(tag, std::move(values))};
    if (!tag.empty()) {
        declarations_.tags[tag] = type;
    }
    return type;
}

void DeclarationParser::parse_static_assertion() {
    const std::size_t offset = cursor_.read_token().offset;
    cursor_.expect_token("(");
    if (parse_constant() == 0) {
        declarations_.source.throw_error(offset, "the static assertion is false");
    }
    if (cursor_.accept_token(",")) {
        cursor_.read_token();
    }
    cursor_.expect_token(")");
}

std::int64_t DeclarationParser::parse_constant() {
    return evaluate_expression(declarations_.source, parse_operands(nullptr));
}

Expression DeclarationParser::parse_operands(const MemberIndices* indices) {
    return parse_expression(cursor_, [&](TokenCursor&) -> Operation {
        const Token& name = cursor_.read_token();
        if (name.text == "sizeof") {
            return {.value = parse_size_operand()};
        }
        if (indices != nullptr && indices->contains(name.text)) {
            return {Operation::Kind::field, static_cast<std::int64_t>(indices->find(name.text)->second),
                    parse_field_path(name), name.offset};
        }
        const auto constant = constants_.find(name.text);
        if (constant == constants_.end()) {
            declarations_.source.throw_error(
                name.offset, fmt::format("expected a constant{}, but found '{}'",
                                         indices != nullptr ? " or an earlier member" : "", name.text));
        }
        return {.value = constant->second};
    });
}

std::string DeclarationParser::parse_field_path(const Token& name) {
    std::string path(name.text);
    while (true) {
        if (cursor_.accept_token(".")) {
            path += fmt::format(".{}", cursor_.expect_identifier("a member name").text);
        } else if (cursor_.accept_token("[")) {
            path += fmt::format("[{}]", parse_constant());
            cursor_.expect_token("]");
        } else {
            return path;
        }
    }
}

std::int64_t DeclarationParser::parse_size_operand() {
    cursor_.expect_token("(");
    const Member member{.name = "sizeof", .type = parse_type(), .name_offset = cursor_.peek_token().offset};
    if (member.type.structure != nullptr && !member.type.structure->definition) {
        cursor_.throw_error("sizeof requires a complete type");
    }
    cursor_.expect_token(")");
    return static_cast<std::int64_t>(lay_out_member(declarations_, member).size());
}

} // namespace ac3::layout
