#pragma once

#include <ac3/io/progress.hpp>

#include <cstdio>

/// Platform-specific terminal and signal handling.
namespace ac3::tool {

[[nodiscard]] bool is_terminal(std::FILE* stream);

/// Sets standard output to binary mode on Windows. Elsewhere ignores SIGPIPE and SIGXFSZ, so that the write
/// fails instead of terminating the process and partial outputs are removed.
void configure_output_streams();

/// During its lifetime, SIGINT, SIGTERM and SIGHUP (SIGBREAK on Windows) cancel `progress`.
class CancelOnSignal {
public:
    explicit CancelOnSignal(io::Progress& progress);
    CancelOnSignal(const CancelOnSignal&) = delete;
    ~CancelOnSignal();

    /// Raises the received signal, if any, with its default action, so that a calling shell aborts its loop.
    static void reraise_signal();
};

} // namespace ac3::tool
