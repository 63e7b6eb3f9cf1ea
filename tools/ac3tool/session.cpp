#include "ac3tool/session.hpp"

#include "ac3tool/json.hpp"
#include "ac3tool/progress_bar.hpp"
#include "ac3tool/terminal.hpp"
#include "cli/option_references.hpp"
#include "cli/program.hpp"
#include "core/text.hpp"
#include "io/files/system_error.hpp"

#include <cerrno>

namespace ac3::tool {
namespace {

/// Thrown when the reader of standard output, such as `head`, closes the pipe. It is not a failure.
class OutputClosed : public std::exception {};

} // namespace

Session::Session(bool json)
    : json_output_(json),
      progress_bar_(is_terminal(stderr) ? std::make_unique<ProgressBar>(progress_) : nullptr) {}

Session::~Session() = default;

int Session::run_command(const std::function<void(Session&)>& command) {
    configure_output_streams();
    const CancelOnSignal signal_guard(progress_);
    try {
        command(*this);
        flush();
        return failed_ ? cli::exit_failure : cli::exit_success;
    } catch (const OutputClosed&) {
        return failed_ ? cli::exit_failure : cli::exit_success;
    } catch (const std::exception& error) {
        output_buffer_.clear();
        const bool is_out_of_memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        // SIGINT also terminates child processes. Report the cancellation instead of the child's error.
        print_message(progress_.is_cancelled() ? "interrupted; no partial output file was left"
                      : is_out_of_memory       ? "out of memory"
                                               : error.what());
        progress_bar_.reset();
        CancelOnSignal::reraise_signal();
        return dynamic_cast<const UsageError*>(&error) != nullptr ? cli::exit_usage_error : cli::exit_failure;
    }
}

void Session::write(std::string_view data) {
    output_buffer_.append(data);
    flush_if_full();
}

void Session::flush_if_full() {
    constexpr std::size_t flush_threshold = 64 << 10;
    if (output_buffer_.size() >= flush_threshold) {
        progress_.throw_if_cancelled();
        flush();
    }
}

void Session::flush() {
    const auto progress_bar_lock = progress_bar_ ? progress_bar_->hide() : std::unique_lock<std::mutex>();
    if (std::fwrite(output_buffer_.data(), 1, output_buffer_.size(), stdout) != output_buffer_.size() ||
        std::fflush(stdout) != 0) {
        if (errno == EPIPE) {
            throw OutputClosed();
        }
        throw Error("cannot write to standard output: {}", io::get_last_system_error());
    }
    output_buffer_.clear();
}

void Session::print_message(std::string_view message) {
    if (output_buffer_.size() > 0) {
        flush();
    }
    const auto progress_bar_lock = progress_bar_ ? progress_bar_->hide() : std::unique_lock<std::mutex>();
    const std::string translated = cli::translate_option_references(message);
    std::string lines;
    for (const std::string_view line : split_text(translated, "\n")) {
        lines += fmt::format("{}{}\n", lines.empty() ? "ac3tool: " : "", replace_control_characters(line));
    }
    std::fputs(lines.c_str(), stderr);
}

void Session::report_diagnostics(const std::filesystem::path& file,
                                 std::span<const io::Diagnostic> diagnostics) {
    for (const io::Diagnostic& diagnostic : diagnostics) {
        print_message(fmt::format("{}: {}", convert_path_to_utf8(file), diagnostic.to_string()));
        set_failed();
    }
}

void Session::report_written_files(std::span<const std::filesystem::path> files) {
    if (json_output_) {
        write_json(*this, {{"files", convert_paths_to_json(files)}});
        return;
    }
    for (const std::filesystem::path& file : files) {
        print_message("wrote " + convert_path_to_utf8(file));
    }
}

} // namespace ac3::tool
