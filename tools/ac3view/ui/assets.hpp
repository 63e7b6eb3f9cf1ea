#pragma once

#include <ac3/core/bytes.hpp>

/// Files embedded in the executable.
namespace ac3::view::ui {

[[nodiscard]] ByteSpan get_strong_font();
[[nodiscard]] ByteSpan get_mono_font();
[[nodiscard]] ByteSpan get_icon_png();

} // namespace ac3::view::ui
