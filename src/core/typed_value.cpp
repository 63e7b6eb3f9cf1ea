#include "core/typed_value.hpp"

#include "core/encoding.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

namespace ac3 {
namespace {

std::unexpected<std::string> refuse_text(std::string_view text, std::string_view cause) {
    return std::unexpected(fmt::format("'{}' {}", escape_for_message(text), cause));
}

bool remove_unit_suffix(std::string_view& text, std::string_view suffix) {
    const bool has_suffix = text.ends_with(suffix);
    if (has_suffix) {
        text = trim_whitespace(text.substr(0, text.size() - suffix.size()));
    }
    return has_suffix;
}

/// True if `number` is 1 to 3 digits, `separator` and exactly 3 digits, without a leading zero.
bool may_separate_thousands(std::string_view number, char separator) {
    number.remove_prefix(number.starts_with('-') || number.starts_with('+') ? 1 : 0);
    const std::size_t offset = number.find(separator);
    return offset >= 1 && offset <= 3 && number.size() == offset + 4 && !number.starts_with('0') &&
           std::ranges::count_if(number, [](char c) { return c >= '0' && c <= '9'; }) ==
               std::ssize(number) - 1;
}

} // namespace

std::string normalise_typed_text(std::string_view text) {
    constexpr char32_t full_width_offset = U'！' - U'!';
    std::string result;
    for (const char32_t c : decode_utf8(trim_whitespace(text))) {
        if (c >= U'！' && c <= U'～') {
            result += static_cast<char>(c - full_width_offset);
        } else if (c == U'−' || c == U'–') {
            result += '-';
        } else if (c == U'×') {
            result += 'x';
        } else if (c == U'°' || c == U'º') {
            result += "deg";
        } else if (c == U'\u00A0' || c == U'\u202F' || c == U'\u3000') {
            result += ' ';
        } else {
            result += c < 0x80 ? static_cast<char>(c) : '?';
        }
    }
    return to_lower(trim_whitespace(result));
}

TypedValue<double> parse_typed_number(std::string_view text, Quantity quantity) {
    std::string normalised = normalise_typed_text(text);
    std::string_view number = normalised;
    const double divisor = quantity == Quantity::ratio && remove_unit_suffix(number, "%") ? 100 : 1;
    if (quantity == Quantity::degrees || quantity == Quantity::seconds) {
        remove_unit_suffix(number, quantity == Quantity::degrees ? "deg" : "s");
    }
    if (const std::optional<std::int64_t> integer = parse_integer(number)) {
        return static_cast<double>(*integer) / divisor;
    }
    if (may_separate_thousands(number, ',') ||
        (quantity == Quantity::distance && may_separate_thousands(number, '.'))) {
        return refuse_text(text, "is ambiguous: omit a thousands separator, or write a fraction with more or "
                                 "fewer than 3 decimals");
    }
    std::ranges::replace(normalised, ',', '.');
    number.remove_prefix(number.starts_with('+') && !number.starts_with("+-") ? 1 : 0);
    double value = 0;
    const char* const end = std::to_address(number.end());
    const auto parsed = std::from_chars(std::to_address(number.begin()), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) {
        return refuse_text(text, "is not a number such as 12.5");
    }
    return value / divisor;
}

TypedValue<std::int64_t> parse_typed_integer(std::string_view text, std::int64_t minimum,
                                             std::int64_t maximum) {
    std::optional<std::int64_t> integer = parse_integer(normalise_typed_text(text));
    if (!integer) {
        // Above 2^53 a double does not hold every integer.
        constexpr double exact_limit = 0x1p53;
        const TypedValue<double> number = parse_typed_number(text, Quantity::distance);
        if (number && std::abs(*number) < exact_limit && *number == std::trunc(*number)) {
            integer = static_cast<std::int64_t>(*number);
        }
    }
    if (!integer || *integer < minimum || *integer > maximum) {
        return refuse_text(text, fmt::format("is not an integer from {} to {}", minimum, maximum));
    }
    return *integer;
}

TypedValue<std::array<int, 2>> parse_typed_size(std::string_view text) {
    constexpr int maximum = std::numeric_limits<int>::max();
    const std::string normalised = normalise_typed_text(text);
    const std::size_t separator_offset = normalised.find_first_of("x*") != std::string::npos
                                             ? normalised.find_first_of("x*")
                                             : normalised.find_first_of(", ");
    if (separator_offset != std::string::npos) {
        const auto width = parse_typed_integer(normalised.substr(0, separator_offset), 0, maximum);
        const auto height = parse_typed_integer(normalised.substr(separator_offset + 1), 0, maximum);
        if (width && height) {
            return std::array{static_cast<int>(*width), static_cast<int>(*height)};
        }
    }
    return refuse_text(text, "is not a size in the form WxH, such as 1920x1080");
}

TypedValue<std::vector<std::uint8_t>> parse_typed_colour(std::string_view text) {
    std::string digits = normalise_typed_text(text);
    if (digits.starts_with('#')) {
        digits = digits.size() == 4 ? fmt::format("{0}{0}{1}{1}{2}{2}", digits[1], digits[2], digits[3])
                                    : digits.substr(1);
    }
    std::optional<std::vector<std::uint8_t>> channels = parse_hex_pairs(digits);
    if (!channels || (channels->size() != 3 && channels->size() != 4)) {
        return refuse_text(text, "is not a colour in the form #rrggbb");
    }
    return std::move(*channels);
}

} // namespace ac3
