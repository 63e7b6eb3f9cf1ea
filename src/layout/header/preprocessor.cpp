#include "core/text.hpp"
#include "layout/header/expression.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace ac3::layout {
namespace {

class Preprocessor {
public:
    explicit Preprocessor(const HeaderText& source) : source_(source) {}

    std::vector<Token> process_tokens(std::span<const Token> tokens, std::vector<Token>& pragmas) {
        std::vector<Token> output;
        while (!tokens.empty()) {
            const auto line_end = std::ranges::find(tokens.subspan(1), true, &Token::starts_line);
            const std::span<const Token> line(tokens.begin(), line_end);
            tokens = tokens.subspan(line.size());
            if (line.front().text == "#") {
                execute_directive(line);
            } else if (is_active() && line.front().kind == TokenKind::ac3_pragma) {
                pragmas.push_back(line.front());
            } else if (is_active()) {
                expand_tokens(line, output);
            }
        }
        if (!conditions_.empty()) {
            source_.throw_error(conditions_.back().offset, "expected #endif for this directive");
        }
        return output;
    }

private:
    static constexpr std::size_t max_token_count = 1'000'000;
    static constexpr std::size_t max_macro_depth = 64;

    struct Condition {
        std::size_t offset = 0;
        bool is_active = false;
        /// False once a branch was active, and inside an inactive outer branch.
        bool can_activate = false;
    };

    [[nodiscard]] bool is_active() const { return conditions_.empty() || conditions_.back().is_active; }

    void expand_tokens(std::span<const Token> tokens, std::vector<Token>& output) {
        for (const Token& token : tokens) {
            const std::size_t first_index = output.size();
            expand_token(token, token.offset, output);
            if (output.size() > first_index) {
                output[first_index].leading_comment = token.leading_comment;
                output.back().trailing_comment = token.trailing_comment;
            }
        }
    }

    void expand_token(const Token& token, std::size_t offset, std::vector<Token>& output) {
        if (++token_count_ > max_token_count || expanding_names_.size() > max_macro_depth) {
            source_.throw_error(offset, fmt::format("macros expand to more than {} tokens or {} levels",
                                                    max_token_count, max_macro_depth));
        }
        const auto macro = macros_.find(token.text);
        if (macro == macros_.end() || std::ranges::contains(expanding_names_, token.text)) {
            output.push_back(
                {.kind = token.kind, .text = token.text, .offset = offset, .max_alignment = max_alignment_});
            return;
        }
        expanding_names_.push_back(token.text);
        for (const Token& replacement : macro->second) {
            expand_token(replacement, offset, output);
        }
        expanding_names_.pop_back();
    }

    void execute_directive(std::span<const Token> line) {
        TokenCursor cursor(source_, line, "the end of the line");
        cursor.read_token();
        const std::string name = to_lower(cursor.read_token().text);
        if (name == "if" || name == "ifdef" || name == "ifndef") {
            conditions_.push_back({.offset = line.front().offset, .can_activate = is_active()});
            enter_branch(name, cursor, line);
        } else if (name == "elif" || name == "else" || name == "endif") {
            if (conditions_.empty()) {
                source_.throw_error(line.front().offset, fmt::format("#{} has no #if", name));
            }
            name == "endif" ? conditions_.pop_back() : enter_branch(name, cursor, line);
        } else if (!is_active() || name.empty() || name == "include") {
            return;
        } else if (name == "define") {
            const Token& macro = cursor.expect_identifier("a macro name");
            if (cursor.peek_token().text == "(" &&
                cursor.peek_token().offset == macro.offset + macro.text.size()) {
                source_.throw_error(macro.offset, "macros with parameters are not supported");
            }
            macros_[macro.text] = line.subspan(3);
        } else if (name == "undef") {
            macros_.erase(cursor.expect_identifier("a macro name").text);
        } else if (name == "pragma") {
            execute_pragma(cursor);
        } else {
            source_.throw_error(line.front().offset, fmt::format("#{} is not supported", name));
        }
    }

    void enter_branch(std::string_view directive, TokenCursor& cursor, std::span<const Token> line) {
        Condition& condition = conditions_.back();
        if (!condition.can_activate || directive == "else") {
            condition.is_active = condition.can_activate;
        } else if (directive.ends_with("def")) {
            condition.is_active =
                macros_.contains(cursor.expect_identifier("a macro name").text) == (directive == "ifdef");
        } else {
            condition.is_active = evaluate_condition(line);
        }
        condition.can_activate &= !condition.is_active;
    }

    bool evaluate_condition(std::span<const Token> line) {
        std::vector<Token> tokens(line.begin(), line.begin() + 2);
        for (std::size_t i = 2; i < line.size(); ++i) {
            const bool is_tested_name = line[line[i - 1].text == "(" ? i - 2 : i - 1].text == "defined";
            is_tested_name ? tokens.push_back(line[i]) : expand_tokens(line.subspan(i, 1), tokens);
        }
        TokenCursor cursor(source_, tokens, "the end of the line");
        cursor.read_token();
        cursor.read_token();
        const Expression expression = parse_expression(cursor, [&](TokenCursor&) -> Operation {
            if (cursor.read_token().text != "defined") {
                return {};
            }
            const bool has_parenthesis = cursor.accept_token("(");
            const bool is_defined = macros_.contains(cursor.expect_identifier("a macro name").text);
            if (has_parenthesis) {
                cursor.expect_token(")");
            }
            return {.value = is_defined ? 1 : 0};
        });
        if (!cursor.is_at_end()) {
            cursor.throw_expected("the end of the line");
        }
        return evaluate_expression(source_, expression) != 0;
    }

    void execute_pragma(TokenCursor& cursor) {
        const std::string name = to_lower(cursor.peek_token().text);
        if (name == "once") {
            return;
        }
        if (name != "pack") {
            cursor.throw_error(fmt::format("#pragma {} is not supported", name));
        }
        cursor.read_token();
        cursor.expect_token("(");
        const std::string action = to_lower(cursor.peek_token().text);
        if (action == "pop") {
            if (alignment_stack_.empty()) {
                cursor.throw_error("#pragma pack(pop) has no push");
            }
            cursor.read_token();
            max_alignment_ = alignment_stack_.back();
            alignment_stack_.pop_back();
        } else if (action == "push") {
            cursor.read_token();
            alignment_stack_.push_back(max_alignment_);
            max_alignment_ = cursor.accept_token(",") ? parse_alignment(cursor) : max_alignment_;
        } else {
            max_alignment_ = action == ")" ? 0 : parse_alignment(cursor);
        }
        cursor.expect_token(")");
    }

    static std::uint8_t parse_alignment(TokenCursor& cursor) {
        const std::int64_t alignment = parse_integer(cursor.peek_token().text).value_or(0);
        if (alignment > 16 || !std::has_single_bit(static_cast<std::uint64_t>(alignment))) {
            cursor.throw_expected("1, 2, 4, 8 or 16");
        }
        cursor.read_token();
        return static_cast<std::uint8_t>(alignment);
    }

    const HeaderText& source_;
    std::map<std::string_view, std::span<const Token>> macros_;
    std::vector<std::string_view> expanding_names_;
    std::size_t token_count_ = 0;
    std::vector<Condition> conditions_;
    std::uint8_t max_alignment_ = 0;
    std::vector<std::uint8_t> alignment_stack_;
};

} // namespace

std::vector<Token> preprocess_tokens(const HeaderText& source, std::span<const Token> tokens,
                                     std::vector<Token>& pragmas) {
    return Preprocessor(source).process_tokens(tokens, pragmas);
}

} // namespace ac3::layout
