#include "layout/header/expression.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <limits>

namespace ac3::layout {
namespace {

using OptionalInteger = std::optional<std::int64_t>;

struct BinaryOperator {
    std::string_view text;
    int precedence;
    /// Returns nullopt if the result is undefined.
    OptionalInteger (*apply)(std::int64_t, std::int64_t);
};

template <class Function>
OptionalInteger apply_total(std::int64_t a, std::int64_t b) {
    return Function()(a, b);
}

template <class Function>
OptionalInteger apply_division(std::int64_t a, std::int64_t b) {
    const bool is_undefined = b == 0 || (b == -1 && a == std::numeric_limits<std::int64_t>::min());
    return is_undefined ? OptionalInteger() : Function()(a, b);
}

OptionalInteger add_checked(std::int64_t a, std::int64_t b) {
    return __builtin_add_overflow(a, b, &a) ? OptionalInteger() : a;
}

OptionalInteger subtract_checked(std::int64_t a, std::int64_t b) {
    return __builtin_sub_overflow(a, b, &a) ? OptionalInteger() : a;
}

OptionalInteger multiply_checked(std::int64_t a, std::int64_t b) {
    return __builtin_mul_overflow(a, b, &a) ? OptionalInteger() : a;
}

OptionalInteger shift_left(std::int64_t a, std::int64_t b) {
    return b < 0 || b > 62 ? OptionalInteger() : multiply_checked(a, std::int64_t{1} << b);
}

OptionalInteger shift_right(std::int64_t a, std::int64_t b) {
    return b < 0 || b > 63 ? OptionalInteger() : a >> b;
}

const BinaryOperator* find_binary_operator(std::string_view text) {
    static constexpr auto operators =
        std::to_array<BinaryOperator>({{"||", 1, apply_total<std::logical_or<>>},
                                       {"&&", 2, apply_total<std::logical_and<>>},
                                       {"|", 3, apply_total<std::bit_or<>>},
                                       {"^", 4, apply_total<std::bit_xor<>>},
                                       {"&", 5, apply_total<std::bit_and<>>},
                                       {"==", 6, apply_total<std::equal_to<>>},
                                       {"!=", 6, apply_total<std::not_equal_to<>>},
                                       {"<", 7, apply_total<std::less<>>},
                                       {">", 7, apply_total<std::greater<>>},
                                       {"<=", 7, apply_total<std::less_equal<>>},
                                       {">=", 7, apply_total<std::greater_equal<>>},
                                       {"<<", 8, shift_left},
                                       {">>", 8, shift_right},
                                       {"+", 9, add_checked},
                                       {"-", 9, subtract_checked},
                                       {"*", 10, multiply_checked},
                                       {"/", 10, apply_division<std::divides<>>},
                                       {"%", 10, apply_division<std::modulus<>>}});
    const auto* const found = std::ranges::find(operators, text, &BinaryOperator::text);
    return found == operators.end() ? nullptr : found;
}

OptionalInteger parse_integer_literal(const Token& token) {
    if (token.kind == TokenKind::character) {
        return token.text.size() == 3 ? OptionalInteger(token.text[1]) : std::nullopt;
    }
    const std::string lower = to_lower(token.text);
    const int base = lower.starts_with("0x")   ? 16
                     : lower.starts_with("0b") ? 2
                     : lower.starts_with('0')  ? 8
                                               : 10;
    const char* const end = lower.data() + lower.find_last_not_of("ul") + 1;
    std::int64_t value = 0;
    const auto parsed = std::from_chars(lower.data() + (base == 16 || base == 2 ? 2 : 0), end, value, base);
    return parsed.ec == std::errc() && parsed.ptr == end ? OptionalInteger(value) : std::nullopt;
}

struct ExpressionParser {
    static constexpr int max_depth = 64;
    /// A count is evaluated for each array element, so its length bounds the time of a layout.
    static constexpr std::size_t max_operation_count = 256;

    TokenCursor& cursor;
    const NameParser& parse_name;
    Expression expression;

    void parse_conditional(int depth) {
        parse_binary(1, depth);
        if (cursor.accept_token("?")) {
            parse_conditional(depth + 1);
            cursor.expect_token(":");
            parse_conditional(depth + 1);
            expression.push_back({.kind = Operation::Kind::conditional});
        }
    }

    void parse_binary(int min_precedence, int depth) {
        parse_operand(depth);
        for (const BinaryOperator* binary = nullptr;
             (binary = find_binary_operator(cursor.peek_token().text)) != nullptr &&
             binary->precedence >= min_precedence;) {
            const Token& token = cursor.read_token();
            parse_binary(binary->precedence + 1, depth + 1);
            expression.push_back({Operation::Kind::binary, 0, std::string(token.text), token.offset});
        }
    }

    void parse_operand(int depth) {
        const Token& token = cursor.peek_token();
        if (depth > max_depth || expression.size() > max_operation_count) {
            cursor.throw_error("the expression is too long or nested too deeply");
        }
        if (cursor.accept_token("(")) {
            parse_conditional(depth + 1);
            cursor.expect_token(")");
        } else if (token.text.size() == 1 && std::string_view("+-~!").contains(token.text)) {
            cursor.read_token();
            parse_operand(depth + 1);
            expression.push_back({Operation::Kind::unary, 0, std::string(token.text), token.offset});
        } else if (token.kind == TokenKind::identifier) {
            expression.push_back(parse_name(cursor));
        } else {
            const bool is_literal = token.kind == TokenKind::number || token.kind == TokenKind::character;
            const OptionalInteger value = is_literal ? parse_integer_literal(token) : std::nullopt;
            if (!value) {
                cursor.throw_expected(is_literal ? "an integer of at most 63 bits" : "an integer expression");
            }
            cursor.read_token();
            expression.push_back({.value = *value});
        }
    }
};

} // namespace

Expression parse_expression(TokenCursor& cursor, const NameParser& parse_name) {
    ExpressionParser parser{cursor, parse_name};
    parser.parse_conditional(0);
    return std::move(parser.expression);
}

bool is_constant_expression(const Expression& expression) {
    return !std::ranges::contains(expression, Operation::Kind::field, &Operation::kind);
}

std::int64_t evaluate_expression(const HeaderText& source, const Expression& expression,
                                 const FieldReader& read_field) {
    std::vector<std::int64_t> stack;
    const auto pop_value = [&] {
        const std::int64_t value = stack.back();
        stack.pop_back();
        return value;
    };
    for (const Operation& operation : expression) {
        OptionalInteger result = operation.value;
        if (operation.kind == Operation::Kind::field) {
            result = read_field(operation);
        } else if (operation.kind == Operation::Kind::unary) {
            const std::int64_t operand = pop_value();
            result = operation.text == "-"   ? subtract_checked(0, operand)
                     : operation.text == "~" ? ~operand
                     : operation.text == "!" ? std::int64_t{operand == 0}
                                             : operand;
        } else if (operation.kind == Operation::Kind::binary) {
            const std::int64_t right = pop_value();
            result = find_binary_operator(operation.text)->apply(pop_value(), right);
        } else if (operation.kind == Operation::Kind::conditional) {
            const std::int64_t if_false = pop_value();
            const std::int64_t if_true = pop_value();
            result = pop_value() != 0 ? if_true : if_false;
        }
        if (!result) {
            source.throw_error(operation.offset, "'" + operation.text + "' overflows or divides by zero");
        }
        stack.push_back(*result);
    }
    return stack.back();
}

} // namespace ac3::layout
