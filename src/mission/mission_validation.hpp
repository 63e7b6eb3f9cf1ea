#pragma once

#include <ac3/core/bytes.hpp>

#include <string>

namespace ac3::mission {

/// Checks the compression of each slot, and the rules that relate one slot to another. A slot that does not
/// parse is left to its own format's validation.
[[nodiscard]] std::vector<std::string> validate_mission(ByteSpan bytes);

} // namespace ac3::mission
