#include <ac3/jobs/find.hpp>

#include "core/encoding.hpp"
#include "core/text.hpp"

#include <algorithm>

namespace ac3::jobs {

SearchPattern parse_hex_pattern(std::string_view text) {
    const std::string lower = to_lower(text);
    SearchPattern pattern;
    for (std::string_view word : split_text(lower, " \t\r\n,:-\\")) {
        word.remove_prefix(word.starts_with("0x") ? 2 : word.starts_with('x') ? 1 : 0);
        std::string digits(word == "?" ? "??" : word);
        std::string mask_digits = digits;
        std::ranges::transform(digits, mask_digits.begin(), [](char c) { return c == '?' ? '0' : 'f'; });
        std::ranges::replace(digits, '?', '0');
        const std::optional<Bytes> word_bytes = parse_hex_pairs(digits);
        if (!word_bytes) {
            throw UsageError(
                "invalid pattern '{}': expected pairs of hexadecimal digits, such as '55 6c 7a 1a'", text);
        }
        append_bytes(pattern.bytes, *word_bytes);
        append_bytes(pattern.mask, parse_hex_pairs(mask_digits).value_or(Bytes()));
    }
    return pattern;
}

Bytes encode_shift_jis(std::string_view text) {
    // Code page 932 is a superset, but maps a few characters, such as the wave dash, to other code points.
    const std::optional<std::string> encoded =
        from_utf8(text, "CP932").or_else([&] { return from_utf8(text, "SHIFT_JIS"); });
    if (!encoded) {
        throw UsageError("'{}' has a character that Shift-JIS lacks", escape_for_message(text));
    }
    return to_bytes(as_bytes(*encoded));
}

} // namespace ac3::jobs
