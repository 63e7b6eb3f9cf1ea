#include "platform/log.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

namespace ac3::view {
namespace {

bool log_enabled = false;

} // namespace

void enable_log() {
    log_enabled = true;
}

void log_event(std::string_view event, std::string_view detail) {
    if (log_enabled) {
        fmt::print(stderr, "{}: {}\n", event, replace_control_characters(detail));
        std::fflush(stderr);
    }
}

} // namespace ac3::view
