#pragma once

#include "dialogs/dialogs.hpp"

/// Runs a job that writes files on a worker thread, and reports its result. The window stays open until it
/// ends.
namespace ac3::view {

/// Copied into the write task, so that the user can continue editing while it runs.
struct WriteTarget {
    /// Without edits.
    std::shared_ptr<const source::Source> source;
    std::filesystem::path path;
    bool replace = false;

    [[nodiscard]] io::OutputPolicy get_output_policy() const { return source->output_policy(replace); }
};

struct WriteResult {
    /// Such as `Saved 2 files`.
    std::string summary;
    std::vector<std::string> warnings;
    /// Optional; called on the main thread.
    std::function<void()> on_success;
};

using WriteFunction = std::function<WriteResult(const WriteTarget&, io::Progress&)>;

/// `retry` is passed to report_failure().
void start_write_task(Session& session, const std::string& title, const WriteTarget& target,
                      const WriteFunction& write_output, const std::function<void()>& retry = {});
/// Prompts for the output path; `request.on_accept` is ignored.
void prompt_and_write(Session& session, FileRequest request, const WriteFunction& write_output);

/// Such as `0006` or `MAP01`.
[[nodiscard]] std::string make_file_stem(const source::SkyEntry& entry);
[[nodiscard]] std::vector<std::string> format_diagnostics(std::span<const io::Diagnostic> diagnostics);

} // namespace ac3::view
