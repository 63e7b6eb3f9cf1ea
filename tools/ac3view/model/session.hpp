#pragma once

#include "model/camera_controller.hpp"
#include "model/document.hpp"
#include "model/live_world.hpp"
#include "model/settings.hpp"
#include "platform/gui.hpp"

namespace ac3::view {

/// The content of the centre pane; pages.hpp describes each.
enum class Page {
    sky,
    files,
    textures,
    vram,
    hex,
    across_missions,
    side_by_side,
    map,
    model,
    script,
    sounds
};
/// The content of the left pane.
enum class Browser { missions, files, search };
/// The content of the right pane on the sky page.
enum class SkyTab { fields, camera, clouds };
/// A text input that a shortcut can focus.
enum class TextBox { none, mission_filter, search, field_filter, node_path, offset };

/// The page that shows a node of this kind best.
[[nodiscard]] Page get_default_page(const io::NodeInfo& info);

/// A modal dialog.
struct Dialog {
    std::string title;
    /// In unscaled pixels.
    float width = 440;
    /// Returns true to close the dialog.
    std::function<bool()> draw;
};

/// State shared by all panels.
struct Session {
    Settings settings;
    TaskRunner tasks{wake_main_thread};
    CameraController camera_controller;
    /// Null until the first source is open.
    std::shared_ptr<Document> document;
    /// Up to date after get_displayed_sky() or get_displayed_world().
    LiveWorld live_world;

    Page page = Page::sky;
    Browser browser = Browser::missions;
    SkyTab sky_tab = SkyTab::fields;
    bool is_full_screen = false;
    TextBox focus_request = TextBox::none;
    /// The chord pressed in this frame; reset by the handler that consumes it.
    std::optional<KeyChord> pressed_chord;
    /// A path that the Across missions page compares on its next draw, then resets.
    std::optional<std::string> pending_comparison_path;

    /// A stack; only the last dialog is drawn.
    std::vector<std::shared_ptr<Dialog>> dialogs;
    /// The status bar text.
    std::string status;
    /// The file chooser's initial directory.
    std::filesystem::path last_directory;
    /// The screenshot size that was last typed, such as `1920x1080`. Empty selects the size of the view.
    std::string screenshot_size_text;
    TaskHandle open_task;
    /// The edit revision when `open_task` started.
    std::uint64_t revision_at_open = 0;
    TaskHandle find_task;
    std::vector<TaskHandle> write_tasks;
    /// The window closes once all `write_tasks` have finished.
    bool close_requested = false;

    /// The current mission's sky, with its terrain and units once they have loaded. May be null.
    [[nodiscard]] const sky::SkyPtr& get_displayed_sky();
    /// Null if the mission has neither terrain nor units.
    [[nodiscard]] const LiveWorld::WorldPtr& get_displayed_world();
    /// Whether `chord` was pressed in this frame, outside a text input.
    [[nodiscard]] bool is_chord_pressed(KeyChord chord) const;
    /// Whether the sky fills the screen, without bars, panes and overlays.
    [[nodiscard]] bool is_sky_full_screen() const;
    void toggle_full_screen();
    void set_status(std::string message);
    void show_dialog(Dialog dialog);
    /// Returns whether `focus_request` is `box`, and clears it if so.
    [[nodiscard]] bool consume_focus_request(TextBox box);
    /// Shows the side panes, and focuses `box` in one of them.
    void focus_side_pane_input(TextBox box);
    /// Selects `path` and opens `target_page`.
    void reveal_node(std::string path, Page target_page);
    void reveal_bytes(std::string path, ByteRange range);
};

} // namespace ac3::view
