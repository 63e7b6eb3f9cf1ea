#pragma once

#include <ac3/format/format.hpp>

namespace ac3::psx {

[[nodiscard]] const format::Format& get_tim_format();

} // namespace ac3::psx
