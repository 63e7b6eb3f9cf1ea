#include "actions/commands.hpp"

#include "actions/actions.hpp"
#include "actions/editing.hpp"
#include "dialogs/dialogs.hpp"
#include "pages.hpp"
#include "ui/option_names.hpp"

namespace ac3::view {
namespace {

constexpr Command add_separator(Command command) {
    command.has_separator = true;
    return command;
}

template <Page TargetValue>
constexpr Command make_page_command() {
    return {"Go",
            get_page_descriptor(TargetValue).name,
            make_ctrl_chord(get_page_descriptor(TargetValue).key),
            Precondition::source,
            [](Session& s) { s.page = TargetValue; },
            [](const Session& s) { return s.page == TargetValue; }};
}

template <sky::Style TargetValue>
constexpr Command make_style_command(const char* label) {
    return {"View",
            label,
            {SDLK_1 + static_cast<int>(TargetValue)},
            Precondition::camera_page,
            [](Session& s) { s.camera_controller.view.style = TargetValue; },
            [](const Session& s) { return s.camera_controller.view.style == TargetValue; }};
}

template <bool CameraController::* Flag>
constexpr Command make_camera_toggle_command(const char* label, SDL_Keycode key) {
    return {"View",
            label,
            {key},
            Precondition::camera_page,
            [](Session& s) { s.camera_controller.*Flag = !(s.camera_controller.*Flag); },
            [](const Session& s) { return s.camera_controller.*Flag; }};
}

template <std::size_t Index>
constexpr Command make_edit_option_command() {
    static constexpr auto member = ui::edit_option_controls[Index].member;
    return {"Edit",
            ui::edit_option_controls[Index].label,
            {},
            Precondition::patchable,
            [](Session& s) { set_edit_option(s, member, !(s.document->get_request().edit_options.*member)); },
            [](const Session& s) { return s.document && s.document->get_request().edit_options.*member; }};
}

void zoom_interface(Session& session, float step) {
    session.settings.zoom = std::clamp(session.settings.zoom + step, Settings::min_zoom, Settings::max_zoom);
    session.set_status(fmt::format("Interface size: {:.0f}%", session.settings.zoom * 100));
}

void show_browser(Session& session, Browser browser, TextBox box) {
    session.browser = browser;
    session.focus_side_pane_input(box);
}

void focus_field_filter(Session& session) {
    session.page = Page::sky;
    session.sky_tab = SkyTab::fields;
    session.focus_side_pane_input(TextBox::field_filter);
}

void focus_offset_input(Session& session) {
    session.page = Page::hex;
    session.focus_request = TextBox::offset;
}

constexpr std::array fixed_commands{
    Command{"File", "Open…", make_ctrl_chord(SDLK_o), Precondition::none, choose_source},
    Command{"File", "Open the demo", {}, Precondition::none, [](Session& s) { request_open(s, {}); }},
    Command{"File", "Add a PWAD…", {}, Precondition::wad, choose_pwad},
    Command{"File", "Add a mod…", make_ctrl_shift_chord(SDLK_m), Precondition::patchable, choose_mod},
    Command{"File", "Add a layout file…", make_ctrl_shift_chord(SDLK_l), Precondition::source,
            choose_layout_file},
    Command{"File",
            "Close the layout files",
            {},
            Precondition::layout_files,
            [](Session& s) { s.document->set_layout_files({}); }},
    Command{"File",
            ui::ignore_edc_label,
            {},
            Precondition::disc,
            toggle_edc_check,
            [](const Session& s) { return s.document && s.document->get_request().options.ignore_edc; }},
    Command{"File", "About this source", make_ctrl_chord(SDLK_i), Precondition::source,
            show_source_properties},
    add_separator({"File", "Save edits", make_ctrl_chord(SDLK_s), Precondition::edits,
                   [](Session& s) { save_edits(s); }}),
    Command{"File", "Save edits as…", make_ctrl_shift_chord(SDLK_s), Precondition::edits,
            [](Session& s) { save_edits_as(s); }},
    Command{"File", "Save patched disc…", make_ctrl_shift_chord(SDLK_p), Precondition::edits,
            save_patched_source},
    add_separator({"File", "Extract the selection…", make_ctrl_shift_chord(SDLK_x), Precondition::source,
                   [](Session& s) { extract_node(s, s.document->get_selection()); }}),
    Command{"File", "Extract everything…", {}, Precondition::source, [](Session& s) { extract_node(s, ""); }},
    Command{"File", "Export sky…", make_ctrl_shift_chord(SDLK_e), Precondition::sky, show_export_dialog},
    Command{"File", "Save screenshot…", {SDLK_F12}, Precondition::sky, save_screenshot},
    Command{"File", "Copy the render command", make_ctrl_shift_chord(SDLK_c), Precondition::sky,
            copy_render_command},
    add_separator({"File", "Quit", make_ctrl_chord(SDLK_q), Precondition::none, request_quit}),

    Command{"Edit", "Undo", make_ctrl_chord(SDLK_z), Precondition::undo,
            [](Session& s) { s.document->edits.undo(); }},
    Command{"Edit", "Redo", make_ctrl_chord(SDLK_y), Precondition::redo,
            [](Session& s) { s.document->edits.redo(); }},
    Command{"", "Redo", make_ctrl_shift_chord(SDLK_z), Precondition::redo,
            [](Session& s) { s.document->edits.redo(); }},
    add_separator({"Edit", "Reset this mission", make_ctrl_chord(SDLK_r), Precondition::sky,
                   [](Session& s) {
                       s.document->edits.reset_subtree(s.document->get_sky()->get_entry().path,
                                                       s.document->get_source()->root);
                   }}),
    Command{"Edit",
            "Reset everything",
            {},
            Precondition::edits,
            [](Session& s) { s.document->edits.reset_subtree({}, s.document->get_source()->root); }},
    add_separator(
        {"Edit", "Import PNG…", make_ctrl_shift_chord(SDLK_i), Precondition::image,
         [](Session& s) { choose_png_to_import(s, s.document->displayed_image.value_or(ImageTarget())); }}),
    Command{"Edit", "Copy a sky…", make_ctrl_shift_chord(SDLK_k), Precondition::mission,
            show_sky_copy_dialog},
    add_separator({"Edit", "Find a field", make_ctrl_chord(SDLK_e), Precondition::sky, focus_field_filter}),
    Command{"Edit", "Search all data", make_ctrl_chord(SDLK_f), Precondition::source,
            [](Session& s) { show_browser(s, Browser::search, TextBox::search); }},
    add_separator(make_edit_option_command<0>()),
    make_edit_option_command<1>(),
    make_edit_option_command<2>(),
    make_edit_option_command<3>(),
    make_edit_option_command<4>(),

    make_style_command<sky::Style::console>("Console style"),
    make_style_command<sky::Style::smooth>("Smooth style"),
    make_style_command<sky::Style::dome>("Dome style"),
    make_camera_toggle_command<&CameraController::compare_with_dome>("Beside the dome", SDLK_b),
    Command{"View",
            "Terrain and units",
            {SDLK_t},
            Precondition::camera_page,
            [](Session& s) { s.camera_controller.toggle_world(); },
            [](const Session& s) { return s.camera_controller.is_world_enabled(); }},
    Command{"View",
            "Foreground",
            {SDLK_g},
            Precondition::camera_page,
            [](Session& s) { s.camera_controller.view.foreground = !s.camera_controller.view.foreground; },
            [](const Session& s) { return s.camera_controller.view.foreground; }},
    add_separator(make_camera_toggle_command<&CameraController::is_playing>("Play", SDLK_SPACE)),
    make_camera_toggle_command<&CameraController::auto_forward>("Fly forward", SDLK_c),
    Command{"View", "Look at the sun", {SDLK_l}, Precondition::camera_page, look_at_sun},
    Command{"View",
            "Reset the camera",
            {SDLK_HOME},
            Precondition::camera_page,
            [](Session& s) { s.camera_controller.reset_camera(*s.document->get_sky()->get_sky()); }},
    add_separator({"View", "Side panes", make_ctrl_chord(SDLK_b), Precondition::none,
                   [](Session& s) { s.settings.show_sidebars = !s.settings.show_sidebars; },
                   [](const Session& s) { return s.settings.show_sidebars; }}),
    Command{"View",
            "Full screen",
            {SDLK_F11},
            Precondition::none,
            [](Session& s) { s.toggle_full_screen(); },
            [](const Session& s) { return s.is_full_screen; }},
    Command{"View", "Larger interface", make_ctrl_chord(SDLK_EQUALS), Precondition::none,
            [](Session& s) { zoom_interface(s, 0.25F); }},
    Command{"View", "Smaller interface", make_ctrl_chord(SDLK_MINUS), Precondition::none,
            [](Session& s) { zoom_interface(s, -0.25F); }},

    add_separator({"Go",
                   "Next mission",
                   {SDLK_RIGHT},
                   Precondition::source,
                   [](Session& s) { s.document->step_mission(true); }}),
    Command{"Go",
            "Previous mission",
            {SDLK_LEFT},
            Precondition::source,
            [](Session& s) { s.document->step_mission(false); }},
    Command{"",
            "Next mission",
            {SDLK_DOWN},
            Precondition::source,
            [](Session& s) { s.document->step_mission(true); }},
    Command{"",
            "Previous mission",
            {SDLK_UP},
            Precondition::source,
            [](Session& s) { s.document->step_mission(false); }},
    Command{"Go", "To a mission", make_ctrl_chord(SDLK_m), Precondition::sky,
            [](Session& s) { show_browser(s, Browser::missions, TextBox::mission_filter); }},
    Command{"Go", "To a path", make_ctrl_chord(SDLK_l), Precondition::source,
            [](Session& s) { show_browser(s, Browser::files, TextBox::node_path); }},
    Command{"Go", "To an offset", make_ctrl_chord(SDLK_g), Precondition::source, focus_offset_input},

    Command{"Help", "Shortcuts", {SDLK_F1}, Precondition::none, show_shortcuts},
    Command{"Help", "About ac3view", {}, Precondition::none, show_about}};

} // namespace

bool is_camera_page_active(const Session& session) {
    return session.document && session.document->get_sky() != nullptr &&
           get_page_descriptor(session.page).controls_camera;
}

bool Command::is_enabled(const Session& session) const {
    if (!session.document) {
        return precondition == Precondition::none;
    }
    const Document& document = *session.document;
    switch (precondition) {
    case Precondition::wad: return document.get_source()->kind == source::SourceKind::wad;
    case Precondition::disc: return document.get_source()->kind == source::SourceKind::disc;
    case Precondition::patchable: return mod::is_patchable(*document.get_source());
    case Precondition::layout_files: return !document.get_layout_files().empty();
    case Precondition::mission:
        return document.get_sky() != nullptr && document.get_sky()->get_entry().record.has_value();
    case Precondition::image: return document.displayed_image.has_value();
    case Precondition::sky: return document.get_sky() != nullptr;
    case Precondition::camera_page: return is_camera_page_active(session);
    case Precondition::edits:
        return !document.edits.get_overlay().empty() || document.edits.has_unsaved_changes();
    case Precondition::undo: return document.edits.can_undo();
    case Precondition::redo: return document.edits.can_redo();
    default: return true;
    }
}

std::span<const Command> get_commands() {
    static const std::vector<Command> commands =
        []<std::size_t... PageIndex>(std::index_sequence<PageIndex...>) {
            std::vector<Command> all(std::from_range, fixed_commands);
            all.insert(std::ranges::find(all, "Go", &Command::menu),
                       {make_page_command<static_cast<Page>(PageIndex)>()...});
            return all;
        }(std::make_index_sequence<page_descriptors.size()>());
    return commands;
}

} // namespace ac3::view
