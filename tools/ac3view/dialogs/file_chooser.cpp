#include "dialogs/dialogs.hpp"

#include "core/text.hpp"
#include "platform/log.hpp"
#include "ui/controls.hpp"
#include "ui/option_names.hpp"
#include <ac3/io/input_file.hpp>

#include <SDL_stdinc.h>
#include <fmt/format.h>

namespace ac3::view {
namespace {

namespace fs = std::filesystem;
using Kind = FileRequest::Kind;

struct DirectoryEntry {
    std::string name;
    bool is_directory = false;
    std::uint64_t size = 0;
};

std::vector<DirectoryEntry> read_directory_entries(const fs::path& directory, const io::Progress& progress) {
    std::vector<DirectoryEntry> entries;
    for (const fs::path& path : io::list_directory(directory)) {
        progress.throw_if_cancelled();
        std::error_code error;
        DirectoryEntry entry{convert_path_to_utf8(path.filename()), fs::is_directory(path, error)};
        const std::uint64_t size = fs::file_size(path, error);
        entry.size = error ? 0 : size;
        if (!entry.name.starts_with('.')) {
            entries.push_back(std::move(entry));
        }
    }
    std::ranges::stable_sort(entries, {}, [](const DirectoryEntry& entry) {
        return std::pair(!entry.is_directory, to_lower(entry.name));
    });
    return entries;
}

fs::path get_home_directory() {
    const char* home = SDL_getenv("HOME");
    home = home != nullptr ? home : SDL_getenv("USERPROFILE");
    return convert_utf8_to_path(home != nullptr ? home : "/");
}

/// Trims `text`, strips enclosing quotes and expands a leading `~`.
fs::path parse_path_input(std::string_view text) {
    text = trim_whitespace(text);
    if (text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\'')) {
        text = text.substr(1, text.size() - 2);
    }
    return text == "~" || text.starts_with("~/")
               ? get_home_directory() += convert_utf8_to_path(text.substr(1))
               : convert_utf8_to_path(text);
}

std::string get_lower_case_extension(const fs::path& path) {
    return to_lower(convert_path_to_utf8(path.extension()));
}

class FileChooser {
public:
    FileChooser(Session& session, FileRequest request) : session_(session), request_(std::move(request)) {
        std::error_code ignored_error;
        const fs::path start = request_.default_path.parent_path();
        change_directory(!start.empty()                    ? start
                         : !session.last_directory.empty() ? session.last_directory
                                                           : fs::current_path(ignored_error));
        name_ = convert_path_to_utf8(request_.default_path.filename());
        if (request_.kind == Kind::new_file && request_.extensions.empty() &&
            request_.default_path.has_extension()) {
            request_.extensions = {get_lower_case_extension(request_.default_path)};
        }
    }

    bool draw() {
        ui::draw_paragraph(request_.description);
        draw_path_bar();
        const bool file_activated = draw_entries();
        if (ImGui::IsWindowAppearing() || std::exchange(needs_focus_, false)) {
            ImGui::SetKeyboardFocusHere();
        }
        if (ui::draw_text_input("A file name or a full path", name_)) {
            validation_error_.clear();
        }
        options_error_ = request_.draw_options ? request_.draw_options() : "";
        if (is_save_dialog() && request_.kind != Kind::mod) {
            ui::draw_checkbox(ui::replace_files_label, replace_, "The source's own files are never replaced");
            ImGui::SameLine(0, ui::scale_px(16));
        }
        ui::draw_label(options_error_.empty() ? validation_error_ : options_error_, ui::colour::error);
        const char* accept_label = request_.kind == Kind::mod                       ? "Choose"
                                   : is_save_dialog()                               ? "Save"
                                   : name_.empty() && request_.kind == Kind::source ? "Open this directory"
                                                                                    : "Open";
        const std::optional<std::size_t> button_index =
            draw_dialog_buttons(session_, {"Cancel", accept_label});
        return button_index == 0 || ((file_activated || button_index) && try_accept());
    }

private:
    [[nodiscard]] bool is_save_dialog() const {
        return request_.kind != Kind::source && request_.kind != Kind::existing_file;
    }

    void change_directory(const fs::path& directory) {
        directory_ = make_absolute_path(directory);
        name_ = is_save_dialog() ? name_ : "";
        validation_error_.clear();
    }

