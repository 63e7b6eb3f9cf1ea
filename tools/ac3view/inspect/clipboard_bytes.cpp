#include "inspect/clipboard_bytes.hpp"

#include "core/encoding.hpp"
#include <ac3/jobs/find.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace ac3::view {

std::string format_clipboard_bytes(ByteSpan bytes, bool is_shift_jis) {
    return is_shift_jis ? to_utf8_lossy(bytes, "CP932") : fmt::format("{:02X}", fmt::join(bytes, " "));
}

std::optional<Bytes> parse_clipboard_bytes(std::string_view text, bool is_shift_jis) {
    try {
        const jobs::SearchPattern pattern =
            is_shift_jis ? jobs::SearchPattern::make_exact(jobs::encode_shift_jis(text))
                         : jobs::parse_hex_pattern(text);
        const bool has_wildcard =
            std::ranges::any_of(pattern.mask, [](std::uint8_t bits) { return bits != 0xFF; });
        return pattern.bytes.empty() || has_wildcard ? std::nullopt : std::optional(pattern.bytes);
    } catch (const UsageError&) {
        return std::nullopt;
    }
}

} // namespace ac3::view
