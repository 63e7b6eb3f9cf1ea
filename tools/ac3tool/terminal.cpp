#include "ac3tool/terminal.hpp"

#include <array>
#include <csignal>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>
#else
#include <unistd.h>
#endif

namespace ac3::tool {
namespace {

#ifdef _WIN32
constexpr std::array termination_signals{SIGINT, SIGTERM, SIGBREAK};
#else
constexpr std::array termination_signals{SIGINT, SIGTERM, SIGHUP};
#endif

std::atomic<io::Progress*> active_progress = nullptr;
std::atomic<int> received_signal = 0;

extern "C" void handle_signal(int signal) {
    received_signal = signal;
    if (io::Progress* progress = active_progress) {
        progress->cancel();
    }
}

} // namespace

#ifdef _WIN32

bool is_terminal(std::FILE* stream) {
    // Require a console that supports ANSI escape sequences.
    const auto console = reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream)));
    DWORD mode = 0;
    return GetConsoleMode(console, &mode) &&
           SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void configure_output_streams() {
    _setmode(_fileno(stdout), _O_BINARY);
    // Windows buffers a redirected standard error, which would reorder messages relative to standard output.
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    SetConsoleOutputCP(CP_UTF8);
}

#else

bool is_terminal(std::FILE* stream) {
    return isatty(fileno(stream)) != 0;
}

void configure_output_streams() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

#endif

CancelOnSignal::CancelOnSignal(io::Progress& progress) {
    active_progress = &progress;
    for (const int signal : termination_signals) {
        // nohup ignores SIGHUP; preserve that disposition.
        if (std::signal(signal, handle_signal) == SIG_IGN && signal == termination_signals.back()) {
            std::signal(signal, SIG_IGN);
        }
    }
}

CancelOnSignal::~CancelOnSignal() {
    active_progress = nullptr;
}

void CancelOnSignal::reraise_signal() {
    if (const int signal = received_signal; signal != 0) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

} // namespace ac3::tool
