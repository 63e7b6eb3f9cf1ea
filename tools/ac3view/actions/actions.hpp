#pragma once

#include "model/session.hpp"

namespace ac3::jobs {
struct FieldComparison;
struct SkyExportRequest;
} // namespace ac3::jobs

/// Handlers for menus, buttons and shortcuts. Those that write prompt for a path and run on a worker thread.
namespace ac3::view {

/// Errors go to `on_failure`, or to a dialog if it is empty. On error the current document stays open.
void start_open_task(Session& session, const OpenRequest& request, FailureCallback on_failure = {},
                     const std::function<void()>& on_success = {});
/// Shows `message` in a dialog, which offers to ignore an EDC error.
void report_open_failure(Session& session, const OpenRequest& request, const std::string& message,
                         const std::function<void()>& on_success = {});
/// Adds `request` to the recent sources.
void remember_source(Session& session, const OpenRequest& request);
/// Prompts to save unsaved edits first, as request_quit() does.
void request_open(Session& session, const OpenRequest& request);
void choose_source(Session& session);
void choose_pwad(Session& session);
void choose_mod(Session& session);
void choose_layout_file(Session& session);
/// Imports a PNG into the hovered or else the enlarged image, loads a header as a layout file, and opens
/// anything else.
void open_dropped_files(Session& session, std::span<const std::filesystem::path> paths);
/// Reopens the source with the opposite value of source::OpenOptions::ignore_edc.
void toggle_edc_check(Session& session);
void set_edit_option(Session& session, bool mod::EditOptions::* member, bool value);
void request_quit(Session& session);

void go_to_node(Session& session, const std::string& path);
void look_at_sun(Session& session);
void copy_text(Session& session, const std::string& text);
void copy_render_command(Session& session);

/// Saves to the document's last mod, prompting if it has none. Calls `on_success` after the save.
void save_edits(Session& session, const std::function<void()>& on_success = {});
/// Saves all edits, also those of the open mods, to a mod that then replaces them in the document.
void save_edits_as(Session& session, const std::function<void()>& on_success = {});
void save_patched_source(Session& session);
void extract_node(Session& session, const std::string& path);
void extract_nodes(Session& session, std::vector<std::string> paths);
void save_screenshot(Session& session);
void save_contact_sheet(Session& session, std::vector<std::string> paths);
void save_comparison(Session& session, std::shared_ptr<const jobs::FieldComparison> comparison);
/// Prompts for the output path, so `request.output_path` is ignored. The suggested name ends in
/// `name_suffix`.
void export_skies(Session& session, const jobs::SkyExportRequest& request, std::string_view name_suffix);

} // namespace ac3::view
