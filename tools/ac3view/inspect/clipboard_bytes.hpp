#pragma once

#include <ac3/core/bytes.hpp>

#include <optional>
#include <string>

namespace ac3::view {

/// Returns hexadecimal pairs, or the decoded text if `is_shift_jis` is set.
[[nodiscard]] std::string format_clipboard_bytes(ByteSpan bytes, bool is_shift_jis);
/// The inverse of format_clipboard_bytes(), which also accepts `1a2b` and `0x1A, 0x2B`. Returns nullopt if
/// `text` is empty or invalid.
[[nodiscard]] std::optional<Bytes> parse_clipboard_bytes(std::string_view text, bool is_shift_jis);

} // namespace ac3::view
