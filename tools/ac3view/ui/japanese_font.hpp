#pragma once

#include <ac3/core/bytes.hpp>

/// The built-in fonts have no Japanese glyphs. A system font supplies them from the first time that one is
/// needed, because rasterising 3,000 glyphs would delay every start.
namespace ac3::view::ui {

/// Loads the font if `text` has a Japanese character.
void require_glyphs(std::string_view text);
/// Empty until the font is needed, and if the system has none.
[[nodiscard]] ByteSpan get_japanese_font();

} // namespace ac3::view::ui
