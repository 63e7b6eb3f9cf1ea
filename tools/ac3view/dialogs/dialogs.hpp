#pragma once

#include "model/session.hpp"

namespace ac3::view {

/// Draws the session's topmost dialog, if it has one.
void draw_dialog(Session& session);

/// Draws right-aligned buttons; the last is the default, activated by Enter. Returns the pressed index.
[[nodiscard]] std::optional<std::size_t> draw_dialog_buttons(Session& session,
                                                             std::initializer_list<const char*> labels);

/// A button of an error dialog that removes the error's cause.
struct Remedy {
    const char* label;
    std::function<void()> apply;
};

/// A cancellation only sets the status text.
void show_error(Session& session, const std::string& title, const std::string& message,
                std::vector<Remedy> remedies);
/// Shows `message` in an error dialog. A cancellation only sets the status text. If `retry` is set and
/// `message` names an edit option, a button enables that option and calls `retry`.
void report_failure(Session& session, const std::string& title, const std::string& message,
                    const std::function<void()>& retry = {});
/// Shows a dialog with `summary` above a scrollable list of `lines`.
void show_list(Session& session, const std::string& title, const std::string& summary,
               std::vector<std::string> lines);
void show_diagnostics(Session& session);
void show_file_errors(Session& session);
void show_sky_copy_dialog(Session& session);
void show_source_properties(Session& session);
void show_shortcuts(Session& session);
void show_about(Session& session);
void show_export_dialog(Session& session);

struct FileRequest {
    enum class Kind { source, existing_file, new_file, output_directory, mod };

    Kind kind = Kind::source;
    std::string title;
    std::string description;
    /// A file name or a full path.
    std::filesystem::path default_path;
    /// `replace` says whether existing files may be replaced.
    std::function<void(const std::filesystem::path& path, bool replace)> on_accept;
    /// For Kind::new_file: lower case, with the dot. Empty selects the extension of `default_path`. The first
    /// is appended to a name that has none, and any other is refused.
    std::vector<std::string> extensions;
    /// Set if the job that writes the file checks the extension.
    bool accepts_other_extensions = false;
    /// Optional; draws the controls for the output below the file name. Returns an error message while they
    /// are invalid.
    std::function<std::string()> draw_options;
};

void choose_file(Session& session, FileRequest request);

} // namespace ac3::view
