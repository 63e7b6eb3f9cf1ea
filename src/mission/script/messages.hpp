#pragma once

#include "mission/records/record_io.hpp"

#include <array>

namespace ac3::mission {

struct TextLine {
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    /// UTF-8.
    std::string text;

    bool operator==(const TextLine&) const = default;
};

inline constexpr std::size_t message_count = 55;
/// At most two lines.
using Message = std::vector<TextLine>;
/// Child 5 of a European script variant: the HUD messages in five languages.
using Messages = std::array<std::array<Message, message_count>, 5>;

[[nodiscard]] ParseResult<Messages> parse_messages(ByteSpan bytes, ParseLog* log = nullptr);
/// Throws UsageError if a message has more than two lines or a character outside Latin-1.
[[nodiscard]] Bytes write_messages(const Messages& messages);

/// Parses a NUL-terminated Latin-1 string of a European menu or briefing, and returns it as UTF-8 without
/// carriage returns.
[[nodiscard]] ParseResult<std::string> parse_menu_string(ByteSpan bytes, ParseLog* log = nullptr);

} // namespace ac3::mission
