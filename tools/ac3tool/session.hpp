#pragma once

#include <ac3/io/node.hpp>
#include <ac3/io/progress.hpp>

#include <fmt/format.h>

#include <filesystem>

namespace ac3::tool {

class ProgressBar;

/// State of one command invocation: progress, standard output, standard error and exit status.
class Session {
public:
    explicit Session(bool json);
    ~Session();

    /// Runs `command`, prints any exception as an error message, and returns the exit status.
    [[nodiscard]] int run_command(const std::function<void(Session&)>& command);

    [[nodiscard]] bool is_json_output() const { return json_output_; }
    [[nodiscard]] io::Progress& get_progress() { return progress_; }

    /// Writes `data` to standard output through output_buffer_.
    void write(std::string_view data);
    template <class... Args>
    void print(fmt::format_string<Args...> format, Args&&... args) {
        fmt::format_to(fmt::appender(output_buffer_), format, std::forward<Args>(args)...);
        flush_if_full();
    }

    /// Writes `message` to standard error, after flushing standard output.
    void print_message(std::string_view message);
    /// Prints each diagnostic prefixed with `file`. Any diagnostic sets the exit status to 1.
    void report_diagnostics(const std::filesystem::path& file, std::span<const io::Diagnostic> diagnostics);
    /// Sets the exit status to 1 without printing a message.
    void set_failed() { failed_ = true; }
    /// Lists `files` on standard error, or as the complete JSON report with --json.
    void report_written_files(std::span<const std::filesystem::path> files);
    void report_written_files(const std::filesystem::path& file) { report_written_files({&file, 1}); }

private:
    void flush_if_full();
    void flush();

    bool json_output_;
    bool failed_ = false;
    fmt::memory_buffer output_buffer_;
    io::Progress progress_;
    std::unique_ptr<ProgressBar> progress_bar_;
};

} // namespace ac3::tool
