#include "core/encoding.hpp"

#include "core/text.hpp"

#include <iconv.h>

namespace ac3 {
namespace {

/// Fails on invalid input, unless there is a `replacement` (of at most 4 bytes) for each invalid byte.
std::optional<std::string> convert_encoding(ByteSpan bytes, const char* from, const char* to,
                                            std::string_view replacement = {}) {
    iconv_t converter = iconv_open(to, from);
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return std::nullopt;
    }
    const std::unique_ptr<void, int (*)(iconv_t)> converter_guard(converter, iconv_close);
    std::string input(as_text(bytes));
    std::string output(4 * input.size(), '\0');
    char* in = input.data();
    char* out = output.data();
    std::size_t input_remaining = input.size();
    std::size_t output_remaining = output.size();
    while (iconv(converter, &in, &input_remaining, &out, &output_remaining) == static_cast<std::size_t>(-1)) {
        if (replacement.empty() || output_remaining < replacement.size()) {
            return std::nullopt;
        }
        out += replacement.copy(out, replacement.size());
        output_remaining -= replacement.size();
        ++in;
        --input_remaining;
    }
    return output.substr(0, output.size() - output_remaining);
}

} // namespace

std::optional<std::string> to_utf8(ByteSpan bytes, const char* encoding) {
    return convert_encoding(bytes, encoding, "UTF-8");
}

std::string to_utf8_lossy(ByteSpan bytes, const char* encoding) {
    return convert_encoding(bytes, encoding, "UTF-8", replacement_character).value_or("");
}

std::optional<std::string> from_utf8(std::string_view text, const char* encoding) {
    return convert_encoding(as_bytes(text), "UTF-8", encoding);
}

std::u32string decode_utf8(std::string_view text) {
    const std::string units =
        convert_encoding(as_bytes(escape_for_message(text)), "UTF-8", "UTF-32LE").value_or("");
    std::u32string code_points;
    for (std::size_t offset = 0; offset < units.size(); offset += sizeof(char32_t)) {
        code_points += load_le<char32_t>(&as_bytes(units)[offset]);
    }
    return code_points;
}

std::string escape_for_message(std::string_view text) {
    return replace_control_characters(to_utf8(as_bytes(text), "UTF-8").value_or(escape_file_name(text)));
}

} // namespace ac3
