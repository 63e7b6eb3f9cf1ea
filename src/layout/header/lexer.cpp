#include "layout/header/tokens.hpp"

#include <tao/pegtl/ascii.hpp>
#include <tao/pegtl/memory_input.hpp>
#include <tao/pegtl/parse.hpp>
#include <tao/pegtl/rules.hpp>
#include <tao/pegtl/utf8.hpp>

#include <utility>

namespace ac3::layout {
namespace {

/// The lexical grammar. Declarations are parsed from tokens, because macros expand between the two stages.
namespace grammar {

namespace peg = tao::pegtl;

using LineBreak = peg::sor<peg::string<'\r', '\n'>, peg::one<'\r', '\n'>>;
using LineCharacter = peg::not_one<'\r', '\n'>;
using Blanks = peg::plus<peg::blank>;
template <char Quote>
using Quoted =
    peg::seq<peg::one<Quote>,
             peg::star<peg::sor<peg::seq<peg::one<'\\'>, LineCharacter>, peg::not_one<Quote, '\r', '\n'>>>,
             peg::one<Quote>>;

/// Includes the no-break space of text copied from a web page, and the byte order mark.
struct Space : peg::sor<peg::utf8::one<U' ', U'\t', U'\f', U'\v', U'\x1A', U'\u00A0', U'\u3000', U'\uFEFF'>,
                        peg::seq<peg::one<'\\'>, LineBreak>> {};
struct Newline : peg::seq<LineBreak> {};
struct Comment : peg::sor<peg::seq<peg::two<'/'>, peg::star<LineCharacter>>,
                          peg::seq<peg::string<'/', '*'>, peg::until<peg::string<'*', '/'>>>> {};
struct UnterminatedComment : peg::string<'/', '*'> {};

struct Ac3Pragma
    : peg::seq<peg::one<'#'>, peg::opt<Blanks>, peg::istring<'p', 'r', 'a', 'g', 'm', 'a'>, Blanks,
               peg::istring<'a', 'c', '3'>,
               peg::star<peg::not_at<peg::blank, peg::one<'/'>, peg::one<'/', '*'>>, LineCharacter>> {
    static constexpr TokenKind kind = TokenKind::ac3_pragma;
};
struct Identifier : peg::seq<peg::identifier> {
    static constexpr TokenKind kind = TokenKind::identifier;
};
struct Number : peg::seq<peg::digit, peg::star<peg::sor<peg::identifier_other, peg::one<'.'>>>> {
    static constexpr TokenKind kind = TokenKind::number;
};
struct Character : Quoted<'\''> {
    static constexpr TokenKind kind = TokenKind::character;
};
struct Other : peg::sor<Quoted<'"'>, peg::two<'<'>, peg::two<'>'>, peg::two<'&'>, peg::two<'|'>,
                        peg::seq<peg::one<'<', '>', '=', '!'>, peg::one<'='>>, peg::utf8::any, peg::any> {
    static constexpr TokenKind kind = TokenKind::other;
};

struct File : peg::star<peg::sor<Space, Newline, Comment, UnterminatedComment, Ac3Pragma, Identifier, Number,
                                 Character, Other>> {};

} // namespace grammar

struct TokenCollector {
    const HeaderText& source;
    std::vector<Token> tokens;
    std::string_view pending_comment;
    bool line_has_token = false;
    bool line_has_comment = false;

    void add_token(TokenKind kind, std::string_view text) {
        tokens.push_back({.kind = kind,
                          .text = text,
                          .offset = static_cast<std::size_t>(text.data() - source.text.data()),
                          .starts_line = !std::exchange(line_has_token, true),
                          .leading_comment = std::exchange(pending_comment, {})});
    }

    void add_comment(std::string_view text) {
        line_has_comment = true;
        if (line_has_token) {
            tokens.back().trailing_comment = text;
        } else {
            pending_comment = {pending_comment.empty() ? text.begin() : pending_comment.begin(), text.end()};
        }
    }

    void end_line() {
        // A blank line detaches the comments above it.
        if (!line_has_comment) {
            pending_comment = {};
        }
        line_has_token = false;
        line_has_comment = false;
    }
};

template <class Rule>
struct TokenAction : tao::pegtl::nothing<Rule> {};

template <class Rule>
    requires requires { Rule::kind; }
struct TokenAction<Rule> {
    static void apply(const auto& input, TokenCollector& collector) {
        collector.add_token(Rule::kind, input.string_view());
    }
};

template <>
struct TokenAction<grammar::Newline> {
    static void apply0(TokenCollector& collector) { collector.end_line(); }
};

template <>
struct TokenAction<grammar::Comment> {
    static void apply(const auto& input, TokenCollector& collector) {
        collector.add_comment(input.string_view());
    }
};

template <>
struct TokenAction<grammar::UnterminatedComment> {
    static void apply(const auto& input, const TokenCollector& collector) {
        collector.source.throw_error(input.begin() - collector.source.text.data(),
                                     "expected '*/' to end this comment");
    }
};

} // namespace

std::vector<Token> tokenise_header(const HeaderText& source) {
    tao::pegtl::memory_input<tao::pegtl::tracking_mode::lazy> input(source.text, source.file_name);
    TokenCollector collector{source};
    tao::pegtl::parse<grammar::File, TokenAction>(input, collector);
    return std::move(collector.tokens);
}

} // namespace ac3::layout
