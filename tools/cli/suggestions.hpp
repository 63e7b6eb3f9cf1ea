#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ac3::cli {

/// Returns `; did you mean 'extract'?` with the `names` of commands or options that are closest to the
/// mistyped `argument`, or an empty string if none is close.
[[nodiscard]] std::string format_suggestion(std::string_view argument, std::span<const std::string> names);

} // namespace ac3::cli
