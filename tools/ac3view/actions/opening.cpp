#include "actions/actions.hpp"

#include "actions/editing.hpp"
#include "core/text.hpp"
#include "dialogs/dialogs.hpp"
#include "disc/track.hpp"
#include "platform/log.hpp"
#include "ui/controls.hpp"
#include "ui/option_names.hpp"

namespace ac3::view {
namespace {

Page get_initial_page(const OpenedSource& opened) {
    const io::Node& root = *opened.source->root;
    if (opened.initial_entry) {
        return Page::sky;
    }
    if (io::has_children(root.get_kind())) {
        return Page::files;
    }
    return root.get_info().image.image_count > 0 ? Page::textures : Page::hex;
}

void set_active_source(Session& session, OpenedSource opened) {
    const OpenRequest request = opened.request;
    std::vector<std::string> warnings = opened.source->warnings;
    for (const std::filesystem::path& path : request.addition_paths) {
        if (std::error_code ignored_error; !std::filesystem::exists(path, ignored_error)) {
            warnings.push_back(convert_path_to_utf8(path) + " does not exist yet");
        }
    }
    if (opened.initial_sky) {
        session.camera_controller.reset_camera(*opened.initial_sky->get_sky());
        session.camera_controller.view.video_standard = opened.initial_sky->get_sky()->get_video_standard();
    }
    session.page = get_initial_page(opened);
    session.sky_tab =
        opened.initial_sky && opened.initial_sky->get_files().empty() ? SkyTab::camera : SkyTab::fields;
    session.browser = opened.initial_entry ? Browser::missions : Browser::files;
    if (const auto remembered = session.settings.layout_files.find(make_absolute_path(request.path));
        request.layout_paths.empty() && remembered != session.settings.layout_files.end()) {
        opened.request.layout_paths = remembered->second;
    }
    session.document = std::make_shared<Document>(session.tasks, std::move(opened));
    remember_source(session, request);
    if (!request.is_demo()) {
        session.last_directory = request.path.parent_path();
    }
    session.set_status(fmt::format("Opened {}{}", request.is_demo() ? "the demo" : request.get_display_name(),
                                   warnings.empty() ? "" : ": " + warnings.front()));
}

/// Calls `on_confirm` immediately if there are no unsaved edits, otherwise after they are saved or discarded.
void confirm_unsaved_edits(Session& session, const std::function<void()>& on_confirm) {
    const std::string title = "Save your edits?";
    if (!session.document || !session.document->edits.has_unsaved_changes()) {
        on_confirm();
    } else if (session.dialogs.empty() || session.dialogs.back()->title != title) {
        session.show_dialog(
            {title, 420, [&session, on_confirm] {
                 ui::draw_paragraph(
                     "They are not in a mod directory yet. The source itself is never changed.");
                 const auto button_index = draw_dialog_buttons(session, {"Discard", "Cancel", "Save"});
                 const bool discard = button_index == 0 || session.pressed_chord == KeyChord{SDLK_d, true};
                 if (discard) {
                     on_confirm();
                 } else if (button_index == 2) {
                     save_edits(session, on_confirm);
                 }
                 return discard || button_index;
             }});
    }
}

void add_layout_file(Session& session, const std::filesystem::path& path) {
    session.set_status("Added the layout file " + convert_path_to_utf8(path));
    session.document->load_layout_file(path);
}

} // namespace

void remember_source(Session& session, const OpenRequest& request) {
    if (!request.is_demo()) {
        session.settings.add_recent_source(request.get_files());
    }
}

void report_open_failure(Session& session, const OpenRequest& request, const std::string& message,
                         const std::function<void()>& on_success) {
    std::vector<Remedy> remedies;
    if (disc::is_edc_error(message)) {
        OpenRequest lenient_request = request;
        lenient_request.options.ignore_edc = true;
        remedies.push_back({ui::ignore_edc_label,
                            [=, &session] { start_open_task(session, lenient_request, {}, on_success); }});
    }
    show_error(session, fmt::format("{} could not be opened", request.get_display_name()), message,
               std::move(remedies));
}

void start_open_task(Session& session, const OpenRequest& request, FailureCallback on_failure,
                     const std::function<void()>& on_success) {
    if (!on_failure) {
        on_failure = [=, &session](const std::string& message) {
            report_open_failure(session, request, message, on_success);
        };
    }
    const auto run_task = [=, &session](io::Progress& progress) -> CompletionCallback {
        const auto activate_source = [&session, on_success, opened = open_source(request, progress)] {
            set_active_source(session, opened);
            if (on_success) {
                on_success();
            }
        };
        return [&session, activate_source] {
            // The user may have edited the current document while this task was running.
            if (session.document && session.document->edits.get_revision() != session.revision_at_open) {
                confirm_unsaved_edits(session, activate_source);
            } else {
                activate_source();
            }
        };
    };
    session.revision_at_open = session.document ? session.document->edits.get_revision() : 0;
    session.open_task =
        session.tasks.start_task("Opening " + request.get_display_name(), run_task, std::move(on_failure));
}

void request_open(Session& session, const OpenRequest& request) {
    confirm_unsaved_edits(session, [&session, request] { start_open_task(session, request); });
}

void choose_source(Session& session) {
    choose_file(session,
                {.title = "Open",
                 .description =
                     "A disc image (cue, bin, iso, chd, ccd or mds), ACE.BPH or its directory, one of the "
                     "game's files, a WAD, or a PNG to see as a sky.",
                 .on_accept = [&session](const std::filesystem::path& path, bool) {
                     request_open(session, {path});
                 }});
}

void choose_pwad(Session& session) {
    choose_file(session, {.kind = FileRequest::Kind::existing_file,
                          .title = "Add a PWAD",
                          .description = "It is loaded on top of the open WADs.",
                          .on_accept = [&session](const std::filesystem::path& path, bool) {
                              OpenRequest request = session.document->get_request();
                              request.addition_paths.push_back(path);
                              request_open(session, request);
                          }});
}

void choose_layout_file(Session& session) {
    choose_file(session,
                {.kind = FileRequest::Kind::existing_file,
                 .title = "Add a layout file",
                 .description = "A C header whose structs describe nodes. It is reloaded when it changes.",
                 .on_accept = [&session](const std::filesystem::path& path, bool) {
                     add_layout_file(session, path);
                 }});
}

void open_dropped_files(Session& session, std::span<const std::filesystem::path> paths) {
    const std::string extension = session.document && paths.size() == 1
                                      ? to_lower(convert_path_to_utf8(paths.front().extension()))
                                      : "";
    if (extension == ".h") {
        add_layout_file(session, paths.front());
    } else if (extension != ".png" || !mod::is_patchable(*session.document->get_source())) {
        request_open(session, OpenRequest::create_from_files(paths));
    } else if (const std::optional<ImageTarget> target = session.document->hovered_image.or_else(
                   [&] { return session.document->displayed_image; })) {
        import_png_file(session, *target, paths.front());
    } else if (session.page == Page::textures) {
        session.set_status("Drop the PNG on the image that it replaces");
    } else {
        request_open(session, {paths.front()});
    }
}

void toggle_edc_check(Session& session) {
    confirm_unsaved_edits(session, [&session] {
        const Document& document = *session.document;
        OpenRequest request = document.get_request();
        request.options.ignore_edc = !request.options.ignore_edc;
        request.layout_paths = document.get_layout_files();
        request.mission =
            document.get_skies().empty() ? "" : document.get_skies().at(document.get_mission_index()).key;
        start_open_task(session, request, {},
                        [&session, page = session.page, selection = document.get_selection()] {
                            session.reveal_node(selection, page);
                        });
    });
}

void set_edit_option(Session& session, bool mod::EditOptions::* member, bool value) {
    mod::EditOptions options = session.document->get_request().edit_options;
    options.*member = value;
    session.document->set_edit_options(options);
}

void request_quit(Session& session) {
    confirm_unsaved_edits(session, [&session] { session.close_requested = true; });
}

} // namespace ac3::view
