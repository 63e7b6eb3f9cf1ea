#pragma once

#include <string_view>

namespace ac3::view {

void enable_log();
/// Writes `event: detail` to standard error if enable_log() has been called.
void log_event(std::string_view event, std::string_view detail);

} // namespace ac3::view
