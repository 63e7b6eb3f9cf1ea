#include "actions/write_task.hpp"

#include "core/text.hpp"

namespace ac3::view {

void start_write_task(Session& session, const std::string& title, const WriteTarget& target,
                      const WriteFunction& write_output, const std::function<void()>& retry) {
    const auto run_task = [&session, title, target,
                           write_output](io::Progress& progress) -> CompletionCallback {
        return [&session, title, path = target.path, write_result = write_output(target, progress)] {
            const std::string message =
                fmt::format("{} to {}", write_result.summary, convert_path_to_utf8(path));
            session.set_status(message);
            if (!write_result.warnings.empty()) {
                show_list(session, title, message + ", with warnings:", write_result.warnings);
            }
            if (write_result.on_success) {
                write_result.on_success();
            }
        };
    };
    std::erase_if(session.write_tasks, [](const TaskHandle& task) { return !task.is_running(); });
    session.write_tasks.push_back(
        session.tasks.start_task(title, run_task, [&session, retry](const std::string& message) {
            session.close_requested = false;
            report_failure(session, "Nothing was written", message, retry);
        }));
}

void prompt_and_write(Session& session, FileRequest request, const WriteFunction& write_output) {
    request.on_accept = [&session, source = session.document->get_source(), title = request.title,
                         write_output](const std::filesystem::path& path, bool replace) {
        start_write_task(session, title, {source, path, replace}, write_output);
    };
    choose_file(session, std::move(request));
}

std::string make_file_stem(const source::SkyEntry& entry) {
    return entry.record        ? io::format_slot_name(*entry.record)
           : entry.key.empty() ? "sky"
                               : escape_file_name(entry.key);
}

std::vector<std::string> format_diagnostics(std::span<const io::Diagnostic> diagnostics) {
    std::vector<std::string> lines;
    std::ranges::transform(diagnostics, std::back_inserter(lines), &io::Diagnostic::to_string);
    return lines;
}

} // namespace ac3::view
