#pragma once

#include <ac3/core/bytes.hpp>

#include <map>
#include <string>

namespace ac3::view {

/// Splits arbitrary bytes into Shift-JIS characters.
class ShiftJisDecoder {
public:
    struct Character {
        std::size_t offset = 0;
        /// UTF-8. Empty for a byte that starts no printable character.
        std::string_view text;
    };

    /// Returns the characters that start from `start_offset` up to `end_offset`.
    [[nodiscard]] std::vector<Character> decode_range(ByteSpan bytes, std::size_t start_offset,
                                                      std::size_t end_offset);

private:
    /// Returns no text unless `sequence`, of 1 or 2 bytes, is one printable character.
    std::string_view decode_sequence(ByteSpan sequence);

    /// Opening a converter for each visible byte would take milliseconds a frame.
    std::map<Bytes, std::string> text_by_sequence_;
};

} // namespace ac3::view
