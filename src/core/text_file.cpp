#include "core/text_file.hpp"

#include "core/encoding.hpp"

namespace ac3 {

bool has_utf16_byte_order_mark(ByteSpan bytes) {
    return as_text(bytes).starts_with("\xFF\xFE") || as_text(bytes).starts_with("\xFE\xFF");
}

std::string decode_text_file(ByteSpan bytes) {
    constexpr std::string_view byte_order_mark = "\uFEFF";
    const std::string text = to_utf8_lossy(bytes, has_utf16_byte_order_mark(bytes) ? "UTF-16" : "UTF-8");
    std::string result;
    for (std::size_t i = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0; i < text.size();
         ++i) {
        if (text[i] != '\r') {
            result += text[i];
        } else if (i + 1 == text.size() || text[i + 1] != '\n') {
            result += '\n';
        }
    }
    return result;
}

} // namespace ac3