    void draw_path_bar() {
        if (ui::draw_button("↑", "Parent directory", directory_.has_relative_path())) {
            change_directory(directory_.parent_path());
        }
        ImGui::SameLine(0, ui::scale_px(2));
        if (ui::draw_button("Home")) {
            change_directory(get_home_directory());
        }
        ImGui::SameLine();
        ui::draw_label(convert_path_to_utf8(directory_), ui::colour::text);
    }

    /// Returns whether a file was double-clicked.
    bool draw_entries() {
        const auto* entries = entries_.get_or_load(session_.tasks, directory_, "Reading the directory",
                                                   [directory = directory_](io::Progress& progress) {
                                                       return read_directory_entries(directory, progress);
                                                   });
        const ImVec2 size(0, std::min(ui::scale_px(300), ImGui::GetIO().DisplaySize.y - ui::scale_px(320)));
        if (entries == nullptr) {
            const ui::ScopedChildWindow region("pending", size);
            ui::draw_pending_state(entries_);
            return false;
        }
        bool file_activated = false;
        if (ImGui::BeginTable(convert_path_to_utf8(directory_).c_str(), 2,
                              ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_BordersOuter,
                              size)) {
            ImGui::TableSetupColumn("Name");
            ImGui::TableSetupColumn("Size", ImGuiTableColumnFlags_WidthFixed, ui::scale_px(90));
            ui::draw_visible_rows(entries->size(),
                                  [&](std::size_t i) { file_activated |= draw_entry(i, (*entries)[i]); });
            ImGui::EndTable();
        }
        return file_activated;
    }

    bool draw_entry(std::size_t index, const DirectoryEntry& entry) {
        ImGui::TableNextColumn();
        const bool clicked = ui::draw_selectable_row(index, entry.name == name_) && !entries_.is_running();
        const bool is_double_click = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
        ui::draw_text(entry.name, entry.is_directory ? ui::colour::accent : ui::colour::text);
        ImGui::TableNextColumn();
        ui::draw_right_aligned_text(entry.is_directory ? "directory" : format_byte_size(entry.size),
                                    ui::colour::dim);
        if (!clicked) {
            return false;
        }
        if (entry.is_directory && is_double_click) {
            name_ = request_.kind == Kind::new_file ? name_ : "";
            change_directory(directory_ / convert_utf8_to_path(entry.name));
        } else if (!entry.is_directory || request_.kind != Kind::new_file) {
            name_ = entry.name;
        }
        return is_double_click && !entry.is_directory;
    }

    bool try_accept() {
        if (!options_error_.empty()) {
            log_event("refused", options_error_);
            return false;
        }
        const fs::path input_path = parse_path_input(name_);
        fs::path path = input_path.empty() ? directory_ : (directory_ / input_path).lexically_normal();
        std::error_code ignored_error;
        if (!request_.extensions.empty() && !path.has_extension() && !fs::is_directory(path, ignored_error)) {
            path += request_.extensions.front();
        }
        const fs::file_status status = fs::status(path, ignored_error);
        needs_focus_ = true;
        if (fs::is_directory(status) && request_.kind != Kind::output_directory &&
            request_.kind != Kind::mod && (!input_path.empty() || request_.kind != Kind::source)) {
            name_.clear();
            change_directory(path);
        } else if (!is_save_dialog() && !fs::exists(status)) {
            validation_error_ = "The file does not exist.";
        } else if (!request_.extensions.empty() && !request_.accepts_other_extensions &&
                   !std::ranges::contains(request_.extensions, get_lower_case_extension(path))) {
            validation_error_ =
                fmt::format("The extension must be {}.", fmt::join(request_.extensions, " or "));
        } else if (request_.kind == Kind::new_file && fs::exists(status) && !replace_) {
            validation_error_ = "The file exists. Choose another name, or allow replacing.";
        } else {
            session_.last_directory = path.parent_path();
            request_.on_accept(path, replace_);
            return true;
        }
        if (!validation_error_.empty()) {
            log_event("refused", validation_error_);
        }
        return false;
    }

    Session& session_;
    FileRequest request_;
    fs::path directory_;
    std::string name_;
    bool replace_ = false;
    bool needs_focus_ = false;
    std::string validation_error_;
    std::string options_error_;
    AsyncValue<fs::path, std::vector<DirectoryEntry>> entries_;
};

} // namespace

void choose_file(Session& session, FileRequest request) {
    std::string title = request.title;
    const auto chooser = std::make_shared<FileChooser>(session, std::move(request));
    session.show_dialog({std::move(title), 640, [chooser] { return chooser->draw(); }});
}

} // namespace ac3::view
