#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace ac3::mission {

/// Keyed by record index.
using Titles = std::map<std::size_t, std::string>;

/// Optional file of mission titles in a disc's root directory. The demo disc has one.
inline constexpr std::string_view titles_file_name = "TITLES.TXT";

[[nodiscard]] const Titles& get_japanese_titles();
/// Parses a file whose lines are a record index, a separator and a title. Appends to `warnings`, if it is not
/// null, a message for each line that is ignored, other than a blank line, a `#` comment or column headings.
[[nodiscard]] Titles parse_titles(std::string_view file_content,
                                  std::vector<std::string>* warnings = nullptr);

} // namespace ac3::mission
