#include "actions/recovery.hpp"

#include "actions/actions.hpp"
#include "actions/editing.hpp"
#include "core/text.hpp"
#include "dialogs/dialogs.hpp"
#include "ui/controls.hpp"

#include <ranges>

namespace ac3::view {

EditRecovery::EditRecovery(Session& session, const std::filesystem::path& state_directory)
    : session_(session),
      directory_(state_directory.empty() ? state_directory : state_directory / "recovery") {}

void EditRecovery::update() {
    if (directory_.empty() || !session_.document) {
        return;
    }
    try {
        store_edits();
        if (!std::exchange(has_offered_, true)) {
            offer_abandoned_edits();
        }
    } catch (const Error& error) {
        session_.set_status(
            fmt::format("Unsaved edits cannot be protected against a crash: {}", error.what()));
    }
}

void EditRecovery::store_edits() {
    const Document& document = *session_.document;
    const std::tuple state(document.get_source(), document.get_mod_paths(), document.edits.get_revision(),
                           document.edits.has_unsaved_changes());
    if (std::exchange(stored_state_, state) != state) {
        const auto mod_paths = document.get_mod_paths() | std::views::transform(make_absolute_path) |
                               std::ranges::to<std::vector>();
        file_.write(
            {make_absolute_path(document.get_request().path), mod_paths, document.edits.get_unsaved_files()});
    }
}

void EditRecovery::offer_abandoned_edits() {
    const std::vector<mod::AbandonedEdits> candidates = mod::find_abandoned_edits(directory_);
    if (candidates.empty()) {
        return;
    }
    const auto same_source =
        std::ranges::find(candidates, make_absolute_path(session_.document->get_request().path),
                          [](const mod::AbandonedEdits& edits) { return edits.data.source_path; });
    const mod::AbandonedEdits& abandoned =
        same_source != candidates.end() ? *same_source : candidates.front();
    session_.show_dialog(
        {"Recover unsaved edits?", 480, [this, abandoned] {
             const mod::RecoveryData& data = abandoned.data;
             ui::draw_paragraph(fmt::format(
                 "ac3view ended with unsaved edits to {} of {}.", format_count(data.files.size(), "file"),
                 data.source_path.empty() ? "the demo" : convert_path_to_utf8(data.source_path)));
             const auto button_index = draw_dialog_buttons(session_, {"Discard", "Ask next time", "Recover"});
             const bool is_discarded = button_index == 0 || session_.pressed_chord == KeyChord{SDLK_d, true};
             if (is_discarded) {
                 mod::discard_abandoned_edits(abandoned.directory);
             } else if (button_index == 2) {
                 recover_edits(abandoned);
             }
             return is_discarded || button_index;
         }});
}

void EditRecovery::recover_edits(const mod::AbandonedEdits& abandoned) {
    const mod::RecoveryData& data = abandoned.data;
    OpenRequest request = session_.document->get_request();
    if (make_absolute_path(request.path) != data.source_path) {
        request = {data.source_path};
    }
    request.addition_paths = data.mod_paths;
    // The abandoned copy is discarded only after this process has stored its own.
    const auto replace_copy = [this, abandoned] {
        try {
            store_edits();
            mod::discard_abandoned_edits(abandoned.directory);
        } catch (const Error& error) {
            session_.set_status(error.what());
        }
    };
    const auto get_edits = [files = data.files](const source::Source&, const mod::EditOptions&,
                                                io::Progress&) {
        return EditBatch{files, "Recovered the edits to " + format_count(files.size(), "file")};
    };
    start_open_task(session_, request, {}, [this, get_edits, replace_copy] {
        start_edit_task(session_, "The edits were not recovered", get_edits, replace_copy);
    });
}

} // namespace ac3::view
