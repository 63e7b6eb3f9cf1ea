#pragma once

#include <ac3/core/bytes.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace ac3::io {

struct ProcessExit {
    bool succeeded = false;
    /// The terminating signal, or 0.
    int signal = 0;
    std::string stderr_text;
};

/// Runs `command` from PATH without a shell. Returns nullopt if the executable is not found.
/// `on_poll` receives the accumulated stderr several times per second; if it throws, the child is killed.
///
/// `write_input`, if set, produces the child's standard input. If the child closes that early, it has not
/// succeeded; the caller must ignore SIGPIPE.
[[nodiscard]] std::optional<ProcessExit> run_process(std::vector<std::string> command,
                                                     const std::function<void(std::string_view)>& on_poll,
                                                     const ByteProducer& write_input = {});

} // namespace ac3::io
