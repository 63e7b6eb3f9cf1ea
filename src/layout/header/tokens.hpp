#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ac3::layout {

struct HeaderText {
    std::string file_name;
    std::string text;

    /// Throws FormatError with `file_name`, and the line and column of `offset`, before `message`.
    [[noreturn]] void throw_error(std::size_t offset, std::string_view message) const;
};

enum class TokenKind : std::uint8_t {
    identifier,
    number,
    character,
    /// An operator, a string literal or any other character.
    other,
    /// A whole `#pragma ac3` line, whose path pattern may contain `/*` without starting a comment.
    ac3_pragma,
    end,
};

/// The views reference HeaderText::text.
struct Token {
    TokenKind kind = TokenKind::end;
    std::string_view text;
    /// For the expansion of a macro, the offset of the macro's name where it is used.
    std::size_t offset = 0;
    bool starts_line = false;
    /// The comments directly before a token that starts a line, with their delimiters.
    std::string_view leading_comment;
    /// The comment that follows the token on its line, with its delimiters.
    std::string_view trailing_comment;
    /// The `#pragma pack` value in effect, or 0.
    std::uint8_t max_alignment = 0;
};

[[nodiscard]] std::vector<Token> tokenise_header(const HeaderText& source);

/// Executes the directives and expands the macros. TokenKind::ac3_pragma tokens move to `pragmas`.
[[nodiscard]] std::vector<Token> preprocess_tokens(const HeaderText& source, std::span<const Token> tokens,
                                                   std::vector<Token>& pragmas);

/// Returns the text of `comment` on one line, without delimiters.
[[nodiscard]] std::string get_comment_text(std::string_view comment);

class TokenCursor {
public:
    /// `end_name` describes the end of `tokens` in messages.
    TokenCursor(const HeaderText& source, std::span<const Token> tokens, std::string_view end_name);

    [[nodiscard]] bool is_at_end() const { return index_ == tokens_.size(); }
    /// Returns a TokenKind::end token past the last one.
    [[nodiscard]] const Token& peek_token(std::size_t distance = 0) const;
    /// Requires that a token was read.
    [[nodiscard]] const Token& get_previous_token() const { return tokens_[index_ - 1]; }
    const Token& read_token();
    /// Reads the next token if its text is `text`.
    bool accept_token(std::string_view text);
    const Token& expect_token(std::string_view text);
    const Token& expect_identifier(std::string_view description);

    /// Both report the position of the next token.
    [[noreturn]] void throw_expected(std::string_view description) const;
    [[noreturn]] void throw_error(std::string_view message) const;

private:
    const HeaderText& source_;
    std::span<const Token> tokens_;
    std::string_view end_name_;
    Token end_token_;
    std::size_t index_ = 0;
};

} // namespace ac3::layout
