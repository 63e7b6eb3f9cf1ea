#pragma once

#include "ac3tool/json.hpp"

#include <ac3/source/source.hpp>

namespace ac3::tool {

/// Prints one property per line, with name and value in aligned columns.
void print_properties(Session& session, std::span<const io::Property> properties);
/// Returns an object keyed by the snake_case property names, such as `boot_file`.
[[nodiscard]] Json convert_properties_to_json(std::span<const io::Property> properties);

} // namespace ac3::tool
