#pragma once

#include <ac3/sky/view.hpp>

namespace ac3::cli {

/// The arguments of `ac3tool sky render` that reproduce `view`. None needs shell quoting.
[[nodiscard]] std::vector<std::string> format_render_arguments(const sky::View& view);
/// The same for `ac3tool mission render`.
[[nodiscard]] std::vector<std::string> format_mission_render_arguments(const sky::View& view,
                                                                       std::size_t variant_index);

} // namespace ac3::cli
