#include "inspect/shift_jis_decoder.hpp"

#include "core/encoding.hpp"

#include <algorithm>
#include <ranges>

namespace ac3::view {
namespace {

bool is_printable_code_point(char32_t code_point) {
    const bool is_control = code_point < ' ' || (code_point > '~' && code_point <= 0xA0);
    const bool is_private_use = code_point >= 0xE000 && code_point <= 0xF8FF;
    return !is_control && !is_private_use;
}

} // namespace

std::string_view ShiftJisDecoder::decode_sequence(ByteSpan sequence) {
    const auto [entry, is_new] = text_by_sequence_.try_emplace(Bytes(std::from_range, sequence));
    if (is_new) {
        const std::string text = to_utf8(sequence, "CP932").value_or("");
        const std::u32string code_points = decode_utf8(text);
        entry->second = code_points.size() == 1 && is_printable_code_point(code_points.front()) ? text : "";
    }
    return entry->second;
}

std::vector<ShiftJisDecoder::Character>
ShiftJisDecoder::decode_range(ByteSpan bytes, std::size_t start_offset, std::size_t end_offset) {
    // A trail byte can look like a lead byte, so start early enough to be synchronised at `start_offset`.
    constexpr std::size_t look_behind_size = 256;
    std::vector<Character> characters;
    for (std::size_t offset = start_offset - std::min(start_offset, look_behind_size); offset < end_offset;) {
        const std::string_view single = decode_sequence(bytes.subspan(offset, 1));
        const std::string_view pair =
            single.empty() && offset + 1 < bytes.size() ? decode_sequence(bytes.subspan(offset, 2)) : "";
        if (offset >= start_offset) {
            characters.push_back({offset, pair.empty() ? single : pair});
        }
        offset += pair.empty() ? 1 : 2;
    }
    return characters;
}

} // namespace ac3::view
