#pragma once

#include "model/session.hpp"

namespace ac3::view {

/// The session state that enables a command.
enum class Precondition {
    none,
    source,
    wad,
    /// The source is a disc image.
    disc,
    /// The source is from Ace Combat 3.
    patchable,
    layout_files,
    /// A mission of an archive is displayed.
    mission,
    /// The Textures page shows one image.
    image,
    sky,
    /// is_camera_page_active(). For unmodified keys, which are text input on other pages.
    camera_page,
    edits,
    undo,
    redo,
};

/// Defines a menu item, its keyboard shortcut and its row in the Shortcuts dialog.
struct Command {
    /// Empty for a shortcut without a menu item.
    std::string_view menu;
    const char* label;
    KeyChord chord;
    Precondition precondition = Precondition::none;
    void (*run)(Session&) = nullptr;
    /// Null unless the menu item is checkable.
    bool (*is_checked)(const Session&) = nullptr;
    /// Draws a separator above the menu item.
    bool has_separator = false;

    [[nodiscard]] bool is_enabled(const Session& session) const;
};

[[nodiscard]] std::span<const Command> get_commands();
/// Whether a sky is loaded and the current page has PageDescriptor::controls_camera.
[[nodiscard]] bool is_camera_page_active(const Session& session);

} // namespace ac3::view
