#include "model/session.hpp"

#include "platform/log.hpp"

#include <imgui.h>

namespace ac3::view {

void Session::set_status(std::string message) {
    log_event("status", message);
    status = std::move(message);
}

void Session::show_dialog(Dialog dialog) {
    log_event("dialog", dialog.title);
    dialogs.push_back(std::make_shared<Dialog>(std::move(dialog)));
}

bool Session::consume_focus_request(TextBox box) {
    const bool is_requested = focus_request == box;
    focus_request = is_requested ? TextBox::none : focus_request;
    return is_requested;
}

const sky::SkyPtr& Session::get_displayed_sky() {
    live_world.update(tasks, document, camera_controller);
    return live_world.get_sky();
}

const LiveWorld::WorldPtr& Session::get_displayed_world() {
    live_world.update(tasks, document, camera_controller);
    return live_world.get_world();
}

bool Session::is_chord_pressed(KeyChord chord) const {
    return pressed_chord == chord && !ImGui::GetIO().WantTextInput;
}

bool Session::is_sky_full_screen() const {
    return is_full_screen && page == Page::sky && document && document->get_sky() != nullptr;
}

void Session::toggle_full_screen() {
    is_full_screen = !is_full_screen;
    set_status(is_full_screen ? "Press Escape or F11 to leave full-screen mode" : "");
}

void Session::focus_side_pane_input(TextBox box) {
    if (is_sky_full_screen()) {
        toggle_full_screen();
    }
    settings.show_sidebars = true;
    focus_request = box;
}

Page get_default_page(const io::NodeInfo& info) {
    switch (info.format != nullptr ? info.format->asset_kind : format::AssetKind::none) {
    case format::AssetKind::image: return Page::textures;
    case format::AssetKind::scene: return Page::model;
    case format::AssetKind::audio: return Page::sounds;
    case format::AssetKind::text: return Page::script;
    case format::AssetKind::none: break;
    }
    return io::has_children(info.kind) ? Page::textures : Page::hex;
}

void Session::reveal_node(std::string path, Page target_page) {
    document->select_node(std::move(path));
    page = target_page;
}

void Session::reveal_bytes(std::string path, ByteRange range) {
    document->select_node(std::move(path));
    document->pending_hex_range = range;
    page = Page::hex;
}

} // namespace ac3::view
