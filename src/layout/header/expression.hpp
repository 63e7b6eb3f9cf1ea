#pragma once

#include "layout/header/tokens.hpp"

#include <functional>

namespace ac3::layout {

struct Operation {
    enum class Kind : std::uint8_t { constant, field, unary, binary, conditional };

    Kind kind = Kind::constant;
    /// The constant, or the index of the struct member that holds the field.
    std::int64_t value = 0;
    /// The operator, or the field's name, such as `header.count`.
    std::string text;
    std::size_t offset = 0;
};

/// An integer expression in postfix order.
using Expression = std::vector<Operation>;

/// Parses an operand that starts with an identifier.
using NameParser = std::function<Operation(TokenCursor&)>;
using FieldReader = std::function<std::int64_t(const Operation&)>;

[[nodiscard]] Expression parse_expression(TokenCursor& cursor, const NameParser& parse_name);
[[nodiscard]] bool is_constant_expression(const Expression& expression);
/// Uses signed 64-bit arithmetic. Throws FormatError on overflow and division by zero.
[[nodiscard]] std::int64_t evaluate_expression(const HeaderText& source, const Expression& expression,
                                               const FieldReader& read_field = {});

} // namespace ac3::layout
