#include "layout/header/tokens.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"
#include "core/text_file.hpp"
#include <ac3/core/error.hpp>

#include <algorithm>

namespace ac3::layout {

void HeaderText::throw_error(std::size_t offset, std::string_view message) const {
    const std::string prefix = decode_text_file(as_bytes(std::string_view(text).substr(0, offset)));
    const std::string_view line = std::string_view(prefix).substr(prefix.rfind('\n') + 1);
    throw FormatError("{}:{}:{}: {}", file_name, std::ranges::count(prefix, '\n') + 1,
                      decode_utf8(line).size() + 1, message);
}

std::string get_comment_text(std::string_view comment) {
    // Many members can share one comment, so its length bounds their memory.
    constexpr std::size_t max_length = 1000;
    std::string text;
    for (std::string_view line : split_text(comment.substr(0, max_length), "\r\n")) {
        line = trim_whitespace(line);
        line.remove_suffix(line.ends_with("*/") ? 2 : 0);
        line.remove_prefix(std::min(line.find_first_not_of("/*!<"), line.size()));
        line = trim_whitespace(line);
        text.append(text.empty() || line.empty() ? "" : " ").append(line);
    }
    std::ranges::replace(text, '\t', ' ');
    return text.empty() ? text : replace_control_characters(to_utf8_lossy(as_bytes(text), "UTF-8"));
}

TokenCursor::TokenCursor(const HeaderText& source, std::span<const Token> tokens, std::string_view end_name)
    : source_(source), tokens_(tokens), end_name_(end_name),
      end_token_{.offset = tokens.empty() ? 0 : tokens.back().offset + tokens.back().text.size()} {}

const Token& TokenCursor::peek_token(std::size_t distance) const {
    return index_ + distance < tokens_.size() ? tokens_[index_ + distance] : end_token_;
}

const Token& TokenCursor::read_token() {
    return is_at_end() ? end_token_ : tokens_[index_++];
}

bool TokenCursor::accept_token(std::string_view text) {
    const bool is_match = !is_at_end() && peek_token().text == text;
    index_ += is_match ? 1 : 0;
    return is_match;
}

const Token& TokenCursor::expect_token(std::string_view text) {
    if (peek_token().text != text) {
        throw_expected(fmt::format("'{}'", text));
    }
    return read_token();
}

const Token& TokenCursor::expect_identifier(std::string_view description) {
    if (peek_token().kind != TokenKind::identifier) {
        throw_expected(description);
    }
    return read_token();
}

void TokenCursor::throw_expected(std::string_view description) const {
    throw_error(fmt::format("expected {}, but found {}", description,
                            is_at_end() ? std::string(end_name_)
                                        : fmt::format("'{}'", escape_for_message(peek_token().text))));
}

void TokenCursor::throw_error(std::string_view message) const {
    source_.throw_error(peek_token().offset, message);
}

} // namespace ac3::layout
