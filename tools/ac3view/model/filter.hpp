#pragma once

#include "core/text.hpp"

namespace ac3::view {

/// Whether `text` contains the trimmed `filter`, ignoring case.
[[nodiscard]] inline bool matches_filter(std::string_view text, std::string_view filter) {
    return to_lower(text).contains(to_lower(trim_whitespace(filter)));
}

} // namespace ac3::view
