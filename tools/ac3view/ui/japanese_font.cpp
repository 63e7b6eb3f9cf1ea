#include "ui/japanese_font.hpp"

#include "platform/log.hpp"
#include "platform/window.hpp"
#include <ac3/core/error.hpp>
#include <ac3/io/input_file.hpp>

#include <algorithm>
#include <array>

namespace ac3::view::ui {
namespace {

constexpr std::array japanese_font_paths{"/usr/share/fonts/truetype/fonts-japanese-gothic.ttf",
                                         "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
                                         "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
                                         "C:/Windows/Fonts/YuGothR.ttc", "C:/Windows/Fonts/msgothic.ttc"};

std::optional<SharedBytes> japanese_font;

/// True for the first UTF-8 byte of U+3000 to U+9FFF and of the full-width forms.
bool is_japanese_lead_byte(unsigned char byte) {
    return (byte >= 0xE3 && byte <= 0xE9) || byte == 0xEF;
}

SharedBytes read_japanese_font() {
    for (const char* path : japanese_font_paths) {
        try {
            SharedBytes font = io::read_file(path);
            log_event("font", path);
            return font;
        } catch (const Error&) {
            continue;
        }
    }
    return {};
}

} // namespace

void require_glyphs(std::string_view text) {
    if (!japanese_font && std::ranges::any_of(text, is_japanese_lead_byte)) {
        japanese_font = read_japanese_font();
        wake_main_thread();
    }
}

ByteSpan get_japanese_font() {
    return japanese_font ? ByteSpan(*japanese_font) : ByteSpan();
}

} // namespace ac3::view::ui
