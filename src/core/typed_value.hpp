#pragma once

#include <array>
#include <cstdint>
#include <expected>
#include <string>
#include <string_view>
#include <vector>

/// Parses the values that users type, in both programs. A value is either read as intended or refused; it is
/// never truncated or clamped. Full-width characters and the Unicode minus sign are accepted everywhere.
namespace ac3 {

/// The error is a message that quotes the text and states the expected form.
template <class T>
using TypedValue = std::expected<T, std::string>;

/// Selects the unit suffixes that a number may have.
enum class Quantity : std::uint8_t {
    plain,
    /// `45°` or `45deg`.
    degrees,
    /// `150%` is 1.5.
    ratio,
    /// `2s`.
    seconds,
    /// No suffix. Values in the thousands are common, so `28.000` is ambiguous and refused.
    distance,
};

/// Accepts `12.5`, `12,5`, `1e3` and `0x100`. Refuses `1,250`, whose comma may separate thousands.
[[nodiscard]] TypedValue<double> parse_typed_number(std::string_view text,
                                                    Quantity quantity = Quantity::plain);
/// Like parse_typed_number() with Quantity::distance, for a whole number in [`minimum`, `maximum`].
[[nodiscard]] TypedValue<std::int64_t> parse_typed_integer(std::string_view text, std::int64_t minimum,
                                                           std::int64_t maximum);
/// Parses `1920x1080` or `1920×1080` into width and height. The caller checks their range.
[[nodiscard]] TypedValue<std::array<int, 2>> parse_typed_size(std::string_view text);
/// Parses `#f00`, `#ff0000` or `#ff000080` into 3 or 4 channels. `#` is optional before 6 or 8 digits.
[[nodiscard]] TypedValue<std::vector<std::uint8_t>> parse_typed_colour(std::string_view text);

/// Returns `text` trimmed and in lower case, with ASCII in place of full-width characters, dashes, `×` and
/// no-break spaces, and `deg` in place of `°`.
[[nodiscard]] std::string normalise_typed_text(std::string_view text);

} // namespace ac3
