#include "ac3view/display.hpp"

#include "core/text.hpp"
#include <ac3/core/error.hpp>

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <fstream>
#include <spawn.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace ac3::test {

using namespace std::chrono_literals;

void wait_until(std::string_view description, const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + 2min;
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            throw Error("timed out waiting for {}", description);
        }
        std::this_thread::sleep_for(10ms);
    }
}

BackgroundProcess::BackgroundProcess(const std::vector<CommandArgument>& command) {
    // --pdeathsig kills the child process if the test process is killed.
    std::vector<CommandArgument> wrapped_command{"setpriv", "--pdeathsig", "KILL"};
    wrapped_command.insert(wrapped_command.end(), command.begin(), command.end());
    std::vector<char*> argv(wrapped_command.size() + 1);
    for (std::size_t i = 0; i < wrapped_command.size(); ++i) {
        argv[i] = wrapped_command[i].text.data();
    }
    posix_spawn_file_actions_t file_actions;
    posix_spawn_file_actions_init(&file_actions);
    posix_spawn_file_actions_addopen(&file_actions, STDOUT_FILENO,
                                     temporary_directory_.write_file("log", "").c_str(), O_WRONLY | O_APPEND,
                                     0);
    posix_spawn_file_actions_adddup2(&file_actions, STDOUT_FILENO, STDERR_FILENO);
    const int error_number =
        posix_spawnp(&process_id_, argv[0], &file_actions, nullptr, argv.data(), environ);
    posix_spawn_file_actions_destroy(&file_actions);
    if (error_number != 0) {
        throw Error("cannot spawn {}; check that it is installed", argv[0]);
    }
}

BackgroundProcess::~BackgroundProcess() {
    // Send SIGTERM first so that an X server removes its socket; escalate to SIGKILL after 50 attempts.
    for (int attempt_count = 0; !poll_exit_status(); ++attempt_count) {
        send_signal(attempt_count < 50 ? SIGTERM : SIGKILL);
        std::this_thread::sleep_for(10ms);
    }
}

std::string BackgroundProcess::read_log() const {
    // read_text() refuses a file that grows while it is read.
    std::ifstream log(temporary_directory_ / "log", std::ios::binary);
    return {std::istreambuf_iterator<char>(log), {}};
}

std::optional<int> BackgroundProcess::poll_exit_status() {
    if (int wait_status = 0; !exit_status_ && waitpid(process_id_, &wait_status, WNOHANG) == process_id_) {
        exit_status_ = WIFEXITED(wait_status) ? WEXITSTATUS(wait_status) : 128 + WTERMSIG(wait_status);
    }
    return exit_status_;
}

void BackgroundProcess::send_signal(int signal) const {
    if (!exit_status_) {
        kill(process_id_, signal);
    }
}

VirtualDisplay::VirtualDisplay(const std::string& size)
    : server_(
          {"Xvfb", "-displayfd", "1", "-screen", "0", size + "x24", "-nolisten", "tcp", "-noreset", "-r"}) {
    wait_until("Xvfb", [&] {
        const std::string log = server_.read_log();
        if (server_.poll_exit_status()) {
            throw Error("Xvfb exited: {}", log);
        }
        // With -displayfd, Xvfb prints its display number on a separate line when it is ready.
        for (const std::string_view line :
             split_text(std::string_view(log).substr(0, log.rfind('\n') + 1), "\n")) {
            if (parse_integer(line)) {
                return setenv("DISPLAY", fmt::format(":{}", line).c_str(), 1) == 0;
            }
        }
        return false;
    });
    setenv("SDL_VIDEODRIVER", "x11", 1);
}

} // namespace ac3::test
