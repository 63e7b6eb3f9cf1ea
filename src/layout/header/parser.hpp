#pragma once

#include "layout/header/declarations.hpp"

#include <set>

namespace ac3::layout {

/// A recursive-descent parser of preprocessed tokens, which adds the types that they declare to
/// `declarations`.
class DeclarationParser {
public:
    DeclarationParser(Declarations& declarations, std::span<const Token> tokens)
        : declarations_(declarations), cursor_(declarations.source, tokens, "the end of the file") {}

    void parse_file();

private:
    static constexpr std::string_view pointer_error_message =
        "pointers are not supported; declare a stored address or offset as u32";

    using MemberIndices = std::map<std::string, std::size_t, std::less<>>;

    /// Returns the next token as a keyword. Another letter case counts only if the token cannot be a name.
    [[nodiscard]] std::string peek_keyword() const;
    bool accept_keyword(std::string_view keyword);
    void skip_qualifiers();
    /// Returns true if there is a `packed` attribute.
    bool parse_attributes();
    Type parse_type();
    Type parse_type_name();
    /// `long` has 32 bits, as on the console.
    Type parse_integer_type();
    std::string parse_tag();
    void parse_typedef();
    Type parse_enum();
    void parse_static_assertion();
    std::int64_t parse_constant();
    /// Parses an expression, which may name the members in `indices` if that is not null.
    Expression parse_operands(const MemberIndices* indices);
    std::string parse_field_path(const Token& name);
    std::int64_t parse_size_operand();

    // Defined in struct_parser.cpp.
    Type parse_struct();
    void parse_struct_body(StructType& type);
    void parse_members(StructType& type, MemberIndices& indices);
    Member parse_member(const StructType& parent, const Type& base_type);
    /// Returns the name, and prepends the array dimensions to those of `type`.
    std::string parse_declarator(Type& type, std::string_view description);

    Declarations& declarations_;
    TokenCursor cursor_;
    std::map<std::string, StructType*> undefined_structs_;
    std::set<std::string, std::less<>> pointer_typedefs_;
    std::map<std::string, std::int64_t, std::less<>> constants_;
    /// The members so far of the innermost struct being parsed, or null.
    const MemberIndices* member_indices_ = nullptr;
    std::size_t depth_ = 0;
    bool is_in_typedef_ = false;
};

} // namespace ac3::layout
