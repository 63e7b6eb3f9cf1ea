#pragma once

#include <cerrno>
#include <string>
#include <system_error>

namespace ac3::io {

/// Returns the message for errno; iostreams do not report the cause of a failure.
inline std::string get_last_system_error() {
    return std::generic_category().message(errno);
}

} // namespace ac3::io
