// The members of Document that follow its mods and layout files.
#include "model/document.hpp"

#include <ranges>

namespace ac3::view {

std::shared_ptr<const source::Source> Document::get_edited_source() const {
    if (std::exchange(edited_source_revision_, edits.get_revision()) != edits.get_revision() ||
        !edited_source_) {
        edited_source_ =
            std::make_shared<source::Source>(mod::make_edited_source(*get_source(), edits.get_overlay()));
    }
    return edited_source_;
}

std::vector<std::filesystem::path> Document::get_mod_paths() const {
    return mod::is_patchable(*get_source()) ? get_request().addition_paths
                                            : std::vector<std::filesystem::path>();
}

void Document::set_mod_paths(std::vector<std::filesystem::path> mod_paths) {
    opened_.request.addition_paths = std::move(mod_paths);
    restart_mod_monitor();
}

void Document::set_edit_options(mod::EditOptions options) {
    opened_.request.edit_options = options;
    restart_mod_monitor();
}

void Document::restart_mod_monitor() {
    mod_monitor_.reset();
    mod_state_.sequence_number = 0;
    if (!get_mod_paths().empty()) {
        mod_monitor_.emplace(
            std::make_shared<ModLoader>(get_source(), get_mod_paths(), get_request().edit_options));
    }
}

std::shared_ptr<ModLoader> Document::get_mod_loader() const {
    return mod_monitor_ ? mod_monitor_->get_loader() : nullptr;
}

void Document::apply_mod_state(ModState state) {
    if (state.loader != get_mod_loader().get() || state.sequence_number <= mod_state_.sequence_number) {
        return;
    }
    edits.set_saved_overlay(std::exchange(state.overlay, {}));
    for (const auto member : {&ModState::warnings, &ModState::errors}) {
        for (const io::Diagnostic& diagnostic : state.*member) {
            if (!std::ranges::contains(mod_state_.*member, diagnostic)) {
                pending_status_ =
                    member == &ModState::errors ? diagnostic.message : "Warning: " + diagnostic.to_string();
            }
        }
    }
    mod_state_ = std::move(state);
}

void Document::load_layout_file(const std::filesystem::path& path) {
    std::vector<std::filesystem::path> paths = get_layout_files();
    if (!std::ranges::contains(paths, make_absolute_path(path))) {
        paths.push_back(make_absolute_path(path));
    }
    set_layout_files(std::move(paths));
}

void Document::set_layout_files(std::vector<std::filesystem::path> paths) {
    layout_files_.load_files(std::move(paths));
    has_layout_choice_ = true;
    report_layout_error();
}

void Document::report_layout_error() {
    if (!layout_files_.get_error().empty()) {
        pending_status_ = layout_files_.get_error();
    }
}

void Document::reload_changed_files() {
    if (layout_files_.reload_if_changed()) {
        pending_status_ = "Reloaded the layout files";
        report_layout_error();
    }
    if (std::optional<ModState> state =
            mod_monitor_ ? mod_monitor_->consume_state(selection_) : std::nullopt) {
        const std::uint64_t old_revision = edits.get_revision();
        // The first state of a monitor follows a command, whose status message must stay.
        const bool is_reload = mod_state_.sequence_number > 0;
        apply_mod_state(*std::move(state));
        if (is_reload && edits.get_revision() != old_revision && !pending_status_) {
            pending_status_ = "Reloaded the mod's changed files";
        }
    }
}

std::vector<std::string> Document::get_file_errors() const {
    auto messages =
        mod_state_.errors | std::views::transform(&io::Diagnostic::message) | std::ranges::to<std::vector>();
    if (!layout_files_.get_error().empty()) {
        messages.push_back(layout_files_.get_error());
    }
    return messages;
}

} // namespace ac3::view
