#include "ui/assets.hpp"

namespace ac3::view::ui {

ByteSpan get_strong_font() {
    static constexpr std::uint8_t bytes[] = {
#embed AC3_STRONG_FONT
    };
    return bytes;
}

ByteSpan get_mono_font() {
    static constexpr std::uint8_t bytes[] = {
#embed AC3_MONO_FONT
    };
    return bytes;
}

ByteSpan get_icon_png() {
    static constexpr std::uint8_t bytes[] = {
#embed "../ac3view.png"
    };
    return bytes;
}

} // namespace ac3::view::ui
