#pragma once

#include <ac3/core/bytes.hpp>

#include <optional>
#include <string>

namespace ac3 {

/// Converts `bytes` from the iconv `encoding` to UTF-8. Returns nullopt if the conversion fails.
[[nodiscard]] std::optional<std::string> to_utf8(ByteSpan bytes, const char* encoding);

inline constexpr std::string_view replacement_character = "\uFFFD";
/// Like to_utf8(), but converts each invalid byte to replacement_character.
[[nodiscard]] std::string to_utf8_lossy(ByteSpan bytes, const char* encoding);

/// Converts UTF-8 `text` to the iconv `encoding`. Returns nullopt if it lacks one of the characters.
[[nodiscard]] std::optional<std::string> from_utf8(std::string_view text, const char* encoding);

/// Returns the code points of `text`. Text that is not valid UTF-8 is escaped first.
[[nodiscard]] std::u32string decode_utf8(std::string_view text);

/// Returns `text` in printable form for a message. Text that is not valid UTF-8 is escaped.
[[nodiscard]] std::string escape_for_message(std::string_view text);

} // namespace ac3
