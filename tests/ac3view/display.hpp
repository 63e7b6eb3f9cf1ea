#pragma once

#include "support/process.hpp"

#include <functional>
#include <optional>

namespace ac3::test {

/// Polls until `condition` is true. Throws Error with `description` after a timeout of two minutes.
void wait_until(std::string_view description, const std::function<bool()>& condition);

/// A child process with stdout and stderr redirected to one log file. The destructor terminates it.
class BackgroundProcess {
public:
    explicit BackgroundProcess(const std::vector<CommandArgument>& command);
    BackgroundProcess(const BackgroundProcess&) = delete;
    ~BackgroundProcess();

    [[nodiscard]] std::string read_log() const;
    /// std::nullopt while the process is running.
    [[nodiscard]] std::optional<int> poll_exit_status();
    void send_signal(int signal) const;

private:
    TemporaryDirectory temporary_directory_;
    int process_id_ = 0;
    std::optional<int> exit_status_;
};

/// A private Xvfb server. The constructor sets DISPLAY to it.
class VirtualDisplay {
public:
    explicit VirtualDisplay(const std::string& size = "1280x720");

private:
    BackgroundProcess server_;
};

} // namespace ac3::test
