#pragma once

#include <ac3/core/bytes.hpp>

#include <string>

namespace ac3 {

[[nodiscard]] bool has_utf16_byte_order_mark(ByteSpan bytes);

/// Converts a UTF-8 file, or a UTF-16 file with a byte order mark, to UTF-8 with `\n` line endings and no
/// byte order mark. Invalid input becomes replacement_character.
[[nodiscard]] std::string decode_text_file(ByteSpan bytes);

} // namespace ac3
